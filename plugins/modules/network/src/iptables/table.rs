//! One table of one IP version, as `iptables` or `ip6tables` shows it.

use drover_files::Tool;
use drover_sdk::{Context, Result};

use super::Arguments;
use crate::State;

/// The exit code for a lack of rights or a held lock.
const RESOURCE_PROBLEM: i32 = 4;
const FIRST_TO_WAIT_FOR_SECONDS: [u32; 2] = [1, 6];

pub struct Table {
    tool: Tool,
    wait: Option<String>,
    numeric: bool,
    state: State,
}

impl Table {
    pub fn open(program: &str, arguments: &Arguments) -> Result<Self> {
        let tool = Tool::require(program)?;
        let wait = match &arguments.wait {
            Some(seconds) if !seconds.is_empty() && can_wait(&tool)? => Some(seconds.clone()),
            _ => None,
        };
        let tool = tool.with(["-t", &arguments.table]);
        Ok(Self { tool, wait, numeric: arguments.numeric, state: arguments.state })
    }

    pub fn command(&self, words: &[&str]) -> Tool {
        self.tool.with(words).with(self.wait.iter().flat_map(|seconds| ["-w", seconds]))
    }

    pub fn policy(&self, chain: &str) -> Result<String> {
        let listing = crate::run(&self.listing(chain))?;
        let heading = listing.lines().next().unwrap_or_default();
        let policy = heading.split_once("(policy ").and_then(|(_, rest)| rest.split([' ', ')']).next());
        policy.map(str::to_owned).context("Can't detect current policy")
    }

    pub fn has_chain(&self, chain: &str) -> Result<bool> {
        self.finds(&self.listing(chain))
    }

    pub fn has_rule(&self, chain: &str, rule: &[String]) -> Result<bool> {
        self.finds(&self.command(&["-C", chain]).with(rule))
    }

    fn listing(&self, chain: &str) -> Tool {
        self.command(&["-L", chain]).with(self.numeric.then_some("--numeric"))
    }

    /// What could not be looked for must not pass for absent. If it is wanted, adding it will fail.
    fn finds(&self, search: &Tool) -> Result<bool> {
        let ran = search.run()?;
        if ran.status == RESOURCE_PROBLEM && self.state == State::Absent {
            return Err(crate::failure(&ran));
        }
        Ok(ran.succeeded())
    }
}

/// From a line such as `iptables v1.8.9 (nf_tables)`.
fn can_wait(tool: &Tool) -> Result<bool> {
    let line = crate::run(&tool.with(["--version"]))?;
    let version = line.split_whitespace().nth(1).unwrap_or_default().trim_start_matches('v');
    Ok(version.split('.').map_while(|number| number.parse::<u32>().ok()).ge(FIRST_TO_WAIT_FOR_SECONDS))
}
