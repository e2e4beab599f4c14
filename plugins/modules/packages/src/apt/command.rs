//! Runs apt's and dpkg's programs.

use drover_sdk::fs::{self, Links};
use drover_sdk::process::Command;
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Call, Map, ModuleResult, Result, error};

use super::Apt;

const POLICY: &str = "/usr/sbin/policy-rc.d";
const NOTHING_DONE: &str = "\n0 upgraded, 0 newly installed, 0 to remove";

/// It asks nothing, and speaks English.
pub fn tool(program: &str) -> Command {
    let environment = [
        ("DEBIAN_FRONTEND", "noninteractive"),
        ("DEBIAN_PRIORITY", "critical"),
        ("LC_ALL", "C.UTF-8"),
        ("LANGUAGE", "C"),
    ];
    environment.into_iter().fold(Command::new(program), |command, (name, value)| command.env(name, value))
}

/// What a program prints, if it succeeds.
pub fn ask(program: &str, arguments: impl IntoIterator<Item = impl Into<String>>) -> Result<String> {
    let output = tool(program).arguments(arguments).run()?;
    match output.succeeded() {
        true => Ok(decode_os_text(&output.stdout)),
        false => {
            Err(error!("{program} failed: {}", decode_os_text(&output.stderr).trim())
                .with("rc", output.status))
        }
    }
}

/// Runs `apt-get`, which under check mode only says what it would do.
pub fn run(wanted: &Apt, call: &Call, action: &[&str], packages: &[String]) -> Result<ModuleResult> {
    let mut words = options(wanted, call, action[0]);
    words.extend(action.iter().chain(&["--"]).map(ToString::to_string).chain(packages.iter().cloned()));
    let policy = wanted.policy_rc_d.filter(|_| !call.check_mode);
    let output = with_policy(policy, || Ok(tool("apt-get").arguments(&words).live().run()?))?;
    let (stdout, stderr) = (decode_os_text(&output.stdout), decode_os_text(&output.stderr));
    let result = ModuleResult::new().with("stdout", &stdout).with("stderr", &stderr);
    if !output.succeeded() {
        return Ok(result
            .failed(format!("'apt-get {}' failed: {stderr}", words.join(" ")))
            .with("rc", output.status));
    }
    let changed =
        if action == ["autoclean"] { stdout.contains("\nDel ") } else { !stdout.contains(NOTHING_DONE) };
    let mut diff = Map::new();
    diff.extend(plan(&stdout).filter(|_| call.diff_mode && changed).map(|plan| ("prepared", plan)));
    Ok(result.changed(changed).with("diff", diff))
}

fn options(wanted: &Apt, call: &Call, action: &str) -> Vec<String> {
    let (installs, removes) = (action == "install", matches!(action, "remove" | "autoremove"));
    let flags = [
        ("--yes", true),
        ("--simulate", call.check_mode),
        ("--only-upgrade", wanted.only_upgrade && installs),
        ("--purge", wanted.purge && (removes || wanted.autoremove)),
        ("--auto-remove", wanted.autoremove && !action.ends_with("clean")),
        ("--no-remove", wanted.fail_on_autoremove && !removes),
        ("--allow-downgrades", wanted.allow_downgrade || wanted.force),
        ("--allow-unauthenticated", (wanted.allow_unauthenticated || wanted.force) && !removes),
        ("--allow-change-held-packages", wanted.allow_change_held_packages || wanted.force),
    ];
    let dpkg = wanted.dpkg_options.split(',').filter(|option| !option.is_empty());
    let settings = dpkg
        .map(|option| format!("Dpkg::Options::=--{}", option.trim()))
        .chain([format!("DPkg::Lock::Timeout={}", wanted.lock_timeout)])
        .chain(wanted.install_recommends.map(|flag| format!("APT::Install-Recommends={flag}")))
        .chain(wanted.default_release.iter().map(|release| format!("APT::Default-Release={release}")));
    let flags =
        flags.into_iter().filter(|(flag, is_set)| *is_set && (action != "clean" || *flag == "--simulate"));
    flags
        .map(|(flag, _)| flag.to_owned())
        .chain(settings.flat_map(|setting| ["-o".to_owned(), setting]))
        .collect()
}

/// The part of the output that lists the packages.
fn plan(output: &str) -> Option<String> {
    let (_, rest) = output.split_once("Reading state information...\n")?;
    let (before, after) = rest.split_once(" upgraded, ")?;
    Some(format!("{before} upgraded, {}", after.lines().next()?))
}

/// The system's own policy is put back whatever happens.
fn with_policy<T>(code: Option<u8>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let Some(code) = code else { return work() };
    let kept = fs::find(POLICY, Links::NoFollow)?.map(|_| fs::temporary_path(POLICY)).transpose()?;
    kept.iter().try_for_each(|kept| fs::rename(POLICY, kept))?;
    let outcome = fs::replace(POLICY, format!("#!/bin/sh\nexit {code}\n").as_bytes(), 0o755).map(|()| work());
    kept.map_or_else(|| fs::remove_file(POLICY), |kept| fs::rename(&kept, POLICY))?;
    outcome?
}
