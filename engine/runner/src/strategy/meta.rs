//! What meta tasks do to the course of a play, once the pipeline has let them through.

use std::sync::Arc;

use drover_playbook::{Meta, Step, Task};
use drover_plugin::event::{Event, Status};
use drover_vars::Change;

use super::cohort::{Cohort, Walk, those};
use crate::batch::{Ending, Member};
use crate::pipeline::Completion;

impl Cohort<'_> {
    pub async fn meta(
        self,
        meta: Meta,
        task: &Task,
        members: &[Arc<Member>],
        completions: &[Completion],
    ) -> Walk {
        let passed =
            members.iter().zip(completions).filter(|(_, completion)| completion.status == Status::Ok);
        let members: Vec<_> = passed.map(|(member, _)| member.clone()).collect();
        let (batch, run) = (self.batch, self.batch.run());
        match meta {
            _ if members.is_empty() => {}
            Meta::Noop | Meta::ResetConnection => {}
            Meta::FlushHandlers => {
                if task.implicit && run.settings().debug {
                    self.log_flush(&members);
                }
                self.flush_handlers(&members).await?
            }
            Meta::EndBatch => batch.end(Ending::Batch),
            Meta::EndPlay => batch.end(Ending::Play),
            Meta::EndRole => {
                members.iter().for_each(|member| member.progress.lock().leaving = task.context.role.clone())
            }
            Meta::EndHost => {
                for member in members {
                    member.progress.lock().gone = true;
                    batch.play.roster.lock().set_present(&member.host.name, false);
                }
            }
            Meta::ClearFacts => {
                batch
                    .members
                    .iter()
                    .for_each(|member| run.store().record(&member.host.name, &Change::ClearFacts));
            }
            Meta::ClearHostErrors => self.clear_host_errors(),
            Meta::RefreshInventory => run.refresh_inventory()?,
        }
        Ok(())
    }

    /// The flush at the end of a section is otherwise silent.
    fn log_flush(self, members: &[Arc<Member>]) {
        for member in those(members, |progress| !progress.notifications.names.is_empty()) {
            self.batch
                .run()
                .events()
                .send(Event::Log(format!("META: triggered running handlers for {}", member.host.name)));
        }
    }

    /// Runs each handler that is due, in the order of their definitions. One that a handler
    /// notifies runs too if it is defined later, and else waits for the next flush.
    async fn flush_handlers(self, members: &[Arc<Member>]) -> Walk {
        let mut from = 0;
        while let Some(position) = members.iter().filter_map(|member| self.next_handler(member, from)).min() {
            let notified = those(members, |progress| {
                progress.is_running() && progress.notifications.due.remove(&position)
            });
            let handler = [Step::Task(self.batch.handlers.read().task(position))];
            self.steps(&handler, &notified).await?;
            from = position + 1;
        }
        Ok(())
    }

    fn next_handler(self, member: &Member, from: usize) -> Option<usize> {
        let mut progress = member.progress.lock();
        let handlers = self.batch.handlers.read();
        for name in std::mem::take(&mut progress.notifications.names) {
            for position in handlers.reached_by(&name) {
                if progress.notifications.due.insert(position) {
                    let task = handlers.task(position);
                    let (host, handler) = (member.host.name.clone(), task.title(task.name.as_deref()));
                    self.batch.run().events().send(Event::Notified { host, handler });
                }
            }
        }
        progress.notifications.due.range(from..).next().copied().filter(|_| progress.is_running())
    }

    /// A host that is in an `always` goes on after it. The others are back only for later plays.
    fn clear_host_errors(self) {
        for member in those(&self.batch.members, |progress| progress.is_running()) {
            member.progress.lock().pardons += 1;
            self.batch.play.roster.lock().set_present(&member.host.name, true);
        }
        for member in those(&self.batch.members, |progress| progress.failures > 0) {
            if !self.batch.play.roster.lock().is_present(&member.host.name) {
                let mut progress = member.progress.lock();
                (progress.failures, progress.gone) = (0, true);
            }
        }
        let mut standing = self.batch.run().standing.lock();
        for host in &self.batch.play.hosts {
            standing.failed.remove(&host.name);
            standing.unreachable.remove(&host.name);
        }
    }
}
