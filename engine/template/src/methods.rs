//! The methods and attributes of Python's own types.

mod case;
mod dict;
mod list;
mod number;
mod split;
mod string;
mod time;

pub use case::{capitalize, is_lower, is_upper};
pub use dict::{pairs, update};
pub use split::strip;
pub use string::{center, replace};

use crate::arguments::Arguments;
use crate::filters::escaped;
use crate::marker::Result;
use crate::object::Object;

type Method<T> = fn(&T, Arguments) -> Result<Object>;
type Methods<T> = &'static [(&'static str, Method<T>)];

/// An attribute, or a method bound to its object.
pub fn find(object: &Object, name: &str) -> Option<Object> {
    match object {
        Object::Str(text) => bind(string::METHODS, text, name),
        Object::Markup(text) => bind(string::METHODS, text, name).map(|method| for_markup(method, name)),
        Object::Bytes(bytes) => bind(string::BYTES, bytes, name),
        Object::List(list) => bind(list::METHODS, list, name).or_else(|| bind(list::SEQUENCE, object, name)),
        Object::Tuple(_) | Object::Range(_) => bind(list::SEQUENCE, object, name),
        Object::Dict(dict) => bind(dict::MAPPING, object, name).or_else(|| bind(dict::METHODS, dict, name)),
        Object::Mapping(_) => bind(dict::MAPPING, object, name),
        Object::Moment(moment) => time::of_moment(moment, name),
        Object::Duration(duration) => time::of_duration(*duration, name),
        _ => number::find(object, name),
    }
}

fn bind<T: Clone + 'static>(methods: Methods<T>, receiver: &T, name: &str) -> Option<Object> {
    let (name, method) = *methods.iter().find(|(known, _)| *known == name)?;
    let receiver = receiver.clone();
    Some(Object::function(move |arguments| {
        method(&receiver, arguments).map_err(|error| error.during(format_args!("{name}()")))
    }))
}

/// Markup escapes the text that is put into it, and stays markup.
fn for_markup(method: Object, name: &str) -> Object {
    let escapes_from = match name {
        "replace" => 1,
        "format" => 0,
        _ => usize::MAX,
    };
    Object::tolerant_function(move |renderer, mut arguments| {
        for argument in
            arguments.positional.iter_mut().skip(escapes_from).filter(|each| each.as_text().is_some())
        {
            *argument = Object::Str(escaped(argument)?);
        }
        as_markup(method.clone().call(renderer, arguments))
    })
}

fn as_markup(result: Object) -> Result<Object> {
    let pieces = || result.items()?.into_iter().map(as_markup).collect::<Result<Vec<_>>>();
    Ok(match &result {
        Object::Str(text) => Object::Markup(text.clone()),
        Object::List(_) => pieces()?.into_iter().collect(),
        Object::Tuple(_) => Object::tuple(pieces()?),
        _ => result,
    })
}
