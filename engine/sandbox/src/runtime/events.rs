//! The engine's events, in the contract's terms.

use std::sync::Arc;
use std::time::UNIX_EPOCH;

use drover_plugin::Channel;
use drover_plugin::event::{
    Denial, Event, HostStats, Outcome, Play, Stats, Status, Task, TaskKind, Timed, Topic,
};
use drover_value::{Diagnostic, Origin, cbor};

use crate::bindings::wit::clock::Instant;
use crate::bindings::wit::events as wit;
use crate::os_string;

pub fn topic(topic: wit::Topic) -> Topic {
    macro_rules! same {
        ($($name:ident)*) => {
            match topic {
                $(wit::Topic::$name => Topic::$name,)*
            }
        };
    }
    same! {
        PlaybookStart PlayStart NoHostsMatched NoHostsRemaining TaskStart HostStart Output Retry AsyncPoll Diff
        ItemResult HostResult Included Notified Denial Log Warning Error Stats RunEnd Other
    }
}

pub fn timed(Timed { time, event }: &Timed) -> wit::TimedEvent {
    let time = time.duration_since(UNIX_EPOCH).unwrap_or_default();
    let time = Instant { seconds: time.as_secs().cast_signed(), nanoseconds: time.subsec_nanos() };
    wit::TimedEvent { time, event: convert(event) }
}

fn convert(event: &Event) -> wit::Event {
    match event {
        Event::PlaybookStart(path) => wit::Event::PlaybookStart(os_string::encode(path)),
        Event::PlayStart(started) => wit::Event::PlayStart(play(started)),
        Event::NoHostsMatched => wit::Event::NoHostsMatched,
        Event::NoHostsRemaining => wit::Event::NoHostsRemaining,
        Event::TaskStart { task: started, arguments, tags } => wit::Event::TaskStart(wit::TaskStart {
            task: task(started),
            arguments: cbor::encode(&arguments.clone().into()),
            tags: names(tags),
        }),
        Event::Output { host, task: running, pipe, text } => wit::Event::Output(wit::Output {
            host: host.to_string(),
            task: task(running),
            pipe: if *pipe == Channel::Stdout { wit::Pipe::Stdout } else { wit::Pipe::Stderr },
            text: text.clone(),
        }),
        Event::AsyncPoll { outcome: polled, job, finished } => wit::Event::AsyncPoll(wit::JobPoll {
            outcome: outcome(polled),
            job: job.clone(),
            finished: *finished,
        }),
        Event::HostStart { host, task: started } => {
            wit::Event::HostStart(wit::HostTask { host: host.to_string(), task: task(started) })
        }
        Event::Retry { outcome: attempt, retries_left } => {
            wit::Event::Retry(wit::Retry { outcome: outcome(attempt), retries_left: *retries_left })
        }
        Event::Diff { host, task: changing, diff } => wit::Event::Diff(wit::Difference {
            host: host.to_string(),
            task: task(changing),
            diff: cbor::encode(diff),
        }),
        Event::ItemResult(result) => wit::Event::ItemResult(outcome(result)),
        Event::HostResult(result) => wit::Event::HostResult(outcome(result)),
        Event::Included { task: including, source, hosts, label } => wit::Event::Included(wit::Inclusion {
            task: task(including),
            source: source.clone(),
            hosts: names(hosts),
            label: label.as_ref().map(cbor::encode),
        }),
        Event::Notified { host, handler } => {
            wit::Event::Notified(wit::Notification { host: host.to_string(), handler: handler.clone() })
        }
        Event::Log(message) => wit::Event::Log(message.clone()),
        Event::Warning(warning) => wit::Event::Warning(diagnostic(warning)),
        Event::Error(error) => wit::Event::Error(diagnostic(error)),
        Event::Denial(denied) => wit::Event::Denial(denial(denied)),
        Event::Stats(counted) => wit::Event::Stats(stats(counted)),
        Event::RunEnd(code) => wit::Event::RunEnd(*code),
        Event::Other { name, details } => {
            wit::Event::Other(wit::Extension { name: (*name).to_owned(), details: cbor::encode(details) })
        }
    }
}

fn play(play: &Play) -> wit::Play {
    wit::Play {
        id: play.id,
        name: play.name.clone(),
        patterns: play.patterns.clone(),
        strategy: play.strategy.to_owned(),
        check_mode: play.check_mode,
        hosts: names(&play.hosts),
        location: location(&play.origin),
    }
}

fn task(task: &Task) -> wit::Task {
    wit::Task {
        id: task.id,
        name: task.name.clone(),
        action: task.action.to_string(),
        written_action: task.written_action.to_string(),
        kind: match task.kind {
            TaskKind::Action => wit::TaskKind::Action,
            TaskKind::Inclusion => wit::TaskKind::Inclusion,
            TaskKind::Meta => wit::TaskKind::Meta,
        },
        handler: task.handler,
        role: task.role.as_deref().map(str::to_owned),
        loop_lookup: task.loop_lookup.as_deref().map(str::to_owned),
        check_mode: task.check_mode,
        location: location(&task.origin),
    }
}

fn outcome(outcome: &Outcome) -> wit::Outcome {
    wit::Outcome {
        host: outcome.host.to_string(),
        task: task(&outcome.task),
        status: match outcome.status {
            Status::Ok => wit::Status::Ok,
            Status::Changed => wit::Status::Changed,
            Status::Skipped => wit::Status::Skipped,
            Status::Failed => wit::Status::Failed,
            Status::Unreachable => wit::Status::Unreachable,
        },
        delegate: outcome.delegate.as_ref().map(|delegate| wit::Delegate {
            name: delegate.name.to_string(),
            address: delegate.address.as_deref().map(str::to_owned),
        }),
        label: outcome.label.as_ref().map(cbor::encode),
        result: cbor::encode(&outcome.result.clone().into()),
        looped: outcome.looped,
        verbose: outcome.verbose,
        ignored: outcome.ignored,
        error: outcome.error.as_ref().map(diagnostic),
    }
}

fn denial(denial: &Denial) -> wit::Denial {
    wit::Denial {
        host: denial.host.as_deref().map(str::to_owned),
        task: denial.task.as_deref().map(task),
        plugin: denial.plugin.to_string(),
        action: denial.action.to_owned(),
        subject: denial.subject.clone(),
    }
}

fn stats(stats: &Stats) -> wit::Stats {
    wit::Stats {
        hosts: stats.hosts.iter().map(|(host, counts)| host_stats(host, counts)).collect(),
        custom: cbor::encode(&stats.custom.clone().into()),
        custom_by_host: cbor::encode(&stats.custom_by_host.clone().into()),
    }
}

fn host_stats(host: &str, counts: &HostStats) -> wit::HostStats {
    let HostStats { ok, changed, unreachable, failed, skipped, rescued, ignored } = *counts;
    wit::HostStats { host: host.to_owned(), ok, changed, unreachable, failed, skipped, rescued, ignored }
}

fn diagnostic(diagnostic: &Diagnostic) -> wit::Diagnostic {
    wit::Diagnostic {
        message: diagnostic.message.clone(),
        location: diagnostic.origin.as_ref().map(location),
        report: diagnostic.to_string(),
    }
}

fn location(origin: &Origin) -> wit::Location {
    wit::Location { path: os_string::encode(&origin.source.path), line: origin.line, column: origin.column }
}

fn names(hosts: &[Arc<str>]) -> Vec<String> {
    hosts.iter().map(ToString::to_string).collect()
}
