//! The tools that decide whether an init script runs at boot.

use drover_files::Tool;
use drover_sdk::{Error, Result, bail};

use crate::init_script::InitScript;
use crate::state;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    RcUpdate,
    UpdateRc,
    Insserv,
    Chkconfig,
}

const SYSV_TOOLS: [(&str, Kind); 3] =
    [("update-rc.d", Kind::UpdateRc), ("insserv", Kind::Insserv), ("chkconfig", Kind::Chkconfig)];

pub struct Boot<'a> {
    kind: Kind,
    tool: Tool,
    script: InitScript<'a>,
    runlevel: &'a str,
}

impl<'a> Boot<'a> {
    pub fn find(script: InitScript<'a>, is_openrc: bool, runlevel: Option<&'a str>) -> Result<Self> {
        let runlevel = runlevel.unwrap_or("default");
        state::check_name(runlevel)?;
        let candidates: &[_] = if is_openrc { &[("rc-update", Kind::RcUpdate)] } else { &SYSV_TOOLS };
        match candidates.iter().find_map(|(name, kind)| Some((Tool::find(name)?, *kind))) {
            Some((tool, kind)) => Ok(Self { kind, tool, script, runlevel }),
            None => Err(state::not_found(script.0, "host")
                .hint("`enabled` needs update-rc.d, insserv, chkconfig or rc-update")),
        }
    }

    /// With these tools, Ansible's check mode reports the change and nothing else.
    pub fn ends_check_early(&self) -> bool {
        matches!(self.kind, Kind::RcUpdate | Kind::Chkconfig)
    }

    pub fn differs(&self, enabled: bool) -> Result<bool> {
        let name = self.script.0;
        match self.kind {
            Kind::UpdateRc | Kind::Insserv => Ok(self.script.is_enabled() != enabled),
            Kind::RcUpdate => {
                let listing = self.tool.with(["show"]).read()?;
                let mut rows = listing.lines().filter_map(|line| line.split_once('|'));
                let runlevels = rows.find(|(service, _)| service.trim() == name).unwrap_or_default().1;
                Ok(runlevels.split_whitespace().any(|runlevel| runlevel == self.runlevel) != enabled)
            }
            Kind::Chkconfig => {
                let listing = self.tool.with(["--list", name]).run()?;
                if listing.stderr.contains("chkconfig --add") {
                    return Ok(true);
                }
                if !listing.stdout.contains(name) {
                    bail!("service {name} does not support chkconfig");
                }
                let switch = if enabled { "on" } else { "off" };
                Ok(![3, 5].iter().all(|runlevel| listing.stdout.contains(&format!("{runlevel}:{switch}"))))
            }
        }
    }

    pub fn set(&self, enabled: bool) -> Result<()> {
        let name = self.script.0;
        match (self.kind, enabled) {
            (Kind::RcUpdate, true) => self.run(&["add", name, self.runlevel]),
            (Kind::RcUpdate, false) => self.run(&["delete", name, self.runlevel]),
            (Kind::UpdateRc, true) => {
                if !self.script.has_stop_links() {
                    self.run(&[name, "defaults"])?;
                }
                self.run(&[name, "enable"])
            }
            (Kind::UpdateRc, false) => self.run(&[name, "disable"]),
            (Kind::Insserv, true) => self.run(&[name]),
            (Kind::Insserv, false) => self.run(&["-r", name]),
            (Kind::Chkconfig, _) => {
                if self.tool.with(["--list", name]).run()?.stderr.contains("chkconfig --add") {
                    self.run(&["--add", name])?;
                }
                self.run(&[name, if enabled { "on" } else { "off" }])
            }
        }
    }

    fn run(&self, arguments: &[&str]) -> Result<()> {
        let ran = self.tool.with(arguments).run()?;
        if ran.succeeded() {
            return Ok(());
        }
        Err(Error::new(if ran.stderr.is_empty() { ran.stdout } else { ran.stderr }))
    }
}
