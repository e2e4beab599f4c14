mod rule;
mod table;

use drover_sdk::{Call, ModuleResult, Result, bail, error};
use serde::Deserialize;

use self::rule::Rule;
use self::table::Table;
use crate::State;

#[derive(Deserialize)]
pub struct Arguments {
    table: String,
    chain: Option<String>,
    state: State,
    action: Action,
    rule_num: Option<String>,
    ip_version: IpVersion,
    chain_management: bool,
    flush: bool,
    policy: Option<String>,
    numeric: bool,
    wait: Option<String>,
    #[serde(flatten)]
    rule: Rule,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Append,
    Insert,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum IpVersion {
    Ipv4,
    Ipv6,
    Both,
}

impl IpVersion {
    fn name(self) -> &'static str {
        match self {
            Self::Ipv4 => "ipv4",
            Self::Ipv6 => "ipv6",
            Self::Both => "both",
        }
    }

    fn programs(self) -> &'static [&'static str] {
        match self {
            Self::Ipv4 => &["iptables"],
            Self::Ipv6 => &["ip6tables"],
            Self::Both => &["iptables", "ip6tables"],
        }
    }
}

enum Plan<'a> {
    Keep,
    /// Ansible reports a chain that isn't as wanted even where it may not mend it.
    OnlyReport,
    Run(Vec<&'a str>),
}

pub fn iptables(mut arguments: Arguments, call: &Call) -> Result<ModuleResult> {
    refuse_option("chain", arguments.chain.as_deref())?;
    refuse_option("rule_num", arguments.rule_num.as_deref())?;
    refuse_option("wait", arguments.wait.as_deref())?;
    // Ansible's `rule` doesn't show the implied target LOG.
    let shown = arguments.rule.words(arguments.ip_version)?.join(" ");
    arguments.rule.imply_logging()?;
    let rule = arguments.rule.words(arguments.ip_version)?;
    let mut changed = false;
    for program in arguments.ip_version.programs() {
        let table = Table::open(program, &arguments)?;
        let plan = plan(&arguments, &rule, &table)?;
        changed |= !matches!(plan, Plan::Keep);
        if let Plan::Run(words) = plan
            && !call.check_mode
        {
            crate::run(&table.command(&words))?;
        }
    }
    Ok(ModuleResult::new()
        .changed(changed)
        .with("ip_version", arguments.ip_version.name())
        .with("table", arguments.table)
        .with("chain", arguments.chain)
        .with("flush", arguments.flush)
        .with("rule", shown)
        .with("state", arguments.state.name())
        .with("chain_management", arguments.chain_management)
        .with("wait", arguments.wait))
}

fn plan<'a>(arguments: &'a Arguments, rule: &'a [String], table: &Table) -> Result<Plan<'a>> {
    let chain = arguments.chain.as_deref();
    if arguments.flush {
        return Ok(Plan::Run(["-F"].into_iter().chain(chain).collect()));
    }
    let Some(chain) = chain else { bail!("Either chain or flush parameter must be specified.") };
    if let Some(policy) = &arguments.policy {
        let is_set = table.policy(chain)? == *policy;
        return Ok(if is_set { Plan::Keep } else { Plan::Run(vec!["-P", chain, policy]) });
    }
    if rule.is_empty() {
        plan_chain(arguments, chain, table)
    } else {
        plan_rule(arguments, chain, rule, table)
    }
}

fn plan_chain<'a>(arguments: &Arguments, chain: &'a str, table: &Table) -> Result<Plan<'a>> {
    Ok(match (arguments.state, table.has_chain(chain)?) {
        (State::Present, true) | (State::Absent, false) => Plan::Keep,
        _ if !arguments.chain_management => Plan::OnlyReport,
        (State::Present, false) => Plan::Run(vec!["-N", chain]),
        (State::Absent, true) => Plan::Run(vec!["-X", chain]),
    })
}

fn plan_rule<'a>(
    arguments: &'a Arguments,
    chain: &'a str,
    rule: &'a [String],
    table: &Table,
) -> Result<Plan<'a>> {
    let mut words = match (arguments.state, table.has_rule(chain, rule)?, arguments.action) {
        (State::Present, true, _) | (State::Absent, false, _) => return Ok(Plan::Keep),
        (State::Present, false, Action::Append) => vec!["-A", chain],
        (State::Present, false, Action::Insert) => {
            let position = arguments.rule_num.as_deref().filter(|number| !number.is_empty());
            ["-I", chain].into_iter().chain(position).collect()
        }
        (State::Absent, true, _) => vec!["-D", chain],
    };
    words.extend(rule.iter().map(String::as_str));
    Ok(Plan::Run(words))
}

/// For the values that iptables would read as an option, as nothing before them demands an argument.
fn refuse_option(parameter: &str, value: Option<&str>) -> Result<()> {
    match value {
        Some(value) if value.starts_with('-') => {
            Err(error!("{parameter} can't be '{value}'").hint("iptables would take it for an option"))
        }
        _ => Ok(()),
    }
}
