//! Which `pip` runs, and where.

use drover_files::{Ran, Tool, path, program};
use drover_sdk::fs::{self, Links};
use drover_sdk::{Context, Result, bail, error};
use serde::Deserialize;

/// The Pythons that Ansible would find by itself, in its order.
const INTERPRETERS: [&str; 8] = [
    "python3.14",
    "python3.13",
    "python3.12",
    "python3.11",
    "python3.10",
    "python3.9",
    "/usr/bin/python3",
    "python3",
];

#[derive(Deserialize)]
pub struct Environment {
    virtualenv: Option<String>,
    virtualenv_command: String,
    virtualenv_python: Option<String>,
    virtualenv_site_packages: bool,
    executable: Option<String>,
    chdir: Option<String>,
    umask: Option<String>,
    break_system_packages: bool,
    #[serde(rename = "_interpreter")]
    interpreter: Option<String>,
}

impl Environment {
    /// Its absolute path.
    pub fn virtualenv(&self) -> Result<Option<String>> {
        let Some(folder) = self.virtualenv.as_deref().filter(|folder| !folder.is_empty()) else {
            return Ok(None);
        };
        let folder = path::join(self.chdir.as_deref().unwrap_or_default(), folder);
        Ok(Some(if folder.starts_with('/') {
            folder
        } else {
            path::normalise(&path::join(&fs::real_path(".")?, &folder))
        }))
    }

    pub fn missing_virtualenv(&self) -> Result<Option<String>> {
        Ok(self.virtualenv()?.filter(|folder| !exists(&path::join(folder, "bin/activate"))))
    }

    pub fn create(&self, folder: &str) -> Result<Ran> {
        let mut words = program::split(&self.virtualenv_command)?;
        let is_venv = words.first().is_some_and(|first| path::file_name(first) == "pyvenv")
            || words.iter().any(|word| word == "-mvenv")
            || words.windows(2).any(|pair| pair == ["-m", "venv"]);
        words.extend(self.virtualenv_site_packages.then(|| "--system-site-packages".to_owned()));
        match self.virtualenv_python.as_deref().filter(|python| !python.is_empty()) {
            Some(_) if is_venv => {
                bail!(
                    "virtualenv_python should not be used when using the venv module or pyvenv as virtualenv_command"
                )
            }
            Some(python) => words.push(format!("-p{python}")),
            None if is_venv => {}
            None => words.extend(self.python()?.last().map(|python| format!("-p{python}"))),
        }
        words.push(folder.to_owned());
        let ran = self.tool(&words)?.run()?;
        if ran.succeeded() { Ok(ran) } else { Err(super::failure(&words, &ran)) }
    }

    /// The words that start it.
    pub fn pip(&self) -> Result<Vec<String>> {
        if let Some(folder) = self.virtualenv()? {
            let found = ["bin/pip3", "bin/pip"]
                .map(|name| path::join(&folder, name))
                .into_iter()
                .find(|pip| exists(pip));
            return Ok(vec![found.with_context(|| format!("Unable to find pip in the virtualenv, {folder}, under any of these names: pip3, pip. Make sure pip is present in the virtualenv."))?]);
        }
        let executable = self.executable.as_deref().filter(|name| !name.is_empty());
        let python = if executable.is_none() { self.python()? } else { Vec::new() };
        if !python.is_empty() && self.has_pip(&python)? {
            return Ok([python, vec!["-m".to_owned(), "pip".to_owned()]].concat());
        }
        let name = executable.unwrap_or("pip3");
        let found = Tool::find(name)
            .with_context(|| format!("Unable to find any of {name} to use.  pip needs to be installed."))?;
        Ok(vec![found.path().to_owned()])
    }

    /// The words that start Python, which are none if there is none.
    fn python(&self) -> Result<Vec<String>> {
        if let Some(stated) = &self.interpreter {
            return program::split(stated);
        }
        let found = INTERPRETERS.into_iter().filter_map(Tool::find).find(|python| exists(python.path()));
        Ok(Vec::from_iter(found.map(|python| python.path().to_owned())))
    }

    fn has_pip(&self, python: &[String]) -> Result<bool> {
        Ok(self.tool(python)?.with(["-c", "import pip"]).run().is_ok_and(|ran| ran.succeeded()))
    }

    /// A command with the task's folder and umask.
    pub fn tool(&self, words: &[String]) -> Result<Tool> {
        let (program, arguments) = words.split_first().context("no command given")?;
        let umask = self.umask.as_deref().filter(|umask| !umask.is_empty());
        let umask = umask.map(|umask| u32::from_str_radix(umask.trim_start_matches("0o"), 8)).transpose();
        let umask = umask.map_err(|_| error!("umask must be an octal integer"))?;
        let mut tool = Tool::require_with_umask(program, umask)?;
        // Python imports from its working folder, so that is a private one, not Ansible's /tmp.
        let folder =
            self.chdir.clone().filter(|folder| !folder.is_empty()).map_or_else(fs::scratch_directory, Ok)?;
        tool = tool.with(arguments).configure(|command| command.directory(folder));
        if self.break_system_packages {
            // Older versions refuse the option, and ignore the variable.
            tool = tool.configure(|command| command.env("PIP_BREAK_SYSTEM_PACKAGES", "1"));
        }
        Ok(tool)
    }
}

fn exists(path: &str) -> bool {
    fs::stat(path, Links::Follow).is_ok()
}
