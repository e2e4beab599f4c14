//! `include_tasks` and `include_role`. Hosts that ask for the same thing go through it together.

use std::sync::Arc;

use drover_playbook::{Inclusion, Steps};
use drover_plugin::event::{Event, Outcome, Status};
use drover_value::{Diagnostic, Map, Value};
use indexmap::IndexMap;

use super::Strategy;
use super::cohort::{Cohort, Walk};
use crate::Abort;
use crate::Exit;
use crate::batch::Member;
use crate::pipeline::{Assignment, Completion, Effect, IncludeRequest, Report};

impl Cohort<'_> {
    pub async fn include(
        self,
        assignment: &Assignment,
        members: &[Arc<Member>],
        completions: &[Completion],
    ) -> Walk {
        let mut ready = Vec::new();
        let mut lost = false;
        for ((identity, _), (request, members)) in group(members, completions) {
            match self.read(assignment, identity, request)? {
                Ok((source, steps)) => {
                    self.announce(assignment, source, request, &members);
                    ready.push((steps, members));
                }
                Err(cause) => {
                    members.iter().for_each(|member| self.fail_to_include(assignment, member, &cause));
                    lost = true;
                }
            }
        }
        if lost && self.batch.play.strategy == Strategy::Linear {
            self.spread_failure(assignment);
        }
        for (steps, members) in &ready {
            self.steps(steps, members).await?;
        }
        Ok(())
    }

    /// What is missing fails the hosts that asked for it. What is malformed ends the run.
    fn read(
        self,
        assignment: &Assignment,
        identity: String,
        request: &IncludeRequest,
    ) -> Result<Result<(String, Steps), Diagnostic>, Abort> {
        let (reader, task) = (&self.batch.run().reader, &assignment.task);
        let mut known = self.batch.inclusions.lock();
        let key = (task.id, identity);
        if let Some(read) = known.get(&key) {
            return Ok(Ok(read.clone()));
        }
        let inclusion = match Inclusion::find(reader, task, &request.arguments) {
            Ok(inclusion) => inclusion,
            Err(cause) => return Ok(Err(cause)),
        };
        let source = inclusion.source();
        let read = inclusion.read(reader, task, self.batch.play_layers(), &request.loop_variables);
        let (steps, additions) = match read.map_err(Abort::unreadable) {
            // A missing file fails the host, even if an import in the included one names it.
            Err(Abort { cause, exit: Exit::Error }) => return Ok(Err(cause)),
            read => read?,
        };
        self.batch.add(&additions);
        Ok(Ok(known.entry(key).or_insert((source, steps)).clone()))
    }

    fn announce(
        self,
        assignment: &Assignment,
        source: String,
        request: &IncludeRequest,
        members: &[Arc<Member>],
    ) {
        let run = self.batch.run();
        let hosts: Vec<_> = members.iter().map(|member| member.host.name.clone()).collect();
        hosts.iter().for_each(|host| run.standing.lock().counts(host).ok += 1);
        let (task, label) = (assignment.shown.clone(), request.label.clone());
        run.events().send(Event::Included { task, source, hosts, label });
    }

    /// Ansible counts this as a failure even where it is rescued, and `ignore_errors` doesn't cover it.
    fn fail_to_include(self, assignment: &Assignment, member: &Member, cause: &Diagnostic) {
        let (run, host) = (self.batch.run(), &member.host.name);
        run.standing.lock().counts(host).failed += 1;
        self.fail(member, 1);
        let report = Report {
            result: Map::new().with("changed", false).with("msg", cause.message.as_str()),
            error: Some(cause.clone()),
            no_log: run.services.hides(&assignment.occasion(&member.host)),
            ..Report::default()
        };
        run.events().send(Event::HostResult(Outcome {
            host: host.clone(),
            task: assignment.shown.clone(),
            status: Status::Failed,
            delegate: None,
            label: None,
            result: report.shown_result(),
            looped: false,
            verbose: false,
            ignored: false,
            error: report.shown_error(),
        }));
    }
}

type Groups<'a> = IndexMap<(String, usize), (&'a IncludeRequest, Vec<Arc<Member>>)>;

/// The requests in the order of their first asking. A host that asks for one thing twice gets it twice.
fn group<'a>(members: &[Arc<Member>], completions: &'a [Completion]) -> Groups<'a> {
    let mut groups = Groups::new();
    for (member, completion) in members.iter().zip(completions) {
        let mut asked = IndexMap::<String, usize>::new();
        for effect in &completion.effects {
            let Effect::Include(request) = effect else { continue };
            let identity = format!(
                "{:?}",
                [&request.arguments, &request.loop_variables].map(|map| Value::from(map.clone()))
            );
            let repeats = *asked.entry(identity.clone()).and_modify(|repeats| *repeats += 1).or_default();
            groups.entry((identity, repeats)).or_insert((request, Vec::new())).1.push(member.clone());
        }
    }
    groups
}
