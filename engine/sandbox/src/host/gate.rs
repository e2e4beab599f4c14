//! A call's rights, and the record of what it does with them.

use std::collections::HashSet;
use std::sync::Arc;

use drover_grants::{Act, Capability, Reach, Rights};
use drover_plugin::{Log, Permit};
use drover_value::Result;

use crate::limits;

/// What an act counts for besides its text.
const ACT_OVERHEAD: usize = 128;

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
            audit: permit.rights.audited.then(|| permit.log.clone()),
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
        self.record(|| Act::new(capability, name, verdict.is_ok()))?;
        verdict
    }

    /// A call that can't be audited in full is ended, or it could hide an act behind a flood.
    pub fn record(&mut self, act: impl FnOnce() -> Act) -> Result<()> {
        let Some(audit) = &self.audit else { return Ok(()) };
        let act = act();
        if act.capability != Capability::Exec && self.recorded.contains(&act) {
            return Ok(());
        }
        self.recorded_bytes += ACT_OVERHEAD + act.text_bytes();
        if self.recorded_bytes > self.rights.limits.output_bytes() {
            return Err(limits::too_much_output(&self.rights, "its audit record"));
        }
        audit.record(&act);
        self.recorded.insert(act);
        Ok(())
    }
}
