use crate::Diagnostic;

/// Why a value could not be worked out. It is the error of every evaluation, and can also stand in
/// a value's place until something uses it.
#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub cause: Diagnostic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FaultKind {
    /// A variable, key or item is missing. `default` and `is defined` excuse this.
    Undefined,
    /// Anything else, which nothing excuses.
    Error,
}

impl Fault {
    pub fn undefined(cause: Diagnostic) -> Self {
        Self { kind: FaultKind::Undefined, cause }
    }

    pub fn is_undefined(&self) -> bool {
        self.kind == FaultKind::Undefined
    }
}

impl From<Diagnostic> for Fault {
    fn from(cause: Diagnostic) -> Self {
        Self { kind: FaultKind::Error, cause }
    }
}

impl From<Fault> for Diagnostic {
    fn from(fault: Fault) -> Self {
        fault.cause
    }
}
