//! One step of a cohort: hand a task out, and draw the consequences.

use std::sync::Arc;

use drover_playbook::{Keyword, Task};
use drover_plugin::event::{Event, Status};
use drover_value::{Diagnostic, Map};
use drover_vars::Change;
use tokio::sync::Semaphore;

use super::Strategy;
use super::cohort::{Cohort, Walk, those};
use super::dispatch::dispatch;
use crate::batch::{Ending, Member};
use crate::pipeline::{Assignment, Completion, Effect};

impl Cohort<'_> {
    pub async fn task(self, task: &Arc<Task>, members: &[Arc<Member>]) -> Walk {
        let (run, strategy) = (self.batch.run(), self.batch.play.strategy);
        let selected =
            task.is_implicit_flush() || task.context.handler || run.tags.selects(&task.context.tags);
        let Some(first) = members.first().filter(|_| selected && super::stepping::has_started(run, task))
        else {
            return Ok(());
        };
        let assignment = Arc::new(Assignment::new(self.batch, task, &first.host)?);
        if strategy != Strategy::Linear {
            self.check_needs_no_lockstep(&assignment)?;
        }
        let alone = (strategy != Strategy::Linear).then_some(&*first.host.name);
        let members = if assignment.once { &members[..1] } else { members };
        if task.action.meta().is_none() && !super::stepping::confirm(run, &assignment.shown, alone)? {
            return Ok(());
        }
        let completions = self.hand_out(&assignment, members).await;
        self.settle(&assignment, members, &completions)?;
        match task.action.meta() {
            Some(meta) => self.meta(meta, task, members, &completions).await,
            None if task.action.is_inclusion() => self.include(&assignment, members, &completions).await,
            None => Ok(()),
        }
    }

    async fn hand_out(self, assignment: &Arc<Assignment>, members: &[Arc<Member>]) -> Vec<Completion> {
        let throttle =
            assignment.throttle.filter(|_| self.batch.play.strategy != Strategy::Linear).map(|limit| {
                let mut throttles = self.batch.throttles.lock();
                throttles.entry(assignment.task.id).or_insert_with(|| Arc::new(Semaphore::new(limit))).clone()
            });
        let mut permits = Vec::new();
        for limit in throttle.as_deref().into_iter().chain(self.forks) {
            permits.push(limit.acquire().await);
        }
        // A meta task announces itself for each host, as Ansible's does.
        if assignment.task.action.meta().is_none() {
            self.batch.run().events().send(assignment.start());
        }
        dispatch(assignment, members).await
    }

    fn check_needs_no_lockstep(self, assignment: &Assignment) -> Walk {
        let (task, strategy) = (&assignment.task, self.batch.play.strategy);
        if task.action.runs_for_all() {
            let cause = format!(
                "'{}' runs once for all hosts, which the {} strategy can't do.",
                task.action.name,
                strategy.name()
            );
            return Err(Diagnostic::new(cause)
                .at(&task.origin)
                .hint("use the linear strategy for this play")
                .into());
        }
        for (keyword, set) in
            [(Keyword::RunOnce, assignment.run_once), (Keyword::AnyErrorsFatal, assignment.fatal)]
        {
            if set {
                strategy.warn_unsupported(self.batch, keyword);
            }
        }
        Ok(())
    }

    /// Counts the results, takes out the hosts that failed, and changes the inventory.
    fn settle(self, assignment: &Assignment, members: &[Arc<Member>], completions: &[Completion]) -> Walk {
        let effects = || completions.iter().flat_map(|completion| &completion.effects);
        for effect in effects() {
            if let Effect::Abort(cause) = effect {
                return Err(cause.clone());
            }
        }
        let changes = effects().filter_map(|effect| match effect {
            Effect::Inventory(change) => Some(change.clone()),
            _ => None,
        });
        self.batch.run().change_inventory(changes.collect())?;
        let mut lost = false;
        for (member, completion) in members.iter().zip(completions) {
            self.count(assignment, member, completion);
            self.gather_stats(assignment, member, completion);
            lost |= self.judge(assignment, member, completion);
        }
        if lost && self.batch.play.strategy == Strategy::Linear {
            self.spread_failure(assignment);
        }
        Ok(())
    }

    fn count(self, assignment: &Assignment, member: &Member, completion: &Completion) {
        let (task, run) = (&assignment.task, self.batch.run());
        let is_quiet_meta = task.action.meta().is_some() && !run.settings().report_meta_tasks;
        // An include counts once for each file, as that is read.
        let is_counted_later = task.action.is_inclusion() && completion.status == Status::Ok;
        if !completion.reported || is_quiet_meta && completion.status != Status::Failed || is_counted_later {
            return;
        }
        let mut standing = run.standing.lock();
        let counts = standing.counts(&member.host.name);
        match completion.status {
            Status::Skipped => counts.skipped += 1,
            Status::Unreachable if !completion.ignored => counts.unreachable += 1,
            Status::Failed if !completion.ignored && self.rescuable => counts.rescued += 1,
            Status::Failed if !completion.ignored => counts.failed += 1,
            status => {
                counts.ok += 1;
                counts.changed += u32::from(completion.result.is_set("changed"));
                counts.ignored += u32::from(matches!(status, Status::Failed | Status::Unreachable));
            }
        }
    }

    /// Done here and not as hosts finish, so that texts and lists are joined in the hosts' order.
    fn gather_stats(self, assignment: &Assignment, member: &Member, completion: &Completion) {
        if !matches!(completion.status, Status::Ok | Status::Changed) {
            return;
        }
        let run = self.batch.run();
        for effect in &completion.effects {
            let Effect::Stats(update) = effect else { continue };
            let hosts = match assignment.once {
                true => self.batch.members.iter().map(|member| &member.host.name).collect(),
                false => vec![&member.host.name],
            };
            let warnings = run.standing.lock().custom.apply(update, &hosts);
            for warning in warnings {
                run.services.warn(&assignment.occasion(&member.host), warning.at(&assignment.task.origin));
            }
        }
    }

    /// Says whether the host has failed or become unreachable.
    fn judge(self, assignment: &Assignment, member: &Member, completion: &Completion) -> bool {
        let (task, run, name) = (&assignment.task, self.batch.run(), &member.host.name);
        let mut progress = member.progress.lock();
        let ran = !matches!(completion.status, Status::Skipped | Status::Unreachable)
            && task.action.meta().is_none();
        if let Some(role) =
            task.context.role.as_ref().filter(|role| ran && !progress.started_roles.contains(&role.key))
        {
            progress.started_roles.insert(role.key.clone());
        }
        match completion.status {
            Status::Failed | Status::Unreachable if completion.ignored => false,
            Status::Unreachable => {
                progress.gone = true;
                run.standing.lock().unreachable.insert(name.clone());
                self.batch.play.roster.lock().set_present(name, false);
                true
            }
            Status::Failed => {
                drop(progress);
                self.fail(member, 1);
                if self.rescuable {
                    let failure = Map::new()
                        .with("ansible_failed_task", assignment.description())
                        .with("ansible_failed_result", completion.result.clone());
                    run.store().record(name, &Change::Set(failure));
                }
                true
            }
            _ => {
                let notified = completion.effects.iter().filter_map(Effect::notification);
                progress.notifications.names.extend(notified.map(ToString::to_string));
                false
            }
        }
    }

    pub fn fail(self, member: &Member, failures: u8) {
        member.progress.lock().failures = failures;
        if !self.rescuable || failures > 1 {
            self.batch.play.roster.lock().set_present(&member.host.name, false);
        }
    }

    /// What one host's failure does to the others.
    pub fn spread_failure(self, assignment: &Assignment) {
        let batch = self.batch;
        let others = || those(&batch.members, |progress| progress.failures == 0 && !progress.gone);
        if assignment.fatal || assignment.once {
            // Ansible fails the others twice for `run_once`, so they miss the nearest `rescue`.
            others().iter().for_each(|member| self.fail(member, 1 + u8::from(assignment.run_once)));
        }
        let Some(tolerated) = batch.play.max_fail_percentage else { return };
        let failed = those(&batch.members, |progress| progress.failures > 0);
        let beyond_rescue =
            failed.iter().filter(|member| !batch.play.roster.lock().is_present(&member.host.name));
        if beyond_rescue.count() as f64 / batch.size as f64 > tolerated / 100.0 {
            others().iter().for_each(|member| self.fail(member, 1));
            batch.run().events().send(Event::NoHostsRemaining);
            batch.end(Ending::Playbook);
        }
    }
}
