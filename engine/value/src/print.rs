//! Values as Python prints them.

use std::fmt::{self, Debug, Display, Formatter};

use drover_pytext::{repr_bytes, repr_float, repr_str};

use crate::{Timestamp, Value};

impl Display for Value {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Str(text) => out.write_str(text),
            Self::Timestamp(stamp) => out.write_str(&stamp.0.replacen('T', " ", 1)),
            other => Debug::fmt(other, out),
        }
    }
}

impl Debug for Value {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => out.write_str("None"),
            Self::Bool(true) => out.write_str("True"),
            Self::Bool(false) => out.write_str("False"),
            Self::Int(number) => write!(out, "{number}"),
            Self::Huge(number) => write!(out, "{number}"),
            Self::Float(number) => out.write_str(&repr_float(*number)),
            Self::Str(text) => out.write_str(&repr_str(text)),
            Self::Bytes(bytes) => out.write_str(&repr_bytes(bytes)),
            Self::Timestamp(Timestamp(text)) => out.write_str(&repr_str(text)),
            Self::List(items) => enclosed(out, ["[", "]"], items.iter(), |out, item| Debug::fmt(item, out)),
            Self::Map(map) => {
                enclosed(out, ["{", "}"], map.iter(), |out, (key, value)| write!(out, "{key:?}: {value:?}"))
            }
            Self::Lazy(map) => write!(out, "<{}>", map.type_name()),
            Self::Omit => out.write_str("<<Omit>>"),
            Self::Fault(fault) => write!(out, "<< {} >>", fault.cause.message),
        }
    }
}

fn enclosed<T>(
    out: &mut Formatter<'_>,
    [open, close]: [&str; 2],
    items: impl Iterator<Item = T>,
    write: impl Fn(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    out.write_str(open)?;
    for (index, item) in items.enumerate() {
        if index > 0 {
            out.write_str(", ")?;
        }
        write(out, item)?;
    }
    out.write_str(close)
}
