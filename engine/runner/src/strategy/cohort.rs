//! The walk through blocks and roles.

use std::pin::Pin;
use std::sync::Arc;

use drover_playbook::{Block, Role, Step};
use drover_settings::Gathering;
use tokio::sync::Semaphore;

use crate::Abort;
use crate::batch::{Batch, Member, Progress};

pub(super) type Walk = Result<(), Abort>;

#[derive(Clone, Copy)]
pub(super) struct Cohort<'a> {
    pub batch: &'a Arc<Batch>,
    /// What it shares with other cohorts, to take one from for each task.
    pub forks: Option<&'a Semaphore>,
    /// Whether a failure here leads to a `rescue`.
    pub rescuable: bool,
}

pub(super) fn those(
    members: &[Arc<Member>],
    mut test: impl FnMut(&mut Progress) -> bool,
) -> Vec<Arc<Member>> {
    members.iter().filter(|member| test(&mut member.progress.lock())).cloned().collect()
}

impl<'a> Cohort<'a> {
    pub fn new(batch: &'a Arc<Batch>, forks: Option<&'a Semaphore>) -> Self {
        Self { batch, forks, rescuable: false }
    }

    pub async fn play(self, members: &[Arc<Member>]) -> Walk {
        let play = &self.batch.play;
        let needs_facts = |member: &&Arc<Member>| match play.gathering {
            Gathering::Implicit => true,
            Gathering::Explicit => false,
            Gathering::Smart => !play.run.store().learned(&member.host.name).has_gathered(),
        };
        let gathering: Vec<_> = members.iter().filter(needs_facts).cloned().collect();
        self.steps(&[Step::Task(play.play.gathering.clone())], &gathering).await?;
        self.steps(&play.steps, members).await
    }

    /// Takes the members through the steps. One that fails drops out, and is noticed by a block.
    pub fn steps(
        self,
        steps: &'a [Step],
        members: &'a [Arc<Member>],
    ) -> Pin<Box<dyn Future<Output = Walk> + Send + 'a>> {
        Box::pin(async move {
            for step in steps {
                let running = those(members, |progress| progress.is_running());
                if running.is_empty() || self.batch.has_ended() {
                    break;
                }
                match step {
                    Step::Task(task) => self.task(task, &running).await?,
                    Step::Block(block) => self.block(block, &running).await?,
                    Step::Role(role, steps) => self.role(role, steps, &running).await?,
                }
            }
            Ok(())
        })
    }

    async fn block(self, block: &Block, members: &[Arc<Member>]) -> Walk {
        let Block { body, rescue, always } = block;
        Cohort { rescuable: self.rescuable || !rescue.is_empty(), ..self }.steps(body, members).await?;
        if !rescue.is_empty() && !self.batch.has_ended() {
            let failed = those(members, |progress| progress.failures > 0 && !progress.gone);
            for member in &failed {
                let mut progress = member.progress.lock();
                progress.failures -= 1;
                self.batch.play.roster.lock().set_present(&member.host.name, progress.failures == 0);
            }
            self.steps(rescue, &failed).await?;
        }
        if !always.is_empty() {
            let set_aside = |member: &Arc<Member>| {
                let mut progress = member.progress.lock();
                (std::mem::take(&mut progress.failures), progress.pardons)
            };
            let set_aside = Vec::from_iter(members.iter().map(set_aside));
            self.steps(always, members).await?;
            for (member, (failures, pardons)) in members.iter().zip(set_aside) {
                let mut progress = member.progress.lock();
                if progress.pardons == pardons {
                    progress.failures = progress.failures.max(failures);
                }
            }
        }
        Ok(())
    }

    /// A role counts as run only where one of its tasks was not skipped.
    async fn role(self, role: &Arc<Role>, steps: &[Step], members: &[Arc<Member>]) -> Walk {
        let entering =
            those(members, |progress| role.allow_duplicates || !progress.finished_roles.contains(&role.key));
        self.steps(steps, &entering).await?;
        for member in entering {
            let mut progress = member.progress.lock();
            progress.leaving.take_if(|leaving| Arc::ptr_eq(leaving, role));
            if progress.is_running() && progress.started_roles.contains(&role.key) {
                progress.finished_roles.insert(role.key.clone());
            }
        }
        Ok(())
    }
}
