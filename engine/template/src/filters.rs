//! Jinja's own filters, and those of Ansible's that need the engine's types or state.

mod html;
mod json;
mod links;
mod number;
mod order;
mod secrets;
mod selection;
mod sequence;
mod text;
mod wrap;

pub use html::escaped;

use crate::arguments::Arguments;
use crate::callables::BuiltIn::{self, Plain, Scoped, Tolerant};
use crate::finalize::Finish;
use crate::marker::Result;
use crate::object::{Comparison, Object};

const LENGTH: BuiltIn = Plain(|input, arguments| arguments.none().and(input.length().map(Object::from)));
const ESCAPE: BuiltIn = Plain(|input, arguments| arguments.none().and(escaped(&input).map(Object::Markup)));

pub const ALL: &[(&str, BuiltIn)] = &[
    ("abs", Plain(number::abs)),
    ("ansible._protomatter.finalize", Plain(finalize)),
    ("attr", Plain(selection::attr)),
    ("batch", Plain(sequence::batch)),
    ("capitalize", Plain(text::capitalize)),
    ("center", Plain(text::center)),
    ("count", LENGTH),
    ("d", Tolerant(default)),
    ("default", Tolerant(default)),
    ("dictsort", Plain(order::dictsort)),
    ("e", ESCAPE),
    ("escape", ESCAPE),
    ("filesizeformat", Plain(number::file_size)),
    ("first", Plain(sequence::first)),
    ("float", Plain(number::float)),
    ("forceescape", Plain(html::force_escape)),
    ("format", Plain(text::format)),
    ("groupby", Plain(order::group_by)),
    ("indent", Plain(text::indent)),
    ("int", Plain(number::int)),
    ("items", Plain(sequence::items)),
    ("join", Plain(sequence::join)),
    ("last", Plain(sequence::last)),
    ("length", LENGTH),
    ("list", Plain(sequence::list)),
    ("lower", Plain(text::lower)),
    ("map", Scoped(selection::map)),
    ("mask_secrets", Scoped(secrets::mask)),
    ("max", Plain(|input, arguments| order::extreme(&input, arguments, Comparison::Greater))),
    ("min", Plain(|input, arguments| order::extreme(&input, arguments, Comparison::Less))),
    ("pprint", Plain(wrap::pretty)),
    ("register_secret", Scoped(secrets::register)),
    ("reject", Scoped(selection::select::<false>)),
    ("rejectattr", Scoped(selection::select_by_attribute::<false>)),
    ("replace", Plain(text::replace)),
    ("reverse", Plain(sequence::reverse)),
    ("round", Plain(number::round)),
    ("safe", Plain(|input, arguments| arguments.none().and(input.to_text().map(Object::Markup)))),
    ("select", Scoped(selection::select::<true>)),
    ("selectattr", Scoped(selection::select_by_attribute::<true>)),
    ("slice", Plain(sequence::slice)),
    ("sort", Plain(order::sort)),
    ("string", Plain(|input, arguments| arguments.none().and(Ok(input.same_kind(input.to_text()?))))),
    ("striptags", Plain(html::strip_tags)),
    ("sum", Plain(number::sum)),
    ("title", Plain(text::title)),
    ("tojson", Plain(json::to_json)),
    ("trim", Plain(text::trim)),
    ("truncate", Plain(text::truncate)),
    ("type_debug", Tolerant(|input, arguments| arguments.none().and(Ok(input.type_name().into())))),
    ("upper", Plain(text::upper)),
    ("urlencode", Plain(links::url_encode)),
    ("urlize", Plain(links::urlize)),
    ("wordcount", Plain(text::word_count)),
    ("wordwrap", Plain(wrap::word_wrap)),
    ("xmlattr", Plain(html::xml_attributes)),
];

fn default(input: Object, arguments: Arguments) -> Result<Object> {
    let [fallback, if_false] = arguments.bind(["default_value", "boolean"])?;
    let falls_back = match &input {
        Object::Marker(marker) => marker.is_undefined(),
        _ => if_false.flag(false)? && !input.is_true()?,
    };
    Ok(if falls_back { fallback.value.unwrap_or_else(|| "".into()) } else { input })
}

fn finalize(input: Object, arguments: Arguments) -> Result<Object> {
    arguments.none()?;
    Ok(Object::read(&Finish::Strict.object(&input)?, None))
}
