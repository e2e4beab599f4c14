//! Runs `apt-get`, which under check mode only says what it would do.

use drover_files::{Ran, Tool};
use drover_sdk::fs::{self, Links};
use drover_sdk::process::Command;
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Call, Map, ModuleResult, Result};

use super::{Apt, State};
use crate::dpkg;

const POLICY: &str = "/usr/sbin/policy-rc.d";
const NOTHING_DONE: &str = "\n0 upgraded, 0 newly installed, 0 to remove";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Autoclean,
    Autoremove,
    BuildDep,
    DistUpgrade,
    Install,
    Remove,
    Upgrade,
}

impl Action {
    fn words(self) -> &'static [&'static str] {
        match self {
            Self::Autoclean => &["autoclean"],
            Self::Autoremove => &["autoremove"],
            Self::BuildDep => &["build-dep"],
            Self::DistUpgrade => &["dist-upgrade"],
            Self::Install => &["install"],
            Self::Remove => &["remove"],
            Self::Upgrade => &["upgrade", "--with-new-pkgs"],
        }
    }

    fn changed(self, output: &str) -> bool {
        match self {
            Self::Autoclean => output.contains("\nDel "),
            _ => !output.contains(NOTHING_DONE) || output.contains(" not fully installed or removed"),
        }
    }
}

pub struct AptGet<'a> {
    pub wanted: &'a Apt,
    pub call: &'a Call,
}

