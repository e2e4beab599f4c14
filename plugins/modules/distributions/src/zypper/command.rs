//! zypper's command lines and exit codes.

use drover_files::{Ran, TextFile, Tool, program};
use drover_sdk::{Call, Result};
use serde::Deserialize;

use super::output::Output;
use crate::chosen;

const REBOOT_NEEDED: i32 = 102;
const RESTART_NEEDED: i32 = 103;
const NOT_FOUND: i32 = 104;
const REPOSITORY_SKIPPED: i32 = 106;
const SCRIPT_FAILED: i32 = 107;

#[derive(Deserialize)]
pub struct Options {
    #[serde(rename = "type")]
    pub kind: String,
    allow_vendor_change: bool,
    auto_import_keys: bool,
    clean_deps: bool,
    disable_gpg_check: bool,
    disable_recommends: bool,
    install_recommends: Option<bool>,
    extra_args: Option<String>,
    extra_args_precommand: Option<String>,
    force: bool,
    force_resolution: bool,
    oldpackage: bool,
    quiet: bool,
    replacefiles: bool,
    simple_errors: bool,
    skip_post_errors: bool,
}

pub struct Zypper<'a> {
    pub options: &'a Options,
    tool: Tool,
    check_mode: bool,
    is_transactional: bool,
}

#[derive(Default)]
pub struct Finished {
    pub ran: Ran,
    pub output: Output,
    pub needs_reboot: bool,
}

impl<'a> Zypper<'a> {
    pub fn find(options: &'a Options, call: &Call) -> Result<Self> {
        let mut tool = Tool::require("zypper")?;
        let updater = transactional_updater()?;
        if let Some(updater) = &updater {
            tool = updater.with(["--continue", "--drop-if-no-change", "--quiet", "run", tool.path()]);
        }
        tool = tool.with(["--non-interactive", "--xmlout"]).with(chosen([(options.quiet, "--quiet")]));
        tool = tool.with(program::split(options.extra_args_precommand.as_deref().unwrap_or_default())?);
        Ok(Self { options, tool, check_mode: call.check_mode, is_transactional: updater.is_some() })
    }

    pub fn refresh(&self) -> Result<()> {
        self.run(&self.trusting().with(["refresh"])).map(drop)
    }

    /// The installed packages that have those names or match those patterns.
    pub fn installed(&self, names: &[&str]) -> Result<Vec<String>> {
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let search = [
            "--disable-repositories",
            "search",
            "--type",
            &self.options.kind,
            "--details",
            "--installed-only",
        ];
        let is_exact = !names.iter().any(|name| name.contains(['*', '?']));
        let ran = self
            .tool
            .with(search)
            .with(chosen([(is_exact, "--match-exact")]))
            .with(["--"])
            .with(names)
            .run()?;
        if ran.status == NOT_FOUND {
            return Ok(Vec::new());
        }
        Ok(self.judge(ran)?.output.installed)
    }

    /// `command` is `install`, `update`, `patch` or `dist-upgrade`.
    pub fn installing(&self, command: &str, has_versions: bool) -> Result<Tool> {
        let options = self.options;
        let recommends = options.install_recommends.or(options.disable_recommends.then_some(false));
        let kind = matches!(command, "install" | "update").then_some(["--type", &options.kind]);
        let flags = chosen([
            (self.check_mode, "--dry-run"),
            (true, "--auto-agree-with-licenses"),
            (recommends == Some(true), "--recommends"),
            (recommends == Some(false), "--no-recommends"),
            (options.force, "--force"),
            (options.force_resolution, "--force-resolution"),
            (options.oldpackage || has_versions, "--oldpackage"),
            (options.replacefiles, "--replacefiles"),
            (options.allow_vendor_change, "--allow-vendor-change"),
        ]);
        Ok(self.trusting().with([command]).with(kind.iter().flatten()).with(flags).with(self.extra_words()?))
    }

    pub fn removing(&self) -> Result<Tool> {
        let flags = chosen([
            (self.check_mode, "--dry-run"),
            (self.options.force_resolution, "--force-resolution"),
            (self.options.clean_deps, "--clean-deps"),
        ]);
        Ok(self.tool.with(["remove", "--type", &self.options.kind]).with(flags).with(self.extra_words()?))
    }

    pub fn run(&self, command: &Tool) -> Result<Finished> {
        let mut finished = self.judge(command.run()?)?;
        // zypper stops after it has patched itself, and leaves the other patches to its next run.
        if finished.ran.status == RESTART_NEEDED && !self.check_mode {
            let first = std::mem::replace(&mut finished, self.judge(command.run()?)?);
            finished.output.changes.splice(..0, first.output.changes);
        }
        finished.needs_reboot |=
            self.is_transactional && !self.check_mode && !finished.output.changes.is_empty();
        Ok(finished)
    }

    fn judge(&self, ran: Ran) -> Result<Finished> {
        let output = Output::parse(&ran.stdout);
        let is_accepted = matches!(ran.status, 0 | REBOOT_NEEDED | RESTART_NEEDED | REPOSITORY_SKIPPED)
            || (ran.status == SCRIPT_FAILED && self.options.skip_post_errors);
        if is_accepted {
            return Ok(Finished { needs_reboot: ran.status == REBOOT_NEEDED, output: output?, ran });
        }
        let messages = output.unwrap_or_default().messages;
        let message = match messages.last() {
            Some(last) if ran.status == NOT_FOUND => last.clone(),
            _ => format!("Zypper run command failed with return code {}.", ran.status),
        };
        let error = ran.failure(message).with("cmd", ran.words.clone());
        let is_simple = self.options.simple_errors && !messages.is_empty();
        Err(if is_simple { error.with("stdout", messages.join("\n")) } else { error })
    }

    fn trusting(&self) -> Tool {
        self.tool.with(chosen([
            (self.options.disable_gpg_check, "--no-gpg-checks"),
            (self.options.auto_import_keys, "--gpg-auto-import-keys"),
        ]))
    }

    fn extra_words(&self) -> Result<Vec<String>> {
        program::split(self.options.extra_args.as_deref().unwrap_or_default())
    }
}

/// Where the root is a read-only snapshot, zypper must work on the next one.
fn transactional_updater() -> Result<Option<Tool>> {
    let Some(updater) = Tool::find("transactional-update") else { return Ok(None) };
    let mounts = TextFile::read("/proc/self/mounts", "utf-8")?;
    let is_snapshot = mounts.text().lines().any(|line| match Vec::from_iter(line.split(' '))[..] {
        [_, "/", "btrfs", options, ..] => options.split(',').any(|option| option == "ro"),
        _ => false,
    });
    Ok(is_snapshot.then_some(updater))
}
