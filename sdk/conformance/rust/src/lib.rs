//! The conformance suite's plugins, on the Rust SDK. The manifest says what each does.

#[macro_use]
extern crate drover_sdk;

use drover_sdk::clock::Instant;
use drover_sdk::events::{Event, RunModes, TaskStart, Topic};
use drover_sdk::fs::{self, Links};
use drover_sdk::process::Command;
use drover_sdk::project::{self, RenderOptions};
use drover_sdk::{Call, Callback, Context, Error, Map, ModuleResult, Result, Value};
use drover_sdk::{display, env, http, log, system, target, vars};
use serde::Deserialize;

export! {
    manifest: "plugin.toml",
    filters: {
        "echo" => echo(value),
        "kind_of" => kind_of(value),
        "literals" => literals(ignored),
        "bound" => bound(first, second, third = "three"),
        "keys_of" => keys_of(mapping),
        "loud_entry" => loud_entry(mapping, key),
        "refuse" => refuse(message, hint),
        "crash" => crash(ignored),
        "say" => say(text),
    },
    tests: { "even_length" => even_length(list) },
    lookups: { "mirror" => mirror, "reach" => reach },
    modules: { "put" => put, "report" => report, "give_up" => give_up, "trespass" => trespass },
    controllers: { "relay" => relay },
    callbacks: { "narrate" => Narrator },
}

fn echo(value: Value) -> Result<Value> {
    Ok(value)
}

fn kind_of(value: Value) -> Result<&'static str> {
    Ok(match value {
        Value::Null => "null",
        Value::Bool(_) => "bool",
        Value::Int(_) => "int",
        Value::Float(_) => "float",
        Value::Str(_) => "str",
        Value::Bytes(_) => "bytes",
        Value::Timestamp(_) => "time",
        Value::List(_) => "list",
        Value::Map(_) => "map",
        other => return Err(other.unexpected("plain data")),
    })
}

fn literals(_: Value) -> Result<Map> {
    Ok(map! {
        "nothing" => Value::Null,
        "flag" => true,
        "integer" => -3,
        "float" => 1.5,
        "text" => "é",
        "list" => vec![Value::from(1), "a".into()],
        "map" => map! { "key" => "value" },
    })
}

fn bound(first: Value, second: Value, third: Value) -> Result<[Value; 3]> {
    Ok([first, second, third])
}

fn keys_of(mapping: Value) -> Result<Vec<Value>> {
    mapping.into_items()
}

fn loud_entry(mapping: Value, key: String) -> Result<String> {
    let entry = match mapping {
        Value::Lazy(lazy) => lazy.get(key),
        other => other.into_map()?.remove(&key),
    };
    Ok(entry.context("no such key")?.into_text()?.to_uppercase())
}

fn refuse(message: String, hint: String) -> Result<()> {
    Err(Error::new(message).hint(hint))
}

fn crash(_: Value) -> Result<()> {
    panic!("on purpose")
}

fn say(text: String) -> Result<String> {
    println!("{text}");
    log::warning("careful");
    Ok(text)
}

fn even_length(list: Vec<Value>) -> Result<bool> {
    Ok(list.len().is_multiple_of(2))
}

fn mirror(terms: Vec<Value>, options: Map) -> Result<Vec<Value>> {
    Ok([terms, vec![options.into()]].concat())
}

fn reach((action, subject): (String, String), _: ()) -> Result<Vec<Value>> {
    let text = |bytes| String::from_utf8(bytes).map(Value::from);
    Ok(vec![match action.as_str() {
        "read" => text(fs::read(&subject)?)?,
        "try_read" => match fs::read(&subject) {
            Ok(bytes) => text(bytes)?,
            Err(error) => if error.is_not_found() { "missing" } else { "other" }.into(),
        },
        "list" => {
            let mut names = Vec::from_iter(fs::list_directory(&subject)?.into_iter().map(|entry| entry.name));
            names.sort();
            names.into()
        }
        "env" => env::get(&subject).into(),
        "variable" => vars::get(&subject).into(),
        "render" => {
            let path = project::find_file("templates", &subject).ok().context("no such template")?;
            project::render_file(&path, RenderOptions::default())?
        }
        "run" => {
            let output = Command::new(subject).arguments(["a b", "c"]).run()?;
            vec![output.status.into(), text(output.stdout)?].into()
        }
        "post" => {
            let response =
                http::Request::new("POST", subject).header("x-probe", "yes").body("ping").send()?;
            vec![response.status.into(), text(response.body.clone())?, response.header("x-reply").into()]
                .into()
        }
        "native_read" => std::fs::read_to_string(subject)?.into(),
        "native_write" => std::fs::write(subject, "x").map(|()| Value::Null)?,
        _ => bail!("there is no action '{action}'"),
    }])
}

