use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use drover_plugin::event::{HostStats, Stats};

use crate::Exit;
use crate::custom_stats::CustomStats;

/// How each host has done so far. One that has failed or is unreachable sits out later plays.
#[derive(Default)]
pub(crate) struct Standing {
    counts: BTreeMap<Arc<str>, HostStats>,
    pub custom: CustomStats,
    pub failed: HashSet<Arc<str>>,
    pub unreachable: HashSet<Arc<str>>,
}

impl Standing {
    pub fn counts(&mut self, host: &Arc<str>) -> &mut HostStats {
        self.counts.entry(host.clone()).or_default()
    }

    pub fn recap(&self) -> Stats {
        let by_host = self.custom.by_host.iter();
        Stats {
            hosts: self.counts.iter().map(|(host, counts)| (host.clone(), *counts)).collect(),
            custom: self.custom.run.clone(),
            custom_by_host: by_host.map(|(host, stats)| (&**host, stats.clone())).collect(),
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
