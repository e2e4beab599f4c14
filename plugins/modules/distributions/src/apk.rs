//! The `apk` module.

use drover_files::{Ran, Tool};
use drover_sdk::{Call, Context, ModuleResult, Result, Value, bail, fs};
use serde::Deserialize;

use crate::{chosen, refuse_options};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    #[serde(alias = "removed")]
    Absent,
    Latest,
    #[serde(alias = "installed")]
    Present,
}

#[derive(Deserialize)]
pub struct Arguments {
    name: Option<Vec<String>>,
    state: State,
    available: bool,
    no_cache: bool,
    #[serde(default)]
    repository: Vec<String>,
    update_cache: bool,
    upgrade: bool,
    world: String,
}

struct Apk {
    tool: Tool,
    check_mode: bool,
}

pub fn apk(wanted: Arguments, call: &Call) -> Result<ModuleResult> {
    let names = wanted.name.as_deref().unwrap_or_default();
    if names.iter().any(|name| name.trim().is_empty()) {
        bail!("Package name(s) cannot be empty or whitespace-only");
    }
    // Ansible joins the names into a command line, so playbooks have several in one string.
    let names = Vec::from_iter(names.iter().flat_map(|name| name.split_whitespace()).map(String::from));
    refuse_options(&names)?;
    let apk = Apk::find(&wanted, call)?;
    if wanted.update_cache {
        let updated = apk.update()?;
        if names.is_empty() && !wanted.upgrade {
            return Ok(updated);
        }
    }
    match wanted.state {
        _ if wanted.upgrade => apk.upgrade(wanted.available),
        _ if wanted.name.is_none() => bail!("one of the following is required: name, update_cache, upgrade"),
        State::Absent => apk.remove(&names),
        state => apk.install(&names, state, &wanted.world),
    }
}

impl Apk {
    fn find(wanted: &Arguments, call: &Call) -> Result<Self> {
        let mut tool = Tool::require("apk")?.with(chosen([(wanted.no_cache, "--no-cache")]));
        for repository in &wanted.repository {
            tool = tool.with(["--repository", repository, "--repositories-file", "/dev/null"]);
        }
        Ok(Self { tool, check_mode: call.check_mode })
    }

    /// As in Ansible this runs in check mode too, since a simulation never fetches the indexes.
    fn update(&self) -> Result<ModuleResult> {
        let ran = self.tool.with(["update"]).run()?;
        if !ran.succeeded() {
            return Err(ran.failure("could not update package db"));
        }
        let result = ModuleResult::new().changed(true).message("updated repository indexes");
        Ok(result.with("stdout", ran.stdout).with("stderr", ran.stderr))
    }

    fn upgrade(&self, available: bool) -> Result<ModuleResult> {
        let ran = self.commit("upgrade").with(chosen([(available, "--available")])).run()?;
        Ok(match (ran.succeeded(), changed_packages(&ran).is_empty()) {
            (false, _) => report(&ran).failed("failed to upgrade packages"),
            (true, true) => report(&ran).message("packages already upgraded"),
            (true, false) => report(&ran).changed(true).message("upgraded packages"),
        })
    }

    fn install(&self, names: &[String], state: State, world: &str) -> Result<ModuleResult> {
        let world = fs::read(world).with_context(|| format!("Cannot read world file {world}"))?;
        let world = String::from_utf8_lossy(&world);
        let (mut missing, mut outdated) = (Vec::new(), Vec::new());
        for name in names {
            let is_in_world = world.split_whitespace().any(|constraint| is_about(constraint, name));
            if !is_in_world {
                missing.push(name.clone());
            }
            if state == State::Latest && is_in_world {
                outdated.extend(self.outdated(name)?);
            }
        }
        let targets = [missing.as_slice(), &outdated].concat();
        if targets.is_empty() {
            return Ok(ModuleResult::new().message("package(s) already installed"));
        }
        // A package that is installed only as a dependency isn't in the world, and may be outdated too.
        let upgrades = !outdated.is_empty() || (state == State::Latest && self.any_outdated(&missing)?);
        let ran = self.commit("add").with(chosen([(upgrades, "--upgrade")])).with(&targets).run()?;
        let targets = Value::from(targets);
        if !ran.succeeded() {
            return Ok(report(&ran).failed(format!("failed to install {targets}")));
        }
        Ok(report(&ran).changed(true).message(format!("installed {targets} package(s)")))
    }

    fn remove(&self, names: &[String]) -> Result<ModuleResult> {
        let targets = self.installed_among(names)?;
        if targets.is_empty() {
            return Ok(ModuleResult::new().message("package(s) already removed"));
        }
        let ran = self.commit("del").with(["--purge"]).with(&targets).run()?;
        // apk succeeds even where it keeps a package because another needs it.
        let some_remain = if self.check_mode {
            ran.stdout.contains("not removed due to")
        } else {
            !self.installed_among(&targets)?.is_empty()
        };
        let targets = Value::from(targets);
        if !ran.succeeded() || some_remain {
            return Ok(report(&ran).failed(format!("failed to remove {targets} package(s)")));
        }
        Ok(report(&ran).changed(true).message(format!("removed {targets} package(s)")))
    }

    fn commit(&self, command: &str) -> Tool {
        self.tool.with([command]).with(chosen([(self.check_mode, "--simulate")]))
    }

    fn installed_among(&self, names: &[String]) -> Result<Vec<String>> {
        let mut installed = Vec::new();
        for name in names {
            if self.tool.with(["info", "-e", name]).run()?.succeeded() {
                installed.push(name.clone());
            }
        }
        Ok(installed)
    }

    /// The package if it has a newer version, or for a virtual one those of its members that have.
    fn outdated(&self, name: &str) -> Result<Vec<String>> {
        let description = self.tool.with(["-v", "info", "--description", name]).run()?.stdout;
        let mut candidates = vec![name.to_owned()];
        if description.contains("virtual meta package") {
            let listing = self.tool.with(["info", "--depends", name]).read()?;
            let members = listing.lines().filter(|line| !line.is_empty() && !line.ends_with(':'));
            candidates = members.map(String::from).collect();
        }
        let mut outdated = Vec::new();
        for candidate in candidates {
            if self.any_outdated(std::slice::from_ref(&candidate))? {
                outdated.push(candidate);
            }
        }
        Ok(outdated)
    }

    fn any_outdated(&self, names: &[String]) -> Result<bool> {
        let names = names.iter().map(|name| name.split('@').next().unwrap_or_default());
        Ok(self.tool.with(["version"]).with(names).run()?.stdout.contains("< "))
    }
}

/// Whether a constraint of the world is that name, perhaps with a tag or a version.
fn is_about(constraint: &str, name: &str) -> bool {
    constraint
        .strip_prefix(name)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['@', '=', '<', '>', '~']))
}

/// From lines such as `( 1/12) Installing musl (1.2.5-r0)`.
fn changed_packages(ran: &Ran) -> Vec<&str> {
    let steps = ran.stdout.lines().filter_map(|line| line.strip_prefix('(')?.split_once(") "));
    steps.filter_map(|(_, step)| step.split(" (").next()?.split(' ').next_back()).collect()
}

fn report(ran: &Ran) -> ModuleResult {
    ModuleResult::new()
        .with("stdout", &ran.stdout)
        .with("stderr", &ran.stderr)
        .with("packages", changed_packages(ran))
}