#[derive(Deserialize)]
struct File {
    path: String,
    #[serde(default)]
    content: String,
}

fn put(File { path, content }: File, call: &Call) -> Result<ModuleResult> {
    let before = fs::find(&path, Links::Follow)?.map(|_| fs::read(&path)).transpose()?;
    let changed = before.as_deref() != Some(content.as_bytes());
    if changed && !call.check_mode {
        fs::replace(&path, content.as_bytes(), 0o600)?;
    }
    let mode = fs::find(&path, Links::Follow)?.map(|found| found.mode);
    let before = String::from_utf8(before.unwrap_or_default())?;
    Ok(ModuleResult::new().changed(changed).with("mode", mode).diff(before, content))
}

fn report(arguments: Map, call: &Call) -> Result<ModuleResult> {
    let user = system::user_by_id(0)?.map(|user| user.name);
    Ok(ModuleResult::new().with("arguments", arguments).with("diff_mode", call.diff_mode).with("user", user))
}

fn give_up(_: (), _: &Call) -> Result<ModuleResult> {
    Err(error!("it gave up").with("rc", 3))
}

fn trespass(File { path, .. }: File, _: &Call) -> Result<ModuleResult> {
    Ok(ModuleResult::new().changed(fs::write(&path, b"x", 0o600).is_ok()))
}

fn relay(File { path, content }: File, _: &Call) -> Result<ModuleResult> {
    target::run_module("put", &map! { "path" => path, "content" => content.to_uppercase() }, &[])
}

#[derive(Deserialize)]
struct Narrator {
    prefix: String,
    #[serde(skip)]
    results: usize,
}

impl Callback for Narrator {
    type Options = Self;

    fn start(narrator: Self, _: RunModes) -> Result<Self> {
        Ok(narrator)
    }

    fn topics(&self) -> Vec<Topic> {
        use Topic::*;
        vec![PlayStart, TaskStart, Output, ItemResult, HostResult, Denial, Stats, RunEnd]
    }

    fn handle(&mut self, event: Event, time: Instant) -> Result<()> {
        const END_OF_2020: i64 = 1_609_459_200;
        let say = |line: String| display::line(&format!("{} {line}", self.prefix), None);
        match event {
            Event::PlayStart(play) => say(format!("play {} on {}", play.name, play.hosts.join(","))),
            Event::TaskStart(TaskStart { task, arguments, .. }) => {
                say(format!("task {} with {} arguments", task.name, arguments.len()));
            }
            Event::Output(output) => say(format!("output {}", output.text.trim_end())),
            Event::ItemResult(outcome) => say(format!("item {}", outcome.label.unwrap_or_default())),
            Event::HostResult(outcome) => {
                self.results += 1;
                let status = format!("{:?}", outcome.status).replace("Status::", "").to_lowercase();
                let message = outcome.result.get("msg").map_or("-".to_owned(), Value::to_string);
                say(format!("{status} {} {} {message}", outcome.host, outcome.task.action));
                if message == "trip" {
                    bail!("it tripped");
                }
            }
            Event::Denial(denial) => say(format!("denied {} {}", denial.plugin, denial.action)),
            Event::Stats(stats) => {
                say(format!("saw {} results, ok={}", self.results, stats.hosts[0].ok));
                if time.seconds > END_OF_2020 {
                    say("time is sane".to_owned());
                }
            }
            Event::RunEnd(code) => say(format!("exit {code}")),
            other => bail!("it didn't subscribe to {other:?}"),
        }
        Ok(())
    }
}
