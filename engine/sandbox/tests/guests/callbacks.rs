use std::sync::Arc;

use drover_plugin::event::{Event, Outcome, Play, Stats, Status, Task, TaskKind, Timed};
use drover_plugin::{Callback, Kind, Modes, Sandbox};
use drover_value::{Map, Origin};

use crate::engine::{RUNTIME, Transcript, brief, plugin};

fn start(console: Arc<Transcript>) -> Box<dyn Callback> {
    let options = Map::new().with("label", "seen");
    RUNTIME
        .callback(
            &plugin(Kind::Callback, "tally"),
            options,
            Modes::default(),
            console,
            Transcript::new().permit(),
        )
        .unwrap()
}

fn timed<const N: usize>(events: [Event; N]) -> [Arc<Timed>; N] {
    events.map(|event| Arc::new(Timed { time: std::time::UNIX_EPOCH, event }))
}

fn result() -> Event {
    let task = Task {
        id: 1,
        name: "ping".into(),
        action: "ansible.builtin.ping".into(),
        written_action: "ping".into(),
        loop_lookup: None,
        kind: TaskKind::Action,
        handler: false,
        role: None,
        check_mode: false,
        origin: Origin::labelled("test"),
    };
    Event::HostResult(Outcome {
        host: "web".into(),
        task: task.into(),
        status: Status::Ok,
        delegate: None,
        label: None,
        result: Map::new().with("ping", "pong"),
        looped: false,
        verbose: false,
        ignored: false,
        error: None,
    })
}

#[test]
fn one_instance_sees_the_whole_run() {
    let console = Transcript::new();
    let mut tally = start(console.clone());
    tally.handle(&timed([result(), result()])).unwrap();
    tally.handle(&timed([result(), Event::Stats(Stats::default())])).unwrap();
    assert_eq!(console.text(), "seen: 3\n<flush>");
}

#[test]
fn a_crashed_callback_shows_what_it_wrote_and_is_not_entered_again() {
    let console = Transcript::new();
    let mut tally = start(console.clone());
    let origin = Origin::labelled("test");
    let play = Play {
        id: 1,
        name: "panic".into(),
        patterns: vec![],
        strategy: "linear",
        check_mode: false,
        hosts: vec![],
        origin,
    };
    let crash = brief(
        &tally.handle(&timed([Event::Stats(Stats::default()), Event::PlayStart(play)])).unwrap_err().message,
    );
    assert!(crash.starts_with("the callback 'tally' crashed: ") && crash.ends_with("on purpose"), "{crash}");
    assert_eq!(console.text(), "seen: 0\n<flush>");
    assert_eq!(
        brief(&tally.handle(&timed([result()])).unwrap_err().message),
        "the callback 'tally' has stopped"
    );
}
