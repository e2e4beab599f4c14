use std::cell::RefCell;

use drover_value::{Fault, Value};

/// The faults in something that is only shown, such as a task's name. A numbered note stands in the
/// place of each.
#[derive(Default)]
pub struct Notes(RefCell<Vec<Fault>>);

impl Notes {
    /// The value as plain data, with a note for each part that is broken.
    pub fn mark(&self, value: &Value) -> Value {
        let is_kept = |value: &Value| !matches!(value, Value::Omit);
        match value {
            Value::Fault(fault) => self.add(Fault::clone(fault)).into(),
            Value::List(items) => {
                items.iter().filter(|item| is_kept(item)).map(|item| self.mark(item)).collect()
            }
            Value::Map(map) => {
                let entries = map.iter().filter(|(_, value)| is_kept(value));
                Value::Map(entries.map(|(key, value)| (key.clone(), self.mark(value))).collect())
            }
            Value::Lazy(map) => self.mark(&map.to_map().into()),
            Value::Omit => Value::Null,
            other => other.clone(),
        }
    }

    pub fn into_faults(self) -> Vec<Fault> {
        self.0.into_inner()
    }

    pub(crate) fn add(&self, fault: Fault) -> String {
        let mut causes = self.0.borrow_mut();
        let note = format!("<< error {} - {} >>", causes.len() + 1, fault.cause.message);
        causes.push(fault);
        note
    }
}
