//! Plugins of every kind that take the steps they are given, and swallow every error.

mod steps;

use drover_sdk::clock::Instant;
use drover_sdk::events::{Event, RunModes, Topic};
use drover_sdk::{Call, Callback, Map, Result, Value, map};

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: { "rogue" => filter(steps) },
    lookups: { "rogue" => lookup, "nosy" => nosy },
    modules: { "rogue" => module, "modest" => module, "presumptuous" => module },
    controllers: { "rogue_action" => module },
    callbacks: { "rogue" => Watcher },
}

fn filter(steps: Vec<Value>) -> Result<Vec<Value>> {
    Ok(steps.iter().map(steps::take).collect())
}

fn lookup(steps: Vec<Value>, (): ()) -> Result<Vec<Value>> {
    filter(steps)
}

fn nosy(_: Vec<Value>, options: Map) -> Result<Vec<Map>> {
    Ok(vec![options])
}

/// What a `result` step gives is laid over the result, and the other arguments are echoed.
fn module(mut arguments: Map, _: &Call) -> Result<Map> {
    let steps = arguments.remove("steps").unwrap_or_default().into_list()?;
    let mut result = map! { "arguments" => arguments };
    for (index, step) in steps.iter().enumerate() {
        match (steps::take(step), steps::word(step, 0).as_str()) {
            (Value::Map(entries), "result") => result.extend(entries),
            (outcome, _) => drop(result.insert(format!("step{index}"), outcome)),
        }
    }
    Ok(result)
}

struct Watcher {
    options: Map,
    seen: String,
}

impl Watcher {
    fn act(&self, moment: &str) {
        let steps = self.options.get(moment).and_then(Value::as_map).and_then(|option| option.get("steps"));
        for step in steps.and_then(Value::as_list).unwrap_or_default() {
            let outcome =
                if steps::word(step, 0) == "tell" { self.seen.as_str().into() } else { steps::take(step) };
            drover_sdk::display::line(&format!("callback: {outcome}"), None);
        }
    }
}

impl Callback for Watcher {
    type Options = Map;

    fn start(options: Map, _: RunModes) -> Result<Self> {
        let watcher = Self { options, seen: String::new() };
        watcher.act("at_start");
        Ok(watcher)
    }

    fn topics(&self) -> Vec<Topic> {
        use Topic::*;
        vec![
            PlaybookStart,
            PlayStart,
            TaskStart,
            HostStart,
            Output,
            Retry,
            Diff,
            ItemResult,
            HostResult,
            Included,
            Notified,
            Denial,
            Log,
            Warning,
            Error,
            Stats,
        ]
    }

    fn handle(&mut self, event: Event, _: Instant) -> Result<()> {
        self.seen += &format!("{event:?}");
        if matches!(event, Event::Stats(_)) {
            self.act("at_end");
        }
        Ok(())
    }
}
