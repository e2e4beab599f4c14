use std::sync::atomic::{AtomicBool, Ordering};

use drover_value::{Diagnostic, Fault, Value};

/// Guards the variables that a loop's earlier items have yet to set.
pub struct Tripwire {
    names: Vec<String>,
    is_tripped: AtomicBool,
}

impl Tripwire {
    pub fn new(names: Vec<String>) -> Self {
        Self { names, is_tripped: false.into() }
    }

    pub fn is_tripped(&self) -> bool {
        self.is_tripped.load(Ordering::Relaxed)
    }

    pub(crate) fn trip(&self) {
        self.is_tripped.store(true, Ordering::Relaxed);
    }

    /// The fault that stands in for the variable, if it is one of these.
    pub(crate) fn check(&self, name: &str) -> Option<Value> {
        self.names.iter().find(|guarded| *guarded == name)?;
        self.trip();
        let cause = Diagnostic::new(format!(
            "'{name}' is set by earlier items, which a parallel loop doesn't wait for."
        ));
        Some(Fault::from(cause.hint("take 'parallel' out of loop_control")).into())
    }
}
