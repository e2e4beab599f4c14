//! Undefined values and errors, which are one thing: either can stand in a value's place.

use std::cell::OnceCell;
use std::fmt::Display;
use std::rc::Rc;
use std::sync::Arc;

use drover_value::{Diagnostic, Fault, FaultKind, Text, Value};

use crate::Scope;
use crate::object::Object;
use crate::render::Home;
use crate::syntax::tree::Expression;

pub type Result<T, E = Marker> = std::result::Result<T, E>;

/// Returns an error, with `format!`'s arguments as its message.
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::marker::Marker::error(format!($($message)*)))
    };
}
pub(crate) use fail;

/// Most markers end in `default` or `is defined`, so the report is only worked out on demand.
#[derive(Clone)]
pub struct Marker(Rc<Details>);

struct Details {
    cause: Cause,
    place: OnceCell<(Home, u32)>,
    expression: OnceCell<String>,
}

enum Cause {
    Name(Arc<str>, Scope),
    Member {
        owner: Object,
        key: Object,
    },
    /// Raised in this crate.
    Own(Fault),
    /// From a plugin or a stored value, and passed on as it came.
    Given(Arc<Fault>),
    /// This vault could not be opened.
    Locked(Arc<Fault>, Arc<str>),
}

impl Marker {
    fn new(cause: Cause) -> Self {
        Self(Rc::new(Details { cause, place: OnceCell::new(), expression: OnceCell::new() }))
    }

    pub fn error(message: impl Display) -> Self {
        Self::new(Cause::Own(Diagnostic::new(message).into()))
    }

    pub fn undefined(message: impl Display) -> Self {
        Self::new(Cause::Own(Fault::undefined(Diagnostic::new(message))))
    }

    pub fn name(name: &Arc<str>, scope: &Scope) -> Self {
        Self::new(Cause::Name(name.clone(), scope.clone()))
    }

    pub fn member(owner: &Object, key: Object) -> Self {
        Self::new(Cause::Member { owner: owner.clone(), key })
    }

    pub fn given(fault: impl Into<Arc<Fault>>) -> Self {
        Self::new(Cause::Given(fault.into()))
    }

    pub fn locked(cause: Diagnostic, ciphertext: &Text) -> Self {
        Self::new(Cause::Locked(Arc::new(cause.into()), ciphertext.shared().clone()))
    }

    pub fn ciphertext(&self) -> Option<Arc<str>> {
        if let Cause::Locked(_, vault) = &self.0.cause { Some(vault.clone()) } else { None }
    }

    pub fn is_undefined(&self) -> bool {
        match &self.0.cause {
            Cause::Name(..) | Cause::Member { .. } => true,
            Cause::Own(fault) => fault.is_undefined(),
            Cause::Given(fault) | Cause::Locked(fault, _) => fault.is_undefined(),
        }
    }

    pub fn hint(self, remedy: impl Into<String>) -> Self {
        self.amend(|cause| cause.hint(remedy))
    }

    pub fn during(self, context: impl Display) -> Self {
        if self.is_undefined() { self } else { self.amend(|cause| cause.during(context)) }
    }

    /// The same for an error of this crate's that may already have a place.
    pub fn while_rendering(self, context: &str) -> Self {
        let Cause::Own(Fault { kind: FaultKind::Error, cause }) = &self.0.cause else { return self };
        let cause = Cause::Own(cause.clone().during(context).into());
        Self(Rc::new(Details { cause, place: self.0.place.clone(), expression: self.0.expression.clone() }))
    }

    /// Changes an error that was just raised. One that has a place is only passing through.
    pub fn amend(self, change: impl FnOnce(Diagnostic) -> Diagnostic) -> Self {
        match (&self.0.cause, self.0.place.get()) {
            (Cause::Own(Fault { kind, cause }), None) => {
                Self::new(Cause::Own(Fault { kind: *kind, cause: change(cause.clone()) }))
            }
            _ => self,
        }
    }

    /// Says where it arose, unless that is already known. Line 0 is the template as a whole.
    pub fn locate(&self, home: &Home, line: u32) {
        self.0.place.get_or_init(|| (home.clone(), line));
    }

    /// Names the expression that gave it, unless it is only passing through or the message names that.
    pub fn arise_in(&self, expression: &Expression) {
        if self.0.place.get().is_none() && !matches!(self.0.cause, Cause::Name(..)) {
            self.0.expression.get_or_init(|| expression.spell());
        }
    }

    pub fn at(self, home: &Home, line: u32) -> Self {
        self.locate(home, line);
        self
    }

    pub fn within(self, text: &Text) -> Self {
        self.0.place.get_or_init(|| (Home::Text(text.clone()), 0));
        self
    }

    pub fn to_value(&self) -> Value {
        match &self.0.cause {
            Cause::Given(fault) | Cause::Locked(fault, _) if fault.cause.origin.is_some() => {
                Value::Fault(fault.clone())
            }
            _ => Fault::from(self.clone()).into(),
        }
    }
}

impl From<Marker> for Fault {
    fn from(marker: Marker) -> Self {
        let mut fault = match &marker.0.cause {
            Cause::Name(name, scope) => Fault::undefined(missing_name(name, scope)),
            Cause::Member { owner, key } => Fault::undefined(missing_member(owner, key)),
            Cause::Own(fault) => fault.clone(),
            Cause::Given(fault) | Cause::Locked(fault, _) => Fault::clone(fault),
        };
        if let Some((home, line)) = marker.0.place.get().filter(|_| fault.cause.origin.is_none()) {
            fault.cause = fault.cause.at(home.origin(*line).as_ref());
            let is_quoted = fault.cause.origin.as_ref().is_some_and(|origin| !origin.source.is_secret);
            if let Some(expression) =
                marker.0.expression.get().filter(|_| is_quoted && !fault.cause.is_denial())
            {
                let remedy = fault.cause.hint.take().map(|hint| format!("; {hint}")).unwrap_or_default();
                fault.cause = fault.cause.hint(format!("it is in `{expression}`{remedy}"));
            }
        }
        fault
    }
}

fn missing_name(name: &str, scope: &Scope) -> Diagnostic {
    let cause = Diagnostic::new(format!("'{name}' is undefined"));
    if scope.variables().get(name).is_some() {
        return cause.hint("an imported template sees variables only if the import says `with context`");
    }
    cause.suggest(name, scope.variables().names())
}

fn missing_member(owner: &Object, key: &Object) -> Diagnostic {
    let spelling = key.repr().unwrap_or_default();
    let cause = Diagnostic::new(match owner.type_name() {
        "HostVars" => format!("hostvars[{spelling}]"),
        type_name @ ("list" | "dict") if key.as_text().is_none() => {
            format!("{type_name} object has no element {spelling}")
        }
        type_name => format!("object of type '{type_name}' has no attribute {spelling}"),
    });
    match (key.as_text(), owner.keys()) {
        (Some(name), Some(keys)) => cause.suggest(name, keys.iter().filter_map(Value::as_str)),
        _ => cause,
    }
}
