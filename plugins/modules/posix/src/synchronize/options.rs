//! The task's parameters, and the flags of rsync that they stand for.

use drover_sdk::warn;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Options {
    pub src: Option<String>,
    pub dest: Option<String>,
    pub mode: Mode,
    pub dest_port: Option<u16>,
    pub private_key: Option<String>,
    pub rsync_path: Option<String>,
    pub set_remote_user: bool,
    pub use_ssh_args: bool,
    pub ssh_connection_multiplexing: bool,
    pub verify_host: bool,
    #[serde(default)]
    pub link_dest: Vec<String>,
    pub rsync_opts: Vec<String>,
    rsync_timeout: u32,
    archive: bool,
    checksum: bool,
    compress: bool,
    copy_links: bool,
    delay_updates: bool,
    delete: bool,
    dirs: bool,
    existing_only: bool,
    partial: bool,
    recursive: Option<bool>,
    links: Option<bool>,
    perms: Option<bool>,
    times: Option<bool>,
    owner: Option<bool>,
    group: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Pull,
    Push,
}

impl Options {
    /// In the order that Ansible's `cmd` has them.
    pub fn flags(&self, check_mode: bool) -> Vec<String> {
        let timeout = format!("--timeout={}", self.rsync_timeout);
        let switches = [
            (self.delay_updates, "--delay-updates"),
            (self.delay_updates, "-F"),
            (self.compress, "--compress"),
            (self.rsync_timeout != 0, &timeout),
            (check_mode, "--dry-run"),
            (self.delete, "--delete-after"),
            (self.existing_only, "--existing"),
            (self.checksum, "--checksum"),
            (self.copy_links, "--copy-links"),
            (self.archive, "--archive"),
        ];
        let switches = switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag.to_owned());
        switches.chain(self.departures_from_archive()).chain(self.dirs.then(|| "--dirs".to_owned())).collect()
    }

    pub fn extra_options(&self) -> Vec<String> {
        if self.rsync_opts.iter().any(String::is_empty) {
            warn("An item of rsync_opts is empty, and is left out.");
        }
        self.rsync_opts.iter().cloned().chain(self.partial.then(|| "--partial".to_owned())).collect()
    }

    fn departures_from_archive(&self) -> impl Iterator<Item = String> {
        let parts = [
            ("recursive", self.recursive),
            ("links", self.links),
            ("perms", self.perms),
            ("times", self.times),
            ("owner", self.owner),
            ("group", self.group),
        ];
        let prefix = if self.archive { "--no-" } else { "--" };
        let departures = parts.into_iter().filter(|(_, wanted)| *wanted == Some(!self.archive));
        departures.map(move |(name, _)| format!("{prefix}{name}"))
    }
}
