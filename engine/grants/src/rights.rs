//! What one call may do. It travels to the target with the call.

use std::ffi::OsString;

use drover_value::{Diagnostic, Result};
use serde::{Deserialize, Serialize};

use crate::{Capability, Limit, Limits, Lists};

/// Marks a path in a layer as a task's argument, which is expanded as the argument is. No other is,
/// or a role's `environment` could move its own ceiling.
pub const FROM_TASK: char = '$';

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rights {
    /// With none, all is allowed.
    pub layers: Vec<Layer>,
    /// Nothing may change but the call's scratch folder.
    pub read_only: bool,
    /// drover's own files, which a wary layer reaches only through `/`.
    pub reserved: Vec<OsString>,
    pub limits: Limits,
    /// What a line that raises a limit goes under.
    pub limits_lead: String,
    /// Whether each [`Act`] is reported.
    pub audited: bool,
    /// Whether it may have any text masked, and not only its own arguments.
    pub masks_freely: bool,
}

/// One party's bound on a call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// With the task's arguments in place of `$dest` and its like.
    pub lists: Lists,
    /// Whether it bounds a third party, rather than saying what a bundled plugin needs.
    pub wary: bool,
    pub remedy: Remedy,
}

/// How to widen a layer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Remedy {
    /// All of the hint but its last line.
    pub lead: String,
    /// Whether that line starts with `controller.`.
    pub side_is_named: bool,
    pub written: Lists,
}

/// Something that a plugin did, or tried to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Act {
    pub capability: Capability,
    /// It asked only whether a file exists, and what it is.
    pub only_looked: bool,
    /// The path is one that the host gave the call, such as its scratch folder.
    pub is_temporary: bool,
    pub subject: String,
    /// A program's.
    pub arguments: Vec<String>,
    pub allowed: bool,
}

impl Act {
    pub fn new(capability: Capability, subject: &str, allowed: bool) -> Self {
        Self {
            capability,
            only_looked: false,
            is_temporary: false,
            subject: subject.to_owned(),
            arguments: Vec::new(),
            allowed,
        }
    }

    /// As the audit log and callbacks name it.
    pub fn action(&self) -> &'static str {
        if self.only_looked { Capability::Look } else { self.capability }.key()
    }

    /// Each argument counts for one more, so that empty ones add up too.
    pub fn text_bytes(&self) -> usize {
        self.subject.len() + self.arguments.iter().map(|argument| argument.len() + 1).sum::<usize>()
    }
}

impl Rights {
    pub fn unbounded() -> Self {
        Self {
            layers: Vec::new(),
            read_only: false,
            reserved: Vec::new(),
            limits: Limits::usual(true),
            limits_lead: String::new(),
            audited: false,
            masks_freely: true,
        }
    }

    /// For a plugin that another has called: it gets no more than either.
    pub fn within(mut self, caller: &Self) -> Self {
        self.layers.extend_from_slice(&caller.layers);
        self.masks_freely &= caller.masks_freely;
        self.read_only |= caller.read_only;
        if self.reserved.is_empty() {
            self.reserved = caller.reserved.clone();
        }
        self
    }

    pub fn is_wary(&self) -> bool {
        self.layers.iter().any(|layer| layer.wary)
    }

    pub fn covers(&self, capability: Capability, name: &str) -> bool {
        self.layers.iter().all(|layer| layer.lists.covers(capability, name))
    }

    /// For all but files and programs.
    pub fn check(&self, capability: Capability, name: &str) -> Result<()> {
        match self.layers.iter().find(|layer| !layer.lists.covers(capability, name)) {
            Some(layer) => Err(layer.remedy.denial(capability, name)),
            None => Ok(()),
        }
    }

    /// The error for passing a limit, with the line that raises it.
    pub fn passed(&self, limit: Limit, message: String) -> Diagnostic {
        let (cause, amount) = (Diagnostic::new(message), self.limits.get(limit) as u32);
        if amount >= limit.most() || self.limits_lead.is_empty() {
            return cause;
        }
        cause.hint(format!("{}\n  {} = {}", self.limits_lead, limit.key(), limit.most().min(2 * amount)))
    }
}

impl Layer {
    /// Whether it has `/` for reading or writing. What may be written may be read.
    pub fn reaches_all(&self, capability: Capability) -> bool {
        self.lists.has_all(Capability::Write) || self.lists.has_all(capability)
    }
}

/// A denial quotes a name that a plugin chose.
const LONGEST_SUBJECT: usize = 4096;

impl Remedy {
    pub fn denial(&self, capability: Capability, subject: &str) -> Diagnostic {
        let subject = &subject[..subject.floor_char_boundary(LONGEST_SUBJECT)];
        let cause = Diagnostic::denied(format!("it may not {} {subject:?}", capability.verb()));
        // An entry made of `*` would allow much more than the act.
        let is_every_variable = capability == Capability::Vars && subject == crate::ANY;
        if subject.contains(['*', '?']) && !is_every_variable {
            cause
        } else {
            cause.hint(self.hint(capability, subject))
        }
    }

    pub fn hint(&self, capability: Capability, entry: &str) -> String {
        let mut widened = self.written.clone();
        widened.add(capability, [entry]);
        let side = if self.side_is_named { "controller." } else { "" };
        format!("{}\n  {side}{}", self.lead, widened.line(capability))
    }
}
