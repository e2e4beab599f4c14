//! One run of rsync.

use drover_files::{Tool, path, program};
use drover_sdk::{Call, Context, ModuleResult, Result, bail, error, fs, map};
use serde::{Deserialize, Serialize};

use super::quote;
use super::route::Shell;

/// Starts each line in which rsync itemises a file.
const MARKER: &str = "<<CHANGED>>";

#[derive(Deserialize, Serialize)]
pub struct Transfer {
    pub program: String,
    pub flags: Vec<String>,
    pub shell: Option<Shell>,
    pub remote_program: Option<String>,
    /// Each is split into words as a shell would, since playbooks write `--exclude 'a b'`.
    pub extra_options: Vec<String>,
    pub link_dest: Vec<String>,
    pub source: String,
    pub destination: String,
}

impl Transfer {
    pub fn run(&self, password: Option<&str>, call: &Call) -> Result<ModuleResult> {
        let rsync = Tool::require(&self.program)?;
        let arguments = self.arguments()?.join(" ");
        let mut line = format!("{} {arguments}", quote(rsync.path()));
        let program = match password.filter(|_| self.shell.is_some()) {
            Some(password) => {
                line = format!("sshpass -e {line}");
                let sshpass =
                    Tool::require("sshpass").context("rsync needs sshpass to log in with a password")?;
                sshpass.with(["-e", rsync.path()]).configure(|command| command.env("SSHPASS", password))
            }
            None => rsync,
        };
        let ran = program.with(program::split(&arguments).context("rsync_opts can't be split")?).run()?;
        if !ran.succeeded() {
            return Err(error!("{}", ran.stderr).with("rc", ran.status).with("cmd", line));
        }

        let output = ran.stdout.replace(MARKER, "");
        let mut result = ModuleResult::new()
            .changed(ran.stdout.lines().any(|line| self.is_change(line)))
            .message(&output)
            .with("rc", 0)
            .with("cmd", line)
            .with("stdout_lines", Vec::from_iter(output.lines().filter(|line| !line.is_empty())));
        result.extend(call.diff_mode.then(|| ("diff", map! { "prepared" => output })));
        Ok(result)
    }

    /// As they would be written for a shell, which is how `cmd` shows them.
    fn arguments(&self) -> Result<Vec<String>> {
        let mut arguments = self.flags.clone();
        if let Some(shell) = &self.shell {
            let words =
                [&[quote(Tool::require(&shell.program)?.path())], shell.arguments.as_slice()].concat();
            arguments.push(format!("--rsh={}", quote(&words.join(" "))));
            arguments.extend((shell.program != "ssh").then(|| "--blocking-io".to_owned()));
        }
        arguments
            .extend(self.remote_program.iter().map(|program| format!("--rsync-path={}", quote(program))));
        arguments.extend(self.extra_options.iter().cloned());
        if !self.link_dest.is_empty() {
            arguments.push("-H -vv".to_owned());
        }
        for folder in &self.link_dest {
            arguments.push(format!("--link-dest={}", quote(&self.link_folder(folder)?)));
        }
        arguments.push(format!("--out-format={}", quote(&format!("{MARKER}%i %n%L"))));
        arguments.extend([&self.source, &self.destination].map(|side| quote(&crate::operand(side))));
        Ok(arguments)
    }

    fn link_folder(&self, given: &str) -> Result<String> {
        let folder = path::normalise(&path::join(&fs::real_path(".")?, given));
        if path::normalise(&self.destination).starts_with(&path::join(&folder, "")) {
            let destination = &self.destination;
            bail!(
                "Hardlinking into a subdirectory of the source would cause recursion. {folder} and {destination}"
            );
        }
        Ok(folder)
    }

    /// With `link_dest`, rsync also itemises the files that it leaves alone, with blanks for what changed.
    fn is_change(&self, line: &str) -> bool {
        let Some((_, item)) = line.split_once(MARKER) else { return false };
        self.link_dest.is_empty() || !(item.starts_with('.') && item.chars().nth(2) == Some(' '))
    }
}
