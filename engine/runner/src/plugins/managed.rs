//! The setting `ansible_managed`, which Ansible takes for a Python format, then a time's, then a template.

use std::time::SystemTime;

use drover_template::Scope;
use drover_value::{Diagnostic, Fault, Map, Text, Value};
use jiff::Timestamp;
use jiff::tz::TimeZone;

/// Each with its variable, and a character that stands for it until the end: a file's name is no format.
const FIELDS: [(&str, &str, &str); 3] = [
    ("{file}", "template_path", "\u{fdd4}"),
    ("{uid}", "template_uid", "\u{fdd5}"),
    ("{host}", "template_host", "\u{fdd6}"),
];

pub fn fill(layout: &Text, variables: &Map, changed: SystemTime, scope: &Scope) -> Value {
    let mark =
        |part: &str| FIELDS.iter().fold(part.to_owned(), |part, (field, _, mark)| part.replace(field, mark));
    let marked = Vec::from_iter(layout.split("{{").map(|part| mark(part).replace("}}", "}"))).join("{");
    let time = Timestamp::try_from(changed).unwrap_or_default().to_zoned_datetime(TimeZone::system());
    let dated = match jiff::fmt::strtime::format(&marked, &time) {
        Ok(dated) => dated,
        Err(error) => {
            let cause = Diagnostic::new(error).during("the setting ansible_managed").at(layout.origin());
            return Fault::from(cause.hint("write %% for a percent sign")).into();
        }
    };
    match scope.resolve_leniently(&layout.derive(dated).into()) {
        Value::Str(text) => {
            let value = |name| variables.get(name).map(Value::to_string).unwrap_or_default();
            FIELDS
                .iter()
                .fold(text.to_string(), |text, (_, name, mark)| text.replace(mark, &value(name)))
                .into()
        }
        other => other,
    }
}
