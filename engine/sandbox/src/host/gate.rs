//! A call's rights, and the record of what it does with them.

use std::collections::HashSet;
use std::sync::Arc;

use drover_grants::{Act, Capability, Reach, Rights};
use drover_plugin::{Log, Permit};
use drover_value::Result;

use crate::limits;

/// What an act counts for besides its text.
const ACT_OVERHEAD: usize = 128;
/// Only a refused look can be repeated, since any other denial ends the call.
const MOST_UNAUDITED: usize = 1000;
const LONGEST_SUBJECT: usize = 4096;

pub struct Gate {
    pub rights: Arc<Rights>,
    /// Worked out when the call first names a file or program.
    pub(super) reach: Option<Arc<Reach>>,
    /// None once the call has ended.
    audit: Option<Arc<dyn Log>>,
    recorded: HashSet<Act>,
    recorded_bytes: usize,
}

impl Gate {
    pub fn new(permit: &Permit) -> Self {
        Self {
            rights: permit.rights.clone(),
            reach: None,
            audit: Some(permit.log.clone()),
            recorded: HashSet::new(),
            recorded_bytes: 0,
        }
    }

    pub fn close(&mut self) {
        self.audit = None;
    }

    /// For all but files and programs.
    pub fn check(&mut self, capability: Capability, name: &str) -> Result<()> {
        let verdict = self.rights.check(capability, name);
        self.record(verdict.is_ok(), |allowed| Act::new(capability, name, allowed))?;
        verdict
    }

    /// Denials are always reported, for callbacks. A call that can't be audited in full is ended, or it
    /// could hide an act behind a flood.
    pub fn record(&mut self, allowed: bool, act: impl FnOnce(bool) -> Act) -> Result<()> {
        let is_wanted = self.rights.audited || !allowed && self.recorded.len() < MOST_UNAUDITED;
        let Some(audit) = self.audit.as_ref().filter(|_| is_wanted) else { return Ok(()) };
        let mut act = act(allowed);
        if !self.rights.audited {
            act.subject.truncate(act.subject.floor_char_boundary(LONGEST_SUBJECT));
            act.arguments.clear();
        }
        if act.capability != Capability::Exec && self.recorded.contains(&act) {
            return Ok(());
        }
        self.recorded_bytes += ACT_OVERHEAD + act.text_bytes();
        if self.rights.audited && self.recorded_bytes > self.rights.limits.output_bytes() {
            return Err(limits::too_much_output(&self.rights, "its audit record"));
        }
        audit.record(&act);
        self.recorded.insert(act);
        Ok(())
    }
}
