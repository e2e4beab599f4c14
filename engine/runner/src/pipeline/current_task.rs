//! `_task`, through which a task's conditions and projections see its results so far.

use drover_value::{Diagnostic, LazyMap, Map, Value};
use parking_lot::Mutex;

use super::report::sum_up;

const PROPERTIES: [&str; 3] = ["result", "loop_result", "polymorphic_result"];

#[derive(Default)]
pub(super) struct CurrentTask(Mutex<Results>);

#[derive(Default)]
struct Results {
    /// The finished items, if it is a loop.
    items: Option<Vec<Map>>,
    /// The result that is being judged.
    pending: Option<Map>,
    /// The whole task's.
    last: Option<Map>,
}

impl CurrentTask {
    pub fn start_loop(&self) {
        self.0.lock().items = Some(Vec::new());
    }

    pub fn show(&self, result: &Map) {
        self.0.lock().pending = Some(result.clone());
    }

    pub fn finish_item(&self, result: &Map) {
        let mut results = self.0.lock();
        results.pending = None;
        results.items.get_or_insert_default().push(result.clone());
    }

    pub fn finish(&self, result: &Map) {
        self.0.lock().last = Some(result.clone());
    }
}

impl Results {
    fn property(&self, name: &str) -> Result<Map, &'static str> {
        let latest = || match &self.items {
            Some(items) => self.pending.as_ref().or(items.last()),
            None => self.last.as_ref().or(self.pending.as_ref()),
        };
        match (name, &self.items, &self.last) {
            ("loop_result", None, _) => Err("The current task is not a loop."),
            ("loop_result" | "polymorphic_result", _, Some(last)) => Ok(last.clone()),
            ("loop_result", Some(items), None) => {
                Ok(sum_up(items.iter().chain(&self.pending).cloned().collect()))
            }
            _ => latest().cloned().ok_or("No task result has been recorded."),
        }
    }
}

impl LazyMap for CurrentTask {
    fn type_name(&self) -> &'static str {
        "CurrentTask"
    }

    fn keys(&self) -> Vec<Value> {
        PROPERTIES.map(Value::from).into()
    }

    fn get(&self, key: &Value) -> Option<Value> {
        let name = key.as_str().filter(|name| PROPERTIES.contains(name))?;
        let unavailable = |why| {
            Value::undefined(Diagnostic::new(format!("The _task.{name} property is unavailable: {why}")))
        };
        Some(self.0.lock().property(name).map_or_else(unavailable, Value::from))
    }

    fn contains(&self, key: &Value) -> bool {
        key.as_str().is_some_and(|name| PROPERTIES.contains(&name))
    }
}
