//! The command lines of dnf 4 and dnf5.

use drover_files::{Ran, Tool, wildcard};
use drover_sdk::fs::{self, Access};
use drover_sdk::{Call, Result};

use super::arguments::{Backend, Dnf, State, items};
use super::package::Package;
use super::plan::Step;
use super::{failure, refusal};

const FORMAT: &str = "--queryformat=%{name} %{arch} %{epoch}:%{version}-%{release} %{repoid}\n";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Install,
    Upgrade,
    Remove,
    RemoveModule,
    ResetModule,
    Autoremove,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Rehearse,
    Download,
    Apply,
}

pub struct Manager<'a> {
    pub wanted: &'a Dnf,
    pub is_dnf5: bool,
    /// With the options that every command takes.
    pub tool: Tool,
}

impl<'a> Manager<'a> {
    pub fn find(wanted: &'a Dnf, call: &Call) -> Result<Self> {
        let tool = match if call.name == "dnf5" { Backend::Dnf5 } else { wanted.use_backend } {
            Backend::Auto => Tool::require("dnf").or_else(|error| Tool::find("dnf5").ok_or(error))?,
            Backend::Dnf4 => Tool::find("dnf4").map_or_else(|| Tool::require("dnf"), Ok)?,
            Backend::Dnf5 => Tool::require("dnf5")?,
        };
        if let Some(file) = given(&wanted.conf_file).filter(|file| !fs::can_access(file, Access::READ)) {
            return Err(refusal(format!("cannot read configuration file: {file}")));
        }
        let mut manager = Self { wanted, is_dnf5: fs::real_path(tool.path())?.ends_with("/dnf5"), tool };
        manager.tool = manager.tool.with(manager.options()).with(manager.settings());
        manager.tool = manager.tool.with(manager.repository_options()?);
        Ok(manager)
    }

    pub fn refresh(&self) -> Result<()> {
        self.ask(["--refresh", "makecache"]).map(drop)
    }

    /// The packages that `repoquery` finds, each with its repository.
    pub fn search(&self, criteria: &[&str]) -> Result<Vec<(Package, String)>> {
        let listing = self.ask(["--quiet", "repoquery", FORMAT].iter().chain(criteria))?;
        let parse = |line: &str| Some((Package::parse(line)?, line.split(' ').nth(3)?.to_owned()));
        Ok(listing.lines().filter_map(parse).collect())
    }

    pub fn repositories(&self, which: &str) -> Result<Vec<String>> {
        let listing = self.ask(["--quiet", "repolist", which])?;
        let rows = listing.lines().skip_while(|line| !line.starts_with("repo id")).skip(1);
        Ok(rows.filter_map(|row| row.split_whitespace().next()).map(String::from).collect())
    }

    pub fn ask(&self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<String> {
        // Without this, a repository with signed metadata whose key is new would be passed over.
        let ran = self.tool.with(["--assumeyes"]).with(words).run()?;
        if ran.succeeded() { Ok(ran.stdout) } else { Err(failure::explain(&ran)) }
    }

    pub fn transact(&self, step: &Step, mut mode: Mode) -> Result<Ran> {
        if mode == Mode::Download && !matches!(step.action, Action::Install | Action::Upgrade) {
            mode = Mode::Rehearse;
        }
        let mut tool = self.tool.with([if mode == Mode::Rehearse { "--assumeno" } else { "--assumeyes" }]);
        tool = tool.with(self.command(step.action));
        if mode == Mode::Download {
            let option = if self.is_dnf5 { "--setopt=destdir" } else { "--destdir" };
            let folder = given(&self.wanted.download_dir).map(|folder| format!("{option}={folder}"));
            tool = tool.with(["--downloadonly"]).with(folder);
        }
        let ran = tool.with(&step.subjects).run()?;
        let was_declined = mode == Mode::Rehearse
            && ran.stdout.contains("Transaction Summary")
            && ran.stderr.contains("Operation aborted");
        if ran.succeeded() || was_declined { Ok(ran) } else { Err(failure::explain(&ran)) }
    }

    fn command(&self, action: Action) -> Vec<&'static str> {
        let wanted = self.wanted;
        let is_latest = wanted.state() == State::Latest;
        let filters =
            chosen([(is_latest && wanted.security, "--security"), (is_latest && wanted.bugfix, "--bugfix")]);
        let mut words = match action {
            Action::Install => vec!["install"],
            Action::Upgrade if filters.is_empty() => vec!["upgrade"],
            Action::Upgrade if self.is_dnf5 => vec!["upgrade", "--minimal"],
            Action::Upgrade => vec!["upgrade-minimal"],
            Action::Remove => return vec!["remove"],
            Action::RemoveModule => return vec!["module", "remove"],
            Action::ResetModule => return vec!["module", "reset"],
            Action::Autoremove => return vec!["autoremove"],
        };
        words.extend(filters);
        words.extend(chosen([
            (wanted.allowerasing, "--allowerasing"),
            // A group may be upgraded before it is installed, as dnf5 isn't asked which ones are.
            (self.is_dnf5 && action == Action::Upgrade, "--skip-unavailable"),
        ]));
        words
    }

