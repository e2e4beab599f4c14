use drover_sdk::{Result, Value, bail, error};
use serde::Deserialize;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    #[serde(alias = "removed")]
    Absent,
    Latest,
    #[serde(alias = "installed")]
    Present,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Backend {
    #[default]
    #[serde(alias = "yum")]
    Auto,
    #[serde(alias = "dnf", alias = "yum4")]
    Dnf4,
    Dnf5,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Dnf {
    name: Vec<String>,
    state: Option<State>,
    pub list: Option<String>,
    pub use_backend: Backend,
    pub allow_downgrade: bool,
    pub allowerasing: bool,
    pub autoremove: bool,
    best: Option<bool>,
    nobest: Option<bool>,
    pub bugfix: bool,
    pub security: bool,
    pub cacheonly: bool,
    pub conf_file: Option<String>,
    pub disable_excludes: Option<String>,
    pub disable_gpg_check: bool,
    pub disable_plugin: Vec<String>,
    pub enable_plugin: Vec<String>,
    pub disablerepo: Vec<String>,
    pub enablerepo: Vec<String>,
    pub download_dir: Option<String>,
    pub download_only: bool,
    pub exclude: Vec<String>,
    pub install_weak_deps: bool,
    pub installroot: String,
    pub releasever: Option<String>,
    pub skip_broken: bool,
    pub sslverify: bool,
    pub update_cache: bool,
    pub update_only: bool,
    pub validate_certs: bool,
}

impl Dnf {
    pub fn state(&self) -> State {
        self.state.unwrap_or(if self.autoremove { State::Absent } else { State::Present })
    }

    pub fn best(&self) -> Option<bool> {
        self.nobest.map(|nobest| !nobest).or(self.best)
    }

    pub fn names(&self) -> Result<Vec<&str>> {
        let names = items(&self.name);
        if let [name] = names[..]
            && name.contains(' ')
            && !name.contains(['@', '<', '>', '='])
            && !is_file(name)
        {
            bail!(
                "It appears that a space separated string of packages was passed in as an argument. To operate \
                 on several packages, pass a comma separated string of packages or a list of packages."
            );
        }
        if let Some(name) = names.iter().find(|name| name.starts_with('-')) {
            return Err(error!("{name} is not a package's name").hint("give options as parameters"));
        }
        if self.autoremove && self.state() != State::Absent {
            let error = error!("Autoremove should be used alone or with state=absent");
            return Err(error.with("results", Vec::<Value>::new()));
        }
        Ok(names)
    }
}

/// Each item of a list may be several, with commas between them.
pub fn items(list: &[String]) -> Vec<&str> {
    list.iter().flat_map(|item| item.split(',')).map(str::trim).filter(|item| !item.is_empty()).collect()
}

pub fn is_file(name: &str) -> bool {
    name.contains("://") || name.ends_with(".rpm")
}