impl AptGet<'_> {
    pub fn clean(&self) -> Result<ModuleResult> {
        let mut ran = Ran::default();
        if !self.call.check_mode {
            ran = dpkg::run_when_unlocked(&dpkg::tool("apt-get")?.with(["clean"]), self.wanted.lock_timeout)?;
        }
        if !ran.succeeded() {
            return Err(ran.failure(format!("apt-get clean failed: {}", ran.stderr)));
        }
        Ok(with_output(&ran).changed(true).with("diff", self.diff(&ran)).message(ran.stdout))
    }

    pub fn upgrade(&self, action: Action) -> Result<ModuleResult> {
        let ran = self.run(action, &[])?;
        let mut result = self.describe(action, &ran);
        if !result.is_changed() {
            result.remove("diff");
        }
        Ok(if ran.succeeded() { result.message(ran.stdout) } else { result })
    }

    pub fn report(&self, action: Action, packages: &[String]) -> Result<ModuleResult> {
        Ok(self.describe(action, &self.run(action, packages)?))
    }

    pub fn run(&self, action: Action, packages: &[String]) -> Result<Ran> {
        let tool = dpkg::tool("apt-get")?.with(self.flags(action)).with(self.settings());
        self.run_under_policy(tool.with(action.words()).with(["--"]).with(packages))
    }

    pub fn describe(&self, action: Action, ran: &Ran) -> ModuleResult {
        if !ran.succeeded() {
            let message = format!("'{}' failed: {}", ran.words.join(" "), ran.stderr);
            return with_output(ran).failed(message).with("rc", ran.status);
        }
        with_output(ran).changed(action.changed(&ran.stdout)).with("diff", self.diff(ran))
    }

    fn diff(&self, ran: &Ran) -> Map {
        Map::from_iter(self.call.diff_mode.then(|| ("prepared", plan(&ran.stdout))))
    }

    fn flags(&self, action: Action) -> impl Iterator<Item = &'static str> {
        let wanted = self.wanted;
        let installs = action == Action::Install;
        let removes = matches!(action, Action::Remove | Action::Autoremove | Action::Autoclean);
        let names_packages = wanted.deb().is_none();
        let tidies = !matches!(action, Action::Autoclean | Action::BuildDep) && names_packages;
        let flags = [
            ("--yes", true),
            ("--simulate", self.call.check_mode),
            ("--only-upgrade", wanted.only_upgrade && installs && names_packages),
            ("--fix-broken", wanted.state == State::Fixed && installs),
            ("--purge", wanted.purge && matches!(action, Action::Remove | Action::Autoremove)),
            ("--auto-remove", wanted.autoremove && tidies),
            ("--no-remove", wanted.fail_on_autoremove && !removes),
            ("--allow-downgrades", (wanted.allow_downgrade || wanted.force) && action != Action::Autoclean),
            ("--allow-unauthenticated", (wanted.allow_unauthenticated || wanted.force) && !removes),
            ("--allow-change-held-packages", wanted.allow_change_held_packages || wanted.force),
            ("--allow-remove-essential", wanted.force),
        ];
        flags.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag))
    }

    fn settings(&self) -> impl Iterator<Item = String> {
        let wanted = self.wanted;
        self.dpkg_options()
            .map(|option| format!("Dpkg::Options::={option}"))
            .chain([format!("DPkg::Lock::Timeout={}", wanted.lock_timeout)])
            .chain(wanted.install_recommends.map(|flag| format!("APT::Install-Recommends={flag}")))
            .chain(wanted.release().map(|release| format!("APT::Default-Release={release}")))
            .flat_map(|setting| ["-o".to_owned(), setting])
    }

    pub fn dpkg_options(&self) -> impl Iterator<Item = String> {
        let options = self.wanted.dpkg_options.split(',').map(str::trim);
        options.filter(|option| !option.is_empty()).map(|option| format!("--{option}"))
    }

    /// With `policy_rc_d` in force. The system's own policy is put back whatever happens.
    pub fn run_under_policy(&self, tool: Tool) -> Result<Ran> {
        let tool = tool.configure(Command::live);
        let run = || dpkg::run_when_unlocked(&tool, self.wanted.lock_timeout);
        let Some(code) = self.wanted.policy_rc_d.filter(|_| !self.call.check_mode) else { return run() };
        let kept = fs::find(POLICY, Links::NoFollow)?.map(|_| fs::temporary_path(POLICY)).transpose()?;
        kept.iter().try_for_each(|kept| fs::rename(POLICY, kept))?;
        let outcome =
            fs::replace(POLICY, format!("#!/bin/sh\nexit {code}\n").as_bytes(), 0o755).map(|()| run());
        kept.map_or_else(|| fs::remove_file(POLICY), |kept| fs::rename(&kept, POLICY))?;
        outcome?
    }

    /// A package that a task names is no longer only a dependency, which `autoremove` could take.
    pub fn mark_as_wanted<'a>(&self, names: impl Iterator<Item = &'a str>) -> Result<()> {
        let states = decode_os_text(&fs::read("/var/lib/apt/extended_states").unwrap_or_default());
        let is_automatic = |name: &&str| {
            let heading = format!("Package: {}\n", dpkg::split(name).0);
            states
                .split("\n\n")
                .any(|stanza| stanza.starts_with(&heading) && stanza.contains("Auto-Installed: 1"))
        };
        self.mark("manual", &Vec::from_iter(names.filter(is_automatic)))
    }

    pub fn mark(&self, mark: &str, names: &[impl AsRef<str>]) -> Result<()> {
        if !self.call.check_mode && !names.is_empty() {
            dpkg::tool("apt-mark")?.with([mark, "--"]).with(names).check()?;
        }
        Ok(())
    }
}

fn with_output(ran: &Ran) -> ModuleResult {
    ModuleResult::new().with("stdout", &ran.stdout).with("stderr", &ran.stderr)
}

/// The part of the output that lists the packages, up to the line that counts them.
pub fn plan(output: &str) -> String {
    let rest = output.split_once("Reading state information...\n").map_or(output, |(_, rest)| rest);
    let is_count =
        |line: &str| line.split_once(" upgraded, ").is_some_and(|(count, _)| count.parse::<u32>().is_ok());
    let length = rest.lines().position(is_count).map_or(usize::MAX, |position| position + 1);
    Vec::from_iter(rest.lines().take(length)).join("\n")
}
