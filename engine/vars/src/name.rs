use drover_value::{Diagnostic, Result, Value};

/// Jinja would read these as something other than a variable.
const RESERVED: [&str; 7] = ["true", "false", "none", "True", "False", "None", "not"];

/// The name, if a template could refer to it.
pub fn check_variable_name(name: &Value) -> Result<&str> {
    let is_identifier = |text: &&str| {
        text.starts_with(|first: char| !first.is_ascii_digit())
            && text.chars().all(|letter| letter == '_' || letter.is_ascii_alphanumeric())
            && !RESERVED.contains(text)
    };
    name.as_str().filter(is_identifier).ok_or_else(|| {
        let cause = match name {
            Value::Str(_) => format!("Invalid variable name {name:?}."),
            _ => format!("Invalid variable name '{name}' of type '{}'.", name.type_name()),
        };
        Diagnostic::new(cause)
            .at(name.origin())
            .hint("use ASCII letters, digits and underscores, and don't begin with a digit")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_identifiers_are_names() {
        for good in ["a", "_a1", "class"] {
            assert!(check_variable_name(&good.into()).is_ok(), "{good}");
        }
        for bad in
            ["".into(), "1a".into(), "a b".into(), "a-b".into(), "é".into(), "true".into(), Value::Int(1)]
        {
            assert!(check_variable_name(&bad).is_err(), "{bad}");
        }
    }
}
