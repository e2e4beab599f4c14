use drover_files::path;
use drover_sdk::{Result, Value, bail, env, error, fs};
use serde::Deserialize;

use crate::client::refuse_option;

#[derive(Deserialize)]
pub struct Git {
    pub repo: String,
    pub dest: Option<String>,
    pub version: String,
    pub remote: String,
    pub refspec: Option<String>,
    pub reference: Option<String>,
    depth: Option<i64>,
    pub single_branch: bool,
    pub clone: bool,
    pub update: bool,
    pub force: bool,
    pub bare: bool,
    pub separate_git_dir: Option<String>,
    pub recursive: bool,
    pub track_submodules: bool,
    key_file: Option<String>,
    ssh_opts: Option<String>,
    #[serde(default)]
    accept_hostkey: bool,
    #[serde(default)]
    accept_newhostkey: bool,
    pub verify_commit: bool,
    #[serde(default)]
    pub gpg_allowlist: Vec<String>,
    pub archive: Option<String>,
    pub archive_prefix: Option<String>,
    umask: Option<Value>,
    pub executable: Option<String>,
}

impl Git {
    /// With absolute paths, and without the empty values that roles pass for "none".
    pub fn checked(mut self) -> Result<Self> {
        let Self { dest, refspec, reference, separate_git_dir, key_file, archive, executable, .. } =
            &mut self;
        for optional in [dest, refspec, reference, separate_git_dir, key_file, archive, executable] {
            optional.take_if(|text| text.is_empty());
        }
        refuse_option("repo", &self.repo)?;
        refuse_option("version", &self.version)?;
        refuse_option("remote", &self.remote)?;
        refuse_option("refspec", self.refspec.as_deref().unwrap_or_default())?;
        // git ignores a depth for a plain path.
        if self.repo.starts_with(['/', '~']) {
            self.repo = format!("file://{}", path::expand(&self.repo));
        }
        if let Some(dest) = &mut self.dest {
            let start = if dest.starts_with('/') { String::new() } else { fs::real_path(".")? };
            *dest = path::normalise(&path::join(&start, dest));
        }
        self.separate_git_dir = self.separate_git_dir.as_deref().map(fs::real_path).transpose()?;
        Ok(self)
    }

    pub fn follows_head(&self) -> bool {
        self.version == "HEAD"
    }

    /// Empty for the whole history.
    pub fn depth_options(&self) -> Vec<String> {
        let depth = self.depth.filter(|depth| *depth > 0);
        depth.map(|depth| vec!["--depth".to_owned(), depth.to_string()]).unwrap_or_default()
    }

    pub fn is_shallow(&self) -> bool {
        !self.depth_options().is_empty()
    }

    pub fn umask(&self) -> Result<Option<u32>> {
        let Some(umask) = &self.umask else { return Ok(None) };
        let Some(digits) = umask.as_str() else { bail!("umask must be defined as a quoted octal integer") };
        match u32::from_str_radix(digits.trim().trim_start_matches("0o"), 8) {
            Ok(umask) => Ok(Some(umask & 0o777)),
            Err(_) => Err(error!("umask must be an octal integer").hint("write it as '022'")),
        }
    }

    /// For `GIT_SSH_COMMAND`, which git gives to a shell.
    pub fn ssh_command(&self) -> String {
        let given = |name| env::get(name).filter(|value| !value.is_empty());
        let program =
            given("GIT_SSH").or_else(|| given("GIT_SSH_COMMAND")).unwrap_or_else(|| "ssh".to_owned());
        let mut words = Vec::from_iter([Some(program), self.ssh_opts.clone()].into_iter().flatten());
        words.extend(self.accept_hostkey.then(|| "-o StrictHostKeyChecking=no".to_owned()));
        words.extend(self.accept_newhostkey.then(|| "-o StrictHostKeyChecking=accept-new".to_owned()));
        words.push("-o BatchMode=yes".to_owned());
        if let Some(key_file) = &self.key_file {
            words.push(format!("-i '{}' -o IdentitiesOnly=yes", key_file.replace('\'', r"'\''")));
        }
        words.join(" ")
    }
}
