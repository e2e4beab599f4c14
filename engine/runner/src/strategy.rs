//! Which hosts take which task next.
//!
//! A *cohort* is a set of hosts that walks a play's steps together. `linear` has one cohort of all
//! the batch's hosts; `free` and `host_pinned` have one for each host. Nothing else differs.

mod cohort;
mod dispatch;
mod inclusion;
mod meta;
mod stepping;
mod task;

use std::sync::Arc;

use drover_playbook::{Keyword, Keywords};
use drover_settings::Settings;
use drover_template::{Scope, short_name};
use drover_value::{Diagnostic, Result};
use tokio::sync::Semaphore;
use tokio::task::JoinSet;

use crate::Abort;
use crate::batch::{Batch, Ending};
use cohort::Cohort;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    Linear,
    Free,
    HostPinned,
}

impl Strategy {
    const ALL: [Self; 3] = [Self::Linear, Self::Free, Self::HostPinned];

    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::Free => "free",
            Self::HostPinned => "host_pinned",
        }
    }

    /// With whether it is `debug`, which is `linear` with the debugger.
    pub fn read(keywords: &Keywords, scope: &Scope, settings: &Settings) -> Result<(Self, bool)> {
        let stated = keywords.text(Keyword::Strategy, scope)?;
        Self::named(stated.as_deref().unwrap_or(&settings.strategy))
            .map_err(|cause| keywords.refuse(Keyword::Strategy, cause))
    }

    pub fn named(name: &str) -> Result<(Self, bool)> {
        let short = short_name(name);
        let (short, debugs) = if short == "debug" { ("linear", true) } else { (short, false) };
        let found = Self::ALL.into_iter().find(|strategy| strategy.name() == short);
        found.map(|strategy| (strategy, debugs)).ok_or_else(|| {
            Diagnostic::not_found(format!("Invalid play strategy specified: {name}"))
                .hint("drover doesn't run strategy plugins; it has linear, free, host_pinned and debug")
        })
    }

    pub async fn run(self, batch: &Arc<Batch>) -> Result<(), Abort> {
        if self == Self::Linear {
            return Cohort::new(batch, None).play(&batch.members).await;
        }
        if batch.play.max_fail_percentage.is_some() {
            self.warn_unsupported(batch, Keyword::MaxFailPercentage);
        }
        let forks = Arc::new(Semaphore::new(batch.run().settings().forks));
        let mut hosts = JoinSet::new();
        for member in batch.members.iter().cloned() {
            // A pinned host keeps its fork from its first task to its last.
            let pinned =
                if self == Self::HostPinned { forks.clone().acquire_owned().await.ok() } else { None };
            let (batch, forks) = (batch.clone(), forks.clone());
            hosts.spawn(async move {
                let outcome = Cohort::new(&batch, pinned.is_none().then_some(&forks)).play(&[member]).await;
                drop(pinned);
                outcome.inspect_err(|_| batch.end(Ending::Playbook))
            });
        }
        hosts.join_all().await.into_iter().collect()
    }

    fn warn_unsupported(self, batch: &Batch, keyword: Keyword) {
        let warning = format!("'{}' has no effect under the {} strategy.", keyword.name(), self.name());
        batch.run().events().warn(Diagnostic::new(warning).hint("use the linear strategy for this play"));
    }
}
