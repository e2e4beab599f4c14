//! One plugin of each kind, as `docs/writing-plugins.md` explains them.

use drover_sdk::clock::Instant;
use drover_sdk::events::{Event, RunModes, Status, Topic};
use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, Callback, Context, Map, ModuleResult, Result, display, map, project, target};
use serde::Deserialize;

drover_sdk::export! {
    manifest: "examples/motd/plugin.toml",
    filters: { "banner" => banner(text, border = "*") },
    tests: { "fits" => fits(text, width = 80) },
    lookups: { "first_line" => first_line },
    modules: { "motd" => motd },
    controllers: { "motd_from_file" => motd_from_file },
    callbacks: { "count_changes" => CountChanges },
}

fn banner(text: String, border: String) -> Result<String> {
    let rule = border.repeat(text.chars().count() + 4);
    Ok(format!("{rule}\n{border} {text} {border}\n{rule}\n"))
}

fn fits(text: String, width: usize) -> Result<bool> {
    Ok(text.lines().all(|line| line.chars().count() <= width))
}

fn read(name: &str) -> Result<String> {
    let path = project::find_file("files", name).ok().with_context(|| format!("can't find {name}"))?;
    Ok(String::from_utf8(project::read_file(&path)?)?)
}

fn first_line(names: Vec<String>, _options: ()) -> Result<Vec<String>> {
    names.iter().map(|name| Ok(read(name)?.lines().next().unwrap_or_default().to_owned())).collect()
}

#[derive(Deserialize)]
struct Motd {
    path: String,
    text: String,
}

fn motd(Motd { path, text }: Motd, call: &Call) -> Result<ModuleResult> {
    let before = match fs::find(&path, Links::Follow)? {
        Some(_) => String::from_utf8(fs::read(&path)?)?,
        None => String::new(),
    };
    let changed = before != text;
    if changed && !call.check_mode {
        fs::write(&path, text.as_bytes(), 0o644)?;
    }
    let result = ModuleResult::new().changed(changed).with("path", path);
    Ok(if call.diff_mode { result.diff(before, text) } else { result })
}

fn motd_from_file(arguments: Map, _call: &Call) -> Result<ModuleResult> {
    let text = read(&arguments.get("src").context("no src")?.to_string())?;
    target::run_module("motd", &map! { "path" => arguments.get("path"), "text" => text }, &[])
}

struct CountChanges(usize);

impl Callback for CountChanges {
    type Options = ();

    fn start(_options: (), _modes: RunModes) -> Result<Self> {
        Ok(Self(0))
    }

    fn topics(&self) -> Vec<Topic> {
        vec![Topic::HostResult, Topic::Stats]
    }

    fn handle(&mut self, event: Event, _: Instant) -> Result<()> {
        match event {
            Event::HostResult(outcome) if outcome.status == Status::Changed => self.0 += 1,
            Event::Stats(_) => display::line(&format!("{} changes", self.0), None),
            _ => {}
        }
        Ok(())
    }
}
