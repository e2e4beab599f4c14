use drover_files::Tool;
use drover_sdk::{Call, Context, ModuleResult, Result, Value, bail};
use serde::Deserialize;

use crate::client::{exists, refuse_option, succeeded};

#[derive(Deserialize)]
pub struct Subversion {
    repo: String,
    dest: Option<String>,
    revision: String,
    checkout: bool,
    update: bool,
    switch: bool,
    export: bool,
    force: bool,
    in_place: bool,
    username: Option<String>,
    password: Option<String>,
    validate_certs: bool,
    executable: Option<String>,
}

struct WorkingCopy<'a> {
    svn: &'a Tool,
    task: &'a Subversion,
    path: &'a str,
}

pub fn subversion(task: Subversion, call: &Call) -> Result<ModuleResult> {
    refuse_option("repo", &task.repo)?;
    let svn = &task.client()?;
    if !(task.checkout || task.update || task.export) {
        let info = read(svn, &["info", &task.repo])?;
        return Ok(ModuleResult::new().with("after", line(&info, "Revision")?));
    }
    let Some(path) = task.dest.as_deref().filter(|dest| !dest.is_empty()) else {
        bail!("the destination directory must be specified unless checkout=no, update=no, and export=no");
    };
    refuse_option("dest", path)?;
    let copy = WorkingCopy { svn, task: &task, path };
    let is_new = task.export || !exists(path);
    if !is_new && svn.with(["info", &copy.target()]).run()?.succeeded() {
        return if task.update { copy.update(call) } else { Ok(ModuleResult::new()) };
    }
    if !is_new && !task.in_place {
        bail!("ERROR: {path} folder already exists, but its not a subversion repository.");
    }
    if call.check_mode {
        Ok(ModuleResult::new().changed(true))
    } else if task.export {
        copy.export()
    } else if is_new && !task.checkout {
        Ok(ModuleResult::new())
    } else {
        copy.check_out(!is_new)
    }
}

impl Subversion {
    fn client(&self) -> Result<Tool> {
        let program = Tool::require(self.executable.as_deref().unwrap_or("svn"))?;
        let mut svn = program
            .with(["--non-interactive", "--no-auth-cache"])
            .with((!self.validate_certs).then_some("--trust-server-cert"));
        if let Some(username) = self.username.as_deref().filter(|name| !name.is_empty()) {
            svn = svn.with(["--username", username]);
        }
        Ok(match self.password.as_deref().filter(|password| !password.is_empty()) {
            Some(password) if reads_passwords(&program)? => svn
                .with(["--password-from-stdin"])
                .configure(|command| command.stdin(format!("{password}\n"))),
            Some(password) => svn.with(["--password", password]),
            None => svn,
        })
    }
}

fn reads_passwords(svn: &Tool) -> Result<bool> {
    let version = read(svn, &["--version", "--quiet"])?;
    Ok(version.split('.').map_while(|number| number.parse::<u32>().ok()).ge([1, 10]))
}

impl WorkingCopy<'_> {
    fn export(&self) -> Result<ModuleResult> {
        self.download("export", self.task.force)?;
        Ok(ModuleResult::new().changed(true))
    }

    fn check_out(&self, over_files: bool) -> Result<ModuleResult> {
        self.download("checkout", over_files)?;
        if over_files && self.task.force {
            self.revert()?;
        }
        Ok(ModuleResult::new()
            .changed(true)
            .with("before", Value::Null)
            .with("after", self.position()?.to_vec()))
    }

    fn download(&self, verb: &str, force: bool) -> Result<String> {
        let svn = self.svn.with([verb]).with(force.then_some("--force"));
        read(&svn, &["-r", &self.task.revision, &self.task.repo, self.path])
    }

    fn update(&self, call: &Call) -> Result<ModuleResult> {
        let Subversion { repo, revision, switch, force, .. } = self.task;
        let before = self.position()?;
        if call.check_mode {
            let ([before, _], info) = (before, read(self.svn, &["info", "-r", revision, &self.target()])?);
            let after = line(&info, "Revision")?;
            let is_behind = number(&before) < number(&after);
            return Ok(ModuleResult::new().changed(is_behind).with("before", before).with("after", after));
        }
        let is_modified = self.is_modified()?;
        if is_modified && !force {
            bail!("ERROR: modified files exist in the repository.");
        }
        let mut log = String::new();
        if *switch {
            log += &read(self.svn, &["switch", "--revision", revision, repo, &self.target()])?;
        }
        if is_modified {
            self.revert()?;
        }
        log += &read(self.svn, &["update", "-r", revision, &self.target()])?;
        let after = self.position()?;
        let changed = is_modified || log.lines().any(reports_file);
        Ok(ModuleResult::new().changed(changed).with("before", before.to_vec()).with("after", after.to_vec()))
    }

    /// The lines of `svn info` that give the revision and the URL.
    fn position(&self) -> Result<[String; 2]> {
        let info = read(self.svn, &["info", &self.target()])?;
        Ok([line(&info, "Revision")?, line(&info, "URL")?])
    }

    fn is_modified(&self) -> Result<bool> {
        let status = read(self.svn, &["status", "--quiet", "--ignore-externals", &self.target()])?;
        Ok(status.lines().any(|line| !line.is_empty() && !line.starts_with(['?', 'X'])))
    }

    fn revert(&self) -> Result<String> {
        read(self.svn, &["revert", "-R", &self.target()])
    }

    /// svn takes what follows a path's last `@` for a revision.
    fn target(&self) -> String {
        format!("{}{}", self.path, if self.path.contains('@') { "@" } else { "" })
    }
}

fn read(svn: &Tool, arguments: &[&str]) -> Result<String> {
    Ok(succeeded(svn.with(arguments).run()?)?.stdout)
}

fn line(info: &str, label: &str) -> Result<String> {
    let found = info.lines().find(|line| line.split_once(": ").is_some_and(|(start, _)| start == label));
    found.map(str::to_owned).with_context(|| format!("svn info gave no {label}"))
}

fn number(revision_line: &str) -> Option<u64> {
    revision_line.rsplit(' ').next()?.parse().ok()
}

fn reports_file(line: &str) -> bool {
    matches!(line.as_bytes(), [b'A' | b'B' | b'C' | b'D' | b'E' | b'G' | b'U', b' ', ..])
}
