//! What is left out of a result when it is shown.

use drover_sdk::events::Outcome;
use drover_sdk::{Map, Value};

const DEBUG: &str = "ansible.builtin.debug";

/// What `debug: var=x` leaves out, so that the variable stands alone.
const HIDDEN_BY_DEBUG: [&str; 6] =
    ["changed", "invocation", "skip_reason", "ansible_loop_var", "ansible_index_var", "ansible_loop"];

pub fn shows_only_message(outcome: &Outcome) -> bool {
    outcome.task.action == DEBUG && outcome.result.contains("msg")
}

pub fn for_action(outcome: &mut Outcome) {
    if shows_only_message(outcome) {
        outcome.result.retain(|key, value| key.as_str() == Some("msg") && !value.is_null());
    } else if outcome.task.action == DEBUG {
        remove(&mut outcome.result, &HIDDEN_BY_DEBUG);
    }
}

pub fn for_verbosity(result: &mut Map, verbosity: u8) {
    // These come as events of their own.
    remove(result, &["warnings", "deprecations"]);
    if verbosity < 3 {
        remove(result, &["invocation", "diff"]);
    }
    for_items(result);
    remove_internal_keys(result);
}

/// Ansible's callbacks don't get the flags that `register` keeps for each item of a loop.
pub fn for_items(result: &mut Map) {
    let Some(Value::List(items)) = result.get_mut("results") else { return };
    for item in items {
        if let Value::Map(item) = item
            && item.contains("ansible_loop_var")
        {
            remove(item, &["failed", "skipped", "ansible_parsed"]);
        }
    }
}

fn remove(result: &mut Map, keys: &[&str]) {
    result.retain(|key, _| !key.as_str().is_some_and(|key| keys.contains(&key)));
}

fn remove_internal_keys(map: &mut Map) {
    fn visit(value: &mut Value) {
        match value {
            Value::Map(map) => remove_internal_keys(map),
            Value::List(items) => items.iter_mut().for_each(visit),
            _ => {}
        }
    }
    map.retain(|key, _| !key.as_str().is_some_and(|key| key.starts_with("_ansible_")));
    map.values_mut().for_each(visit);
}
