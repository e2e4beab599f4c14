//! Plugins of every kind, good and bad. `plugin.toml` says what each does.

mod journal;

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};

use drover_sdk::clock::Instant;
use drover_sdk::events::{Event, RunModes, Topic};
use drover_sdk::process::Command;
use drover_sdk::target::Attachment;
use drover_sdk::{Call, Callback, Context, Map, ModuleResult, Result, Value};
use drover_sdk::{attachments, display, env, error, fs, http, log, map, project, target, vars};

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "echo" => echo(value),
        "count_calls" => count_calls(value),
        "entry" => entry(mapping, key),
        "misbehave" => misbehave(how),
    },
    tests: { "shouting" => shouting(text) },
    lookups: { "variable" => variable, "rendered" => rendered, "calls" => calls },
    modules: { "note" => note, "misbehave" => misbehave_on_target, "get" => get },
    controllers: { "note" => send_note },
    callbacks: { "tally" => Tally, "journal" => journal::Journal, "mute" => Mute, "intruder" => Tally },
}

fn echo(value: Value) -> Result<Value> {
    Ok(value)
}

fn count_calls(_: Value) -> Result<usize> {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    Ok(CALLS.fetch_add(1, Ordering::Relaxed) + 1)
}

fn entry(mapping: Value, key: String) -> Result<Value> {
    match mapping {
        Value::Lazy(mapping) => mapping.get(key).context("no such entry")?.defined(),
        other => Err(other.unexpected("a lazy mapping")),
    }
}

fn misbehave(how: String) -> Result<Value> {
    match how.as_str() {
        "panic" => panic!("on purpose"),
        "abort" => std::process::abort(),
        "recurse" => Ok(recurse(0).into()),
        "hog" => Ok((0..3)
            .map(|_| black_box(Vec::<u8>::with_capacity(1 << 30)).leak().len())
            .sum::<usize>()
            .into()),
        "env" => Ok(env::get("HOME").into()),
        "vars" => Ok(vars::names().into()),
        "scratch" => Ok(fs::scratch_directory()?.into()),
        "marker" => Ok(map! { "inner" => Value::undefined("made up") }.into()),
        _ => Err(error!("can't {how}").hint("ask for something else")),
    }
}

fn recurse(depth: usize) -> usize {
    if black_box(true) { black_box(recurse(depth + 1)) } else { depth }
}

fn shouting(text: String) -> Result<bool> {
    Ok(text == text.to_uppercase())
}

fn variable(names: Vec<String>, (): ()) -> Result<Vec<Value>> {
    names.iter().map(|name| vars::get(name).context("no such variable")?.defined()).collect()
}

fn rendered(names: Vec<String>, (): ()) -> Result<Vec<Value>> {
    let render = |name: &String| {
        let path = project::find_file("templates", name).ok().context("no such template")?;
        project::render_file(&path, Default::default())
    };
    names.iter().map(render).collect()
}

fn calls(_: Vec<Value>, (): ()) -> Result<Vec<usize>> {
    Ok(vec![count_calls(Value::Null)?])
}

fn text(arguments: &Map, name: &str) -> String {
    arguments.get(name).map(Value::to_string).unwrap_or_default()
}

fn send_note(arguments: Map, _: &Call) -> Result<ModuleResult> {
    let attachment = Attachment::bytes("text", text(&arguments, "text"));
    let result = target::run_module("note", &map! { "path" => arguments.get("path") }, &[attachment])?;
    Ok(result.with("sent", arguments.get("text")))
}

fn note(arguments: Map, _: &Call) -> Result<ModuleResult> {
    let path = text(&arguments, "path");
    let shouted =
        Command::new("tr").arguments(["a-z", "A-Z"]).stdin(attachments::open("text")?.read_all()?).run()?;
    fs::write(&path, &shouted.stdout, 0o600)?;
    log::info(&format!("wrote {path}"));
    Ok(ModuleResult::new().changed(true).with("calls", count_calls(Value::Null)?))
}

fn misbehave_on_target(arguments: Map, _: &Call) -> Result<Value> {
    misbehave(text(&arguments, "how"))
}

fn get(arguments: Map, _: &Call) -> Result<ModuleResult> {
    let response = http::Request::new("GET", text(&arguments, "url")).send()?;
    Ok(ModuleResult::new().with("status", response.status))
}

struct Mute;

impl Callback for Mute {
    type Options = ();

    fn start((): (), _: RunModes) -> Result<Self> {
        Ok(Self)
    }

    fn topics(&self) -> Vec<Topic> {
        Vec::new()
    }

    fn handle(&mut self, event: Event, _: Instant) -> Result<()> {
        Err(error!("it didn't subscribe to {event:?}"))
    }
}

struct Tally {
    label: String,
    results: usize,
}

impl Callback for Tally {
    type Options = Map;

    fn start(options: Map, _: RunModes) -> Result<Self> {
        Ok(Self { label: text(&options, "label"), results: 0 })
    }

    fn topics(&self) -> Vec<Topic> {
        vec![Topic::PlayStart, Topic::HostResult, Topic::Stats]
    }

    fn handle(&mut self, event: Event, _: Instant) -> Result<()> {
        match event {
            Event::PlayStart(play) => assert!(play.name != "panic", "on purpose"),
            Event::HostResult(_) => self.results += 1,
            Event::Stats(_) => display::line(&format!("{}: {}", self.label, self.results), None),
            _ => {}
        }
        Ok(())
    }
}
