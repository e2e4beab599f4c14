//! `acl`: access control lists, through `setfacl` and `getfacl` or their NFSv4 counterparts.

mod entry;

use drover_files::Tool;
use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, ModuleResult, Result, bail};
use serde::Deserialize;

use self::entry::{Entry, Kind};

#[derive(Deserialize)]
pub struct Acl {
    path: String,
    state: State,
    entry: Option<String>,
    entity: String,
    etype: Option<Kind>,
    permissions: Option<String>,
    default: bool,
    follow: bool,
    recursive: bool,
    recalculate_mask: Mask,
    use_nfsv4_acls: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Absent,
    Present,
    Query,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
enum Mask {
    #[serde(rename = "default")]
    Automatic,
    #[serde(rename = "mask")]
    Recalculate,
    #[serde(rename = "no_mask")]
    Keep,
}

pub fn acl(mut arguments: Acl, call: &Call) -> Result<ModuleResult> {
    if fs::find(&arguments.path, Links::Follow)?.is_none() {
        bail!("Path not found or not accessible.");
    }
    let result = if arguments.state == State::Query {
        arguments.check_query()?;
        ModuleResult::new().message("current acl")
    } else {
        let entry = Entry::from_arguments(&arguments)?;
        arguments.default |= entry.is_default;
        arguments.ensure(&entry, call)?
    };
    Ok(result.with("acl", arguments.current()?))
}

impl Acl {
    fn check_query(&self) -> Result<()> {
        if self.recursive {
            bail!("'recursive' MUST NOT be set when 'state=query'.");
        }
        if self.recalculate_mask != Mask::Automatic {
            bail!("'recalculate_mask' MUST NOT be set to 'mask' or 'no_mask' when 'state=query'.");
        }
        if self.entry.is_some() {
            bail!("'entry' MUST NOT be set when 'state=query'.");
        }
        Ok(())
    }

    fn ensure(&self, entry: &Entry, call: &Call) -> Result<ModuleResult> {
        let text = if self.use_nfsv4_acls { entry.nfs_text() } else { entry.posix_text() };
        let changes = if self.use_nfsv4_acls { self.plan_nfs(&text)? } else { self.plan_posix(&text)? };
        for change in changes.iter().filter(|_| !call.check_mode) {
            self.set(change, false)?;
        }
        Ok(ModuleResult::new()
            .changed(!changes.is_empty())
            .message(format!("{text} is {}", self.state.name())))
    }

    fn plan_posix(&self, entry: &str) -> Result<Vec<Change>> {
        let flag = if self.state == State::Present { "-m" } else { "-x" };
        let change = Change { flag, entry: entry.to_owned() };
        // A test prints a star for each of a file's two lists that would stay as it is.
        let differs = self.set(&change, true)?.iter().any(|line| !line.ends_with("*,*"));
        Ok(Vec::from_iter(differs.then_some(change)))
    }

    fn plan_nfs(&self, entry: &str) -> Result<Vec<Change>> {
        if self.state == State::Absent {
            let mut entries = self.current()?;
            entries.retain(|line| line.starts_with(entry));
            entries.sort();
            entries.dedup();
            return Ok(entries.into_iter().map(|entry| Change { flag: "-x", entry }).collect());
        }
        let change = Change { flag: "-a", entry: entry.to_owned() };
        // A test prints each list with the entry added, so one that had it then has it twice.
        let lines = self.set(&change, true)?;
        let mut lists = lines.split(String::is_empty).filter(|list| !list.is_empty());
        let differs = lists.any(|list| list.iter().filter(|line| *line == entry).count() < 2);
        Ok(Vec::from_iter(differs.then_some(change)))
    }

    fn set(&self, change: &Change, is_test: bool) -> Result<Vec<String>> {
        let mask = match self.recalculate_mask {
            Mask::Automatic => None,
            Mask::Recalculate => Some("--mask"),
            Mask::Keep => Some("--no-mask"),
        };
        let program = Tool::require(if self.use_nfsv4_acls { "nfs4_setfacl" } else { "setfacl" })?
            .with(is_test.then_some("--test"))
            .with(self.default.then_some("-d"))
            .with([change.flag, &change.entry])
            .with(self.recursive.then_some("--recursive"));
        self.run(&program.with(mask))
    }

    fn current(&self) -> Result<Vec<String>> {
        let program = Tool::require(if self.use_nfsv4_acls { "nfs4_getfacl" } else { "getfacl" })?
            .with(self.default.then_some("-d"))
            .with((!self.use_nfsv4_acls).then_some("--absolute-names"))
            .with(["--omit-header"]);
        self.run(&program.with(self.recursive.then_some("--recursive")))
    }

    /// The lines that a program prints for the path, without comments.
    fn run(&self, program: &Tool) -> Result<Vec<String>> {
        let ran =
            program.with((!self.follow).then_some("--physical")).with([crate::operand(&self.path)]).run()?;
        if !ran.succeeded() {
            return Err(ran.failure(ran.stderr.trim_end()).with("cmd", ran.words.clone()));
        }
        let lines = ran.stdout.lines().filter(|line| !line.starts_with('#'));
        let mut lines = Vec::from_iter(lines.map(|line| line.trim().to_owned()));
        lines.pop_if(|last| last.is_empty());
        Ok(lines)
    }
}

/// One run of `setfacl`.
struct Change {
    flag: &'static str,
    entry: String,
}

impl State {
    fn name(self) -> &'static str {
        match self {
            Self::Absent => "absent",
            Self::Present => "present",
            Self::Query => "query",
        }
    }
}
