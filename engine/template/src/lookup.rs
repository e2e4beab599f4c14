//! `lookup`, `query` and `q`.

use drover_value::{Fault, Value};

use crate::arguments::Arguments;
use crate::finalize::Finish;
use crate::marker::{Marker, Result, fail};
use crate::object::Object;
use crate::{Scope, depth};

pub fn lookup(scope: &Scope, mut arguments: Arguments) -> Result<Object> {
    let wants_list = arguments.take_keyword("wantlist").map_or(Ok(false), |flag| flag.is_true())?;
    let result = match run(scope, arguments)? {
        None if wants_list => Vec::new().into(),
        None => Value::Null,
        Some(items) if wants_list => items.into(),
        Some(items) => joined(items),
    };
    Ok(Object::read(&result, None))
}

pub fn query(scope: &Scope, mut arguments: Arguments) -> Result<Object> {
    arguments.take_keyword("wantlist");
    Ok(Object::read(&run(scope, arguments)?.unwrap_or_default().into(), None))
}

/// The lookup's list, or nothing if it failed and `errors` excuses that.
fn run(scope: &Scope, mut arguments: Arguments) -> Result<Option<Vec<Value>>> {
    let Some(name) = arguments.take_first() else { fail!("a lookup needs a plugin's name") };
    let name = name.text()?;
    let errors = arguments.take_keyword("errors").map(|errors| errors.to_text()).transpose()?;
    arguments.take_keyword("allow_unsafe");
    let (terms, options) = arguments.for_plugin(Finish::Term(scope))?;
    let call = || Ok(scope.plugins().lookup(name, terms, options, scope));
    let fault: Fault = match depth::descend(name.as_ptr().addr(), depth::LOOKUP, call)? {
        Ok(items) => return Ok(Some(items)),
        Err(fault) => fault,
    };
    arguments.check_defined()?;
    let excusable = !fault.is_undefined() && !fault.cause.is_denial() && scope.plugins().has_lookup(name);
    match errors.as_deref() {
        Some("ignore") if excusable => {}
        Some("warn") if excusable => scope.plugins().excuse(fault.cause),
        _ => return Err(Marker::given(fault)),
    }
    Ok(None)
}

fn joined(mut items: Vec<Value>) -> Value {
    if items.len() == 1 {
        return items.remove(0);
    }
    match items.iter().map(Value::as_str).collect::<Option<Vec<_>>>() {
        Some(texts) if !texts.is_empty() => texts.join(",").into(),
        _ => items.into(),
    }
}