    fn options(&self) -> Vec<String> {
        let wanted = self.wanted;
        let mut options = Vec::new();
        let mut add = |option: &str, values: Vec<&str>| {
            options.extend(values.iter().map(|value| format!("--{option}={value}")));
        };
        add("config", Vec::from_iter(given(&wanted.conf_file)));
        add("releasever", Vec::from_iter(given(&wanted.releasever)));
        add("installroot", chosen([(wanted.installroot != "/", wanted.installroot.as_str())]));
        add("exclude", items(&wanted.exclude));
        add("enableplugin", items(&wanted.enable_plugin));
        add("disableplugin", items(&wanted.disable_plugin));
        match given(&wanted.disable_excludes) {
            Some("all") if self.is_dnf5 => add("setopt=disable_excludes", vec!["*"]),
            Some(scope) if self.is_dnf5 => add("setopt=disable_excludes", vec![scope]),
            scope => add("disableexcludes", Vec::from_iter(scope)),
        }
        let flags = chosen([(wanted.cacheonly, "--cacheonly"), (wanted.disable_gpg_check, "--nogpgcheck")]);
        options.extend(flags.into_iter().map(String::from));
        options
    }

    /// Ansible sets most of these whatever the system's configuration says.
    fn settings(&self) -> Vec<String> {
        let wanted = self.wanted;
        let mut settings = vec![
            ("gpgcheck", !wanted.disable_gpg_check),
            ("localpkg_gpgcheck", !wanted.disable_gpg_check),
            ("clean_requirements_on_remove", wanted.autoremove),
            ("install_weak_deps", wanted.install_weak_deps),
        ];
        settings.extend(wanted.best().map(|best| ("best", best)));
        settings.extend((!wanted.sslverify).then_some(("sslverify", false)));
        if self.is_dnf5 {
            settings.extend([("skip_broken", wanted.skip_broken), ("skip_unavailable", wanted.skip_broken)]);
        } else {
            settings.push(("strict", !wanted.skip_broken));
        }
        settings.iter().map(|(name, value)| format!("--setopt={name}={}", u8::from(*value))).collect()
    }

    /// dnf refuses a repository that it doesn't know, where Ansible passes over it.
    fn repository_options(&self) -> Result<Vec<String>> {
        let changes =
            [("disable", items(&self.wanted.disablerepo)), ("enable", items(&self.wanted.enablerepo))];
        if changes.iter().all(|(_, patterns)| patterns.is_empty()) {
            return Ok(Vec::new());
        }
        let known = self.repositories("--all")?;
        let mut options = Vec::new();
        for (verb, mut patterns) in changes {
            patterns.retain(|pattern| known.iter().any(|id| wildcard::matches(pattern, id)));
            options.extend(patterns.iter().map(|pattern| format!("--{verb}repo={pattern}")));
        }
        Ok(options)
    }
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

fn chosen<const COUNT: usize>(words: [(bool, &str); COUNT]) -> Vec<&str> {
    words.into_iter().filter_map(|(is_chosen, word)| is_chosen.then_some(word)).collect()
}
