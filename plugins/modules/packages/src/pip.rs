mod environment;
mod requirement;

use drover_files::{Ran, path, program};
use drover_sdk::process::Command;
use drover_sdk::{Call, Error, Map, ModuleResult, Result, bail, target, vars};
use serde::Deserialize;

use self::environment::Environment;
use self::requirement::Requirement;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Absent,
    ForceReinstall,
    Latest,
    Present,
}

impl State {
    fn name(self) -> &'static str {
        match self {
            Self::Absent => "absent",
            Self::ForceReinstall => "forcereinstall",
            Self::Latest => "latest",
            Self::Present => "present",
        }
    }

    fn words(self) -> &'static [&'static str] {
        match self {
            Self::Absent => &["uninstall", "-y"],
            Self::ForceReinstall => &["install", "-U", "--force-reinstall"],
            Self::Latest => &["install", "-U"],
            Self::Present => &["install"],
        }
    }
}

#[derive(Deserialize)]
pub struct Pip {
    name: Option<Vec<String>>,
    version: Option<String>,
    requirements: Option<String>,
    state: State,
    editable: bool,
    extra_args: Option<String>,
    #[serde(flatten)]
    environment: Environment,
}

/// The controller half. Only it can see which Python the inventory names.
pub fn with_interpreter(mut arguments: Map, _: &Call) -> Result<ModuleResult> {
    let stated = vars::get("ansible_python_interpreter").map(|name| name.into_text()).transpose()?;
    arguments.extend(
        stated
            .filter(|name| !name.is_empty() && !name.starts_with("auto"))
            .map(|name| ("_interpreter", name)),
    );
    target::finish_with("pip", &arguments, &[])
}

pub fn pip(wanted: Pip, call: &Call) -> Result<ModuleResult> {
    let environment = &wanted.environment;
    let packages = wanted.packages()?;
    let extra = wanted.extra_args.as_deref().map(program::split).transpose()?.unwrap_or_default();
    let file = wanted.requirements.as_deref().filter(|file| !file.is_empty());
    let mut creation = None;
    if let Some(folder) = environment.missing_virtualenv()? {
        if call.check_mode {
            return Ok(ModuleResult::new().changed(true));
        }
        creation = Some(environment.create(&folder)?);
    }
    let pip = environment.pip()?;
    if packages.is_empty() && file.is_none() {
        let warning = "No valid name or requirements file found.";
        return Ok(ModuleResult::new().changed(creation.is_some()).warning(warning));
    }
    if call.check_mode {
        let is_unknowable = !extra.is_empty() || file.is_some() || wanted.state == State::Latest;
        return if is_unknowable {
            Ok(ModuleResult::new().changed(true))
        } else {
            predict(&wanted, &pip, &packages)
        };
    }
    let mut words =
        Vec::from_iter(pip.iter().cloned().chain(wanted.state.words().iter().map(ToString::to_string)));
    words.extend(
        extra.into_iter().filter(|word| !wanted.editable || word != "-e").map(|word| path::expand(&word)),
    );
    for package in &packages {
        words.extend((wanted.editable && wanted.state != State::Absent).then(|| "-e".to_owned()));
        words.push(path::expand(&package.to_string()));
    }
    words.extend(file.into_iter().flat_map(|file| ["-r".to_owned(), path::expand(file)]));
    // pip says that it installed these even when they were there already.
    let is_opaque = file.is_some() || packages.iter().any(Requirement::is_in_version_control);
    let before = is_opaque.then(|| list(environment, &pip)).transpose()?;
    let ran = environment.tool(&words)?.configure(Command::live).run()?;
    let changed = match (&before, wanted.state) {
        _ if !ran.succeeded() => return Err(failure(&words, &ran)),
        (_, State::Absent) => ran.stdout.contains("Successfully uninstalled"),
        (Some(before), _) => before.stdout != list(environment, &pip)?.stdout,
        (None, _) => ran.stdout.contains("Successfully installed"),
    };
    let result = ModuleResult::new().changed(changed || creation.is_some()).with("cmd", words);
    let creation = creation.unwrap_or_default();
    Ok(wanted
        .echo(result)?
        .with("stdout", creation.stdout + &ran.stdout)
        .with("stderr", creation.stderr + &ran.stderr))
}

impl Pip {
    fn packages(&self) -> Result<Vec<Requirement>> {
        if self.state == State::Latest && self.version.is_some() {
            bail!("version is incompatible with state=latest");
        }
        let mut packages = requirement::parse_all(self.name.as_deref().unwrap_or_default());
        match (packages.as_mut_slice(), self.version.as_deref()) {
            (_, None) | ([], _) => {}
            ([package], Some(version)) => package.set_version(version)?,
            _ => bail!(
                "'version' argument is ambiguous when installing multiple package distributions. \
                 Please specify version restrictions next to each package in 'name' argument."
            ),
        }
        Ok(packages)
    }

    fn echo(&self, result: ModuleResult) -> Result<ModuleResult> {
        Ok(result
            .with("name", self.name.clone())
            .with("version", self.version.clone())
            .with("state", self.state.name())
            .with("requirements", self.requirements.clone())
            .with("virtualenv", self.environment.virtualenv()?))
    }
}

/// Check mode, which goes by the installed versions alone.
fn predict(wanted: &Pip, pip: &[String], packages: &[Requirement]) -> Result<ModuleResult> {
    let listing = list(&wanted.environment, pip)?;
    let is_installed = |package: &Requirement| {
        let mut installed = listing.stdout.lines().filter_map(|line| line.split_once("=="));
        installed.any(|(name, version)| package.is_met_by(name, version))
    };
    let changed = match wanted.state {
        State::Absent => packages.iter().any(is_installed),
        State::Present => !packages.iter().all(is_installed),
        State::ForceReinstall | State::Latest => false,
    };
    let result = ModuleResult::new().changed(changed).with("cmd", listing.words.join(" "));
    Ok(result.with("stdout", listing.stdout).with("stderr", listing.stderr))
}

fn list(environment: &Environment, pip: &[String]) -> Result<Ran> {
    let words = [pip, &["list".to_owned(), "--format=freeze".to_owned()]].concat();
    let ran = environment.tool(&words)?.run()?;
    if ran.succeeded() { Ok(Ran { words, ..ran }) } else { Err(failure(&words, &ran)) }
}

fn failure(words: &[String], ran: &Ran) -> Error {
    let parts = [("stdout: ", &ran.stdout), ("\n:stderr: ", &ran.stderr)];
    let parts =
        parts.into_iter().filter(|(_, text)| !text.is_empty()).flat_map(|(label, text)| [label, text]);
    Error::new(String::from_iter(parts)).with("cmd", words.to_vec())
}
