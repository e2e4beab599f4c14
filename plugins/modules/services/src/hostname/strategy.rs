//! Where each kind of system keeps its name.

use drover_files::{TextFile, Tool};
use drover_sdk::pytext::encode_os_text;
use drover_sdk::{ErrorKind, Result, bail, error, fs, system};

use crate::manager;

const LONGEST_NAME: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    Systemd,
    /// `/etc/hostname` alone.
    File,
    /// That file, and the `hostname` program.
    Generic,
    OpenRc,
    RedHat,
    Sles,
}

impl Strategy {
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "debian" | "systemd" => Ok(Self::Systemd),
            "alpine" | "generic" => Ok(Self::Generic),
            "openrc" => Ok(Self::OpenRc),
            "redhat" => Ok(Self::RedHat),
            "sles" => Ok(Self::Sles),
            _ => Err(error!("the strategy '{name}' is not supported").hint("only those for Linux are")),
        }
    }

    pub fn detect() -> Result<Self> {
        if manager::is_systemd_running() {
            return Ok(Self::Systemd);
        }
        let release = TextFile::read("/etc/os-release", "utf-8")?;
        let field = |key| setting(release.text(), key).unwrap_or_default();
        match field("ID") {
            "alpine" => Ok(Self::Generic),
            "gentoo" => Ok(Self::OpenRc),
            "altlinux" | "amzn" | "centos" | "cloudlinux" | "ol" | "rhel" | "scientific" => Ok(Self::RedHat),
            "sles" if field("VERSION_ID") < "13" => Ok(Self::Sles),
            "debian" | "void" => Ok(Self::File),
            id if id == "ubuntu"
                || ["debian", "ubuntu"].iter().any(|like| field("ID_LIKE").contains(like)) =>
            {
                Ok(Self::File)
            }
            id => {
                let mut title = id.to_owned();
                title.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
                Err(error!("hostname module cannot be used on platform Linux ({title})")
                    .hint("name a strategy with `use`"))
            }
        }
    }

    /// The file, and the variable in it if it holds more than the name.
    fn file(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::OpenRc => ("/etc/conf.d/hostname", Some("hostname")),
            Self::RedHat => ("/etc/sysconfig/network", Some("HOSTNAME")),
            Self::Sles => ("/etc/HOSTNAME", None),
            Self::Systemd | Self::File | Self::Generic => ("/etc/hostname", None),
        }
    }

    pub fn permanent_name(self) -> Result<String> {
        if self == Self::Systemd {
            return hostnamectl(&["--static", "status"]);
        }
        let (path, variable) = self.file();
        let file = TextFile::read(path, "utf-8")?;
        match variable.map_or(Some(file.text().trim()), |variable| setting(file.text(), variable)) {
            None if self == Self::RedHat => bail!("Unable to locate HOSTNAME entry in {path}"),
            name => Ok(name.unwrap_or_default().to_owned()),
        }
    }

    /// Nothing, if the strategy leaves that to the next boot.
    pub fn running_name(self) -> Result<Option<String>> {
        match self {
            Self::Systemd => hostnamectl(&["--transient", "status"]).map(Some),
            Self::Generic => Ok(Some(system::kernel().node_name)),
            _ => Ok(None),
        }
    }

    pub fn set_permanent_name(self, name: &str) -> Result<()> {
        if self == Self::Systemd {
            if name.len() > LONGEST_NAME {
                bail!(
                    "name cannot be longer than {LONGEST_NAME} characters on systemd servers, try a shorter name"
                );
            }
            return hostnamectl(&["--pretty", "--static", "set-hostname", name]).map(drop);
        }
        let (path, variable) = self.file();
        let text = match variable {
            None => format!("{name}\n"),
            Some(variable) => {
                let quote = if self == Self::OpenRc { "\"" } else { "" };
                with_setting(
                    TextFile::read(path, "utf-8")?.text(),
                    variable,
                    &format!("{quote}{name}{quote}"),
                )
            }
        };
        match fs::replace(path, &encode_os_text(&text), 0o644) {
            // In a container the file is a mount of its own.
            Err(error) if error.kind == ErrorKind::Busy => {
                Ok(fs::write(path, &encode_os_text(&text), 0o644)?)
            }
            outcome => Ok(outcome?),
        }
    }

    pub fn set_running_name(self, name: &str) -> Result<()> {
        match self {
            Self::Systemd => hostnamectl(&["--transient", "set-hostname", name]).map(drop),
            _ => Tool::require("hostname")?.with(["-F", self.file().0]).check().map(drop),
        }
    }
}

fn hostnamectl(arguments: &[&str]) -> Result<String> {
    let ran = Tool::require("hostnamectl")?.with(arguments).run()?;
    if !ran.succeeded() {
        bail!("Command failed rc={}, out={}, err={}", ran.status, ran.stdout, ran.stderr);
    }
    Ok(ran.stdout.trim().to_owned())
}

fn setting<'a>(text: &'a str, variable: &str) -> Option<&'a str> {
    let mut settings = text.lines().filter_map(|line| line.split_once('='));
    settings
        .find(|(name, _)| name.trim() == variable)
        .map(|(_, value)| value.trim().trim_matches(['"', '\'']))
}

fn with_setting(text: &str, variable: &str, value: &str) -> String {
    let new = format!("{variable}={value}\n");
    if setting(text, variable).is_none() {
        let separator = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        return format!("{text}{separator}{new}");
    }
    text.split_inclusive('\n')
        .map(|line| if setting(line, variable).is_some() { new.as_str() } else { line })
        .collect()
}
