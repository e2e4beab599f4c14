//! The `zypper` module.

mod command;
mod output;

use drover_files::{Tool, wildcard};
use drover_sdk::{Call, ModuleResult, Result, bail, map};
use serde::Deserialize;

use self::command::{Finished, Options, Zypper};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum State {
    #[serde(alias = "removed")]
    Absent,
    DistUpgrade,
    Latest,
    #[serde(alias = "installed")]
    Present,
}

#[derive(Deserialize)]
pub struct Arguments {
    name: Vec<String>,
    /// As text, because the result repeats it.
    state: String,
    update_cache: bool,
    #[serde(flatten)]
    options: Options,
}

/// One of the task's names, such as `-apple` or `pear>=2`.
struct Request<'a> {
    is_removal: bool,
    /// Without the sign.
    text: &'a str,
    name: &'a str,
}

impl<'a> Request<'a> {
    fn parse(given: &'a str) -> Self {
        let text = given.strip_prefix(['-', '~', '+']).unwrap_or(given);
        let name = text.split(['<', '>', '=']).next().unwrap_or_default().trim_end();
        Self { is_removal: given.starts_with(['-', '~']), text, name }
    }

    fn is_file(&self) -> bool {
        self.text.contains("://") || self.text.ends_with(".rpm")
    }

    fn has_version(&self) -> bool {
        !self.is_file() && self.text != self.name
    }
}

pub fn zypper(wanted: Arguments, call: &Call) -> Result<ModuleResult> {
    let state: State = drover_sdk::from_value(wanted.state.as_str().into())?;
    let names = Vec::from_iter(wanted.name.iter().map(String::as_str).filter(|name| !name.is_empty()));
    let requests = Vec::from_iter(names.iter().copied().map(Request::parse));
    let zypper = Zypper::find(&wanted.options, call)?;
    if wanted.update_cache && !call.check_mode {
        zypper.refresh()?;
    }
    let command = match (state, names == ["*"]) {
        (State::DistUpgrade, true) => Some(zypper.installing("dist-upgrade", false)?),
        (State::DistUpgrade, false) => bail!("Can not dist-upgrade specific packages."),
        (State::Latest, true) if wanted.options.kind == "patch" => Some(zypper.installing("patch", false)?),
        (State::Latest, true) => Some(zypper.installing("update", false)?),
        (State::Absent, _) => removal(&zypper, &requests)?,
        _ => installation(&zypper, requests, state)?,
    };
    let finished = command.map(|command| zypper.run(&command)).transpose()?;
    let result = ModuleResult::new().with("name", names).with("state", &wanted.state);
    Ok(report(result.with("update_cache", wanted.update_cache), finished, call))
}

fn installation(zypper: &Zypper, mut requests: Vec<Request>, state: State) -> Result<Option<Tool>> {
    // zypper would upgrade a package that is installed, unless a version holds it.
    if state == State::Present {
        let is_plain = |request: &Request| !request.is_file() && !request.has_version();
        let plain = requests.iter().filter(|request| is_plain(request));
        let installed = zypper.installed(&Vec::from_iter(plain.map(|request| request.name)))?;
        requests.retain(|request| {
            !is_plain(request) || installed.iter().any(|name| name == request.name) == request.is_removal
        });
    }
    if requests.is_empty() {
        return Ok(None);
    }
    requests.sort_by_key(|request| !request.is_file());
    let words = requests.iter().map(|request| match request.is_removal {
        true => format!("-{}", request.text),
        false if request.is_file() => request.text.to_owned(),
        false => format!("+{}", request.text),
    });
    let has_versions = requests.iter().any(Request::has_version);
    Ok(Some(zypper.installing("install", has_versions)?.with(["--"]).with(words)))
}

fn removal(zypper: &Zypper, requests: &[Request]) -> Result<Option<Tool>> {
    if requests.iter().any(|request| request.is_file()) {
        bail!("Can not remove via URL.");
    }
    if zypper.options.kind == "patch" {
        bail!("Can not remove patches.");
    }
    let installed = zypper.installed(&Vec::from_iter(requests.iter().map(|request| request.name)))?;
    let is_installed =
        |request: &&Request| installed.iter().any(|name| wildcard::matches(request.name, name));
    let targets = Vec::from_iter(requests.iter().filter(is_installed).map(|request| request.text));
    if targets.is_empty() {
        return Ok(None);
    }
    Ok(Some(zypper.removing()?.with(targets)))
}

fn report(mut result: ModuleResult, finished: Option<Finished>, call: &Call) -> ModuleResult {
    let Finished { ran, output, needs_reboot } = finished.unwrap_or_default();
    if call.diff_mode {
        result.insert("diff", map! { "prepared" => output.describe() });
    }
    if !ran.words.is_empty() {
        result.insert("cmd", ran.words);
    }
    if !output.changes.is_empty() {
        result = result.changed(true).with("stdout", ran.stdout).with("stderr", ran.stderr);
    }
    result.with("rc", ran.status).with("reboot_required", needs_reboot)
}
