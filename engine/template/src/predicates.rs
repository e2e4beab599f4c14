//! Jinja's own tests, and those of Ansible's that ask where a text came from.

use std::rc::Rc;

use crate::arguments::Arguments;
use crate::callables::BuiltIn::{self, Is, Plain, Scoped, Tolerant};
use crate::callables::Named;
use crate::marker::Result;
use crate::methods::{is_lower, is_upper};
use crate::object::{Arithmetic, Comparison, Object};
use crate::{Callable, Scope};

const EQUAL: BuiltIn = Plain(|input, arguments| compare(Comparison::Equal, input, arguments));
const UNEQUAL: BuiltIn = Plain(|input, arguments| compare(Comparison::Unequal, input, arguments));
const LESS: BuiltIn = Plain(|input, arguments| compare(Comparison::Less, input, arguments));
const AT_MOST: BuiltIn = Plain(|input, arguments| compare(Comparison::AtMost, input, arguments));
const GREATER: BuiltIn = Plain(|input, arguments| compare(Comparison::Greater, input, arguments));
const AT_LEAST: BuiltIn = Plain(|input, arguments| compare(Comparison::AtLeast, input, arguments));

pub const ALL: &[(&str, BuiltIn)] = &[
    ("defined", Tolerant(|input, arguments| Ok(is_defined(input, arguments)?.into()))),
    ("undefined", Tolerant(|input, arguments| Ok((!is_defined(input, arguments)?).into()))),
    ("none", Is(|input| matches!(input, Object::None))),
    ("boolean", Is(|input| matches!(input, Object::Bool(_)))),
    ("true", Is(|input| matches!(input, Object::Bool(true)))),
    ("false", Is(|input| matches!(input, Object::Bool(false)))),
    ("integer", Is(|input| matches!(input, Object::Int(_) | Object::Huge(_)))),
    ("float", Is(|input| matches!(input, Object::Float(_)))),
    ("number", Is(|input| input.float().is_some())),
    ("string", Is(|input| input.as_text().is_some())),
    ("escaped", Is(|input| matches!(input, Object::Markup(_)))),
    ("mapping", Is(Object::is_mapping)),
    ("sequence", Is(Object::is_iterable)),
    ("iterable", Is(Object::is_iterable)),
    ("callable", Is(|input| matches!(input, Object::Helper(helper) if helper.is_callable()))),
    ("lower", Plain(|input, arguments| arguments.none().and(Ok(is_lower(&input.to_text()?).into())))),
    ("upper", Plain(|input, arguments| arguments.none().and(Ok(is_upper(&input.to_text()?).into())))),
    ("odd", Plain(|input, arguments| arguments.none().and(leaves(&input, &Object::Int(2), 1)))),
    ("even", Plain(|input, arguments| arguments.none().and(leaves(&input, &Object::Int(2), 0)))),
    ("divisibleby", Plain(|input, arguments| leaves(&input, &arguments.one("num")?, 0))),
    ("sameas", Plain(|input, arguments| Ok(is_same(&input, &arguments.one("other")?).into()))),
    ("in", Plain(|input, arguments| Ok(arguments.one("seq")?.contains(&input)?.into()))),
    ("filter", Scoped(|scope, input, _| exists(scope, Callable::Filter, &input))),
    ("test", Scoped(|scope, input, _| exists(scope, Callable::Test, &input))),
    ("vault_encrypted", Is(|input| matches!(input, Object::Str(text) if text.is_vaulted()))),
    ("ansible._protomatter.tagged_with", Plain(crate::provenance::is_tagged)),
    ("==", EQUAL),
    ("eq", EQUAL),
    ("equalto", EQUAL),
    ("!=", UNEQUAL),
    ("ne", UNEQUAL),
    ("<", LESS),
    ("lt", LESS),
    ("lessthan", LESS),
    ("<=", AT_MOST),
    ("le", AT_MOST),
    (">", GREATER),
    ("gt", GREATER),
    ("greaterthan", GREATER),
    (">=", AT_LEAST),
    ("ge", AT_LEAST),
];

fn is_defined(input: Object, arguments: Arguments) -> Result<bool> {
    arguments.none()?;
    match input {
        Object::Marker(marker) if !marker.is_undefined() => Err(marker),
        input => Ok(!matches!(input, Object::Marker(_) | Object::Blank)),
    }
}

fn compare(comparison: Comparison, input: Object, arguments: Arguments) -> Result<Object> {
    comparison.apply(&input, &arguments.one("other")?).map(Object::Bool)
}

fn leaves(input: &Object, divisor: &Object, remainder: i128) -> Result<Object> {
    Arithmetic::Modulo.apply(input, divisor)?.equals(&Object::Int(remainder)).map(Object::Bool)
}

fn is_same(left: &Object, right: &Object) -> bool {
    match (left, right) {
        (Object::List(left), Object::List(right)) => left.is_same(right),
        (Object::Dict(left), Object::Dict(right)) => left.is_same(right),
        (Object::Helper(left), Object::Helper(right)) => Rc::ptr_eq(left, right),
        _ => left.type_name() == right.type_name() && left.equals(right).unwrap_or(false),
    }
}

fn exists(scope: &Scope, kind: Callable, name: &Object) -> Result<Object> {
    Ok(Named::new(kind, name.text()?).check_exists(scope).is_ok().into())
}
