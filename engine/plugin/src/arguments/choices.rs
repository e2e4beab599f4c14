use drover_value::{Diagnostic, Result, Value};

use super::listed;
use crate::Parameter;

/// What Ansible prints for a secret that it would otherwise quote.
const MASK: &str = "********";

/// Checks a converted value against its parameter's choices.
pub fn check(name: &str, parameter: &Parameter, value: &Value) -> Result<Value> {
    let choices = &parameter.choices;
    if choices.is_empty() || choices.contains(value) {
        return Ok(value.clone());
    }
    let quote = |text: String| if parameter.secret { MASK.into() } else { text };
    let message = match value {
        Value::List(items) => {
            let strays: Vec<_> = items.iter().filter(|item| !choices.contains(item)).collect();
            if strays.is_empty() {
                return Ok(value.clone());
            }
            let strays = quote(listed(strays));
            format!("value of {name} must be one or more of: {}. Got no match for: {strays}", listed(choices))
        }
        _ => match boolean_choice(choices, value) {
            Some(choice) => return Ok(choice.clone()),
            None => format!(
                "value of {name} must be one of: {}, got: {}",
                listed(choices),
                quote(value.to_string())
            ),
        },
    };
    Err(Diagnostic::new(message))
}

/// YAML turns an unquoted `yes` into a boolean, which then becomes the text `True`. If one choice
/// alone spells that boolean, it is what the user wrote.
fn boolean_choice<'a>(choices: &'a [Value], value: &Value) -> Option<&'a Value> {
    let flag = match value.as_str()? {
        "True" => true,
        "False" => false,
        _ => return None,
    };
    let mut spellings = choices.iter().filter(|choice| choice.to_flag() == Some(flag));
    spellings.next().filter(|_| spellings.next().is_none())
}
