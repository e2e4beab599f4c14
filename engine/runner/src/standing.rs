use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use drover_plugin::event::{HostStats, Stats};

use crate::Exit;

/// How each host has done so far. One that has failed or is unreachable sits out later plays.
#[derive(Default)]
pub(crate) struct Standing {
    counts: BTreeMap<Arc<str>, HostStats>,
    pub failed: HashSet<Arc<str>>,
    pub unreachable: HashSet<Arc<str>>,
}

impl Standing {
    pub fn counts(&mut self, host: &Arc<str>) -> &mut HostStats {
        self.counts.entry(host.clone()).or_default()
    }

    pub fn recap(&self) -> Stats {
        Stats {
            hosts: self.counts.iter().map(|(host, counts)| (host.clone(), *counts)).collect(),
            ..Stats::default()
        }
    }

    pub fn is_out(&self, host: &str) -> bool {
        self.failed.contains(host) || self.unreachable.contains(host)
    }

    pub fn exit(&self) -> Exit {
        match (self.unreachable.is_empty(), self.failed.is_empty()) {
            (false, _) => Exit::Unreachable,
            (_, false) => Exit::Failed,
            _ => Exit::Success,
        }
    }
}
