//! A rule, in the long form that ufw(8) describes.

use drover_sdk::{Result, bail};
use serde::Deserialize;

use super::session::{RULE_MARKER, Session};

#[derive(Deserialize)]
pub struct Rule {
    #[serde(rename = "rule")]
    action: Option<String>,
    route: bool,
    delete: bool,
    log: bool,
    insert: Option<i64>,
    insert_relative_to: Anchor,
    interface: Option<String>,
    interface_in: Option<String>,
    interface_out: Option<String>,
    from_ip: String,
    from_port: Option<String>,
    to_ip: String,
    to_port: Option<String>,
    proto: Option<String>,
    name: Option<String>,
    comment: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Anchor {
    Zero,
    FirstIpv4,
    LastIpv4,
    FirstIpv6,
    LastIpv6,
}

impl Rule {
    pub fn check(&self, direction: Option<&str>) -> Result<()> {
        if self.action.is_none() {
            return Ok(());
        }
        if !matches!(direction, None | Some("in" | "out")) {
            bail!(
                r#"For rules, direction must be one of "in" and "out", or direction must not be specified."#
            );
        }
        if !self.route && given(&self.interface_in).is_some() && given(&self.interface_out).is_some() {
            bail!("Only route rules can combine interface_in and interface_out");
        }
        Ok(())
    }

    /// Says whether a dry run differs from `rules`. After a real one, the caller compares.
    pub fn apply(&self, session: &mut Session, direction: Option<&str>, rules: &str) -> Result<bool> {
        let Some(action) = &self.action else { return Ok(false) };
        let position = self.position(session)?.map(|position| position.to_string());
        let version = session.run(&["--version"])?;
        if given(&self.comment).is_some() && predates_comments(&version) {
            bail!("comment needs ufw 0.35 or later");
        }

        let switches = [(session.is_dry(), "--dry-run"), (self.route, "route"), (self.delete, "delete")];
        let mut words =
            Vec::from_iter(switches.into_iter().filter_map(|(is_on, word)| is_on.then_some(word)));
        words.extend(position.iter().flat_map(|position| ["insert", position]));
        words.push(action);
        words.extend(direction);
        words.extend(self.clauses());
        let output = session.run(&words)?;
        Ok(session.is_dry() && would_change(rules, &output))
    }

    fn clauses(&self) -> Vec<&str> {
        let interfaces = [
            ("on", given(&self.interface)),
            ("in on", given(&self.interface_in)),
            ("out on", given(&self.interface_out)),
        ];
        let traffic = [
            ("from", Some(self.from_ip.as_str())),
            ("port", given(&self.from_port)),
            ("to", Some(self.to_ip.as_str())),
            ("port", given(&self.to_port)),
            ("proto", given(&self.proto)),
            ("app", given(&self.name)),
            ("comment", given(&self.comment)),
        ];
        spell(&interfaces).chain(self.log.then_some("log")).chain(spell(&traffic)).collect()
    }

    /// None means the end, which ufw has no number for.
    fn position(&self, session: &mut Session) -> Result<Option<i64>> {
        let Some(offset) = self.insert.filter(|_| !self.delete) else { return Ok(None) };
        if self.insert_relative_to == Anchor::Zero {
            return Ok(Some(offset));
        }
        let listing = session.unlisted(&["status", "numbered"])?;
        let numbered = Vec::from_iter(listing.lines().filter_map(number_and_family));
        let last = numbered.iter().map(|(number, _)| *number).max().unwrap_or(0);
        let last_ipv4 = numbered.iter().filter(|(_, is_ipv6)| !is_ipv6).map(|(number, _)| *number).max();
        let anchor = match self.insert_relative_to {
            Anchor::Zero => 0,
            Anchor::FirstIpv4 => 1,
            Anchor::LastIpv4 => last_ipv4.unwrap_or(1),
            Anchor::FirstIpv6 => last_ipv4.unwrap_or(0) + 1,
            Anchor::LastIpv6 if numbered.iter().any(|(_, is_ipv6)| *is_ipv6) => last,
            Anchor::LastIpv6 => last + 1,
        };
        Ok(Some(offset.saturating_add(anchor)).filter(|position| *position <= last))
    }
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

/// The keywords and value of each clause that has one.
fn spell<'a>(clauses: &[(&'a str, Option<&'a str>)]) -> impl Iterator<Item = &'a str> {
    let stated = clauses
        .iter()
        .filter_map(|(keywords, value)| Some((*keywords, value.filter(|text| !text.is_empty())?)));
    stated.flat_map(|(keywords, value)| keywords.split(' ').chain([value]))
}

/// From a line such as `[ 3] 22/tcp (v6)  ALLOW IN  Anywhere (v6)`: its number, and whether it is for IPv6.
fn number_and_family(line: &str) -> Option<(i64, bool)> {
    let (number, rule) = line.strip_prefix('[')?.split_once(']')?;
    Some((number.trim().parse().ok()?, rule.contains("(v6)")))
}

fn predates_comments(version: &str) -> bool {
    let minor = version.strip_prefix("ufw 0.").and_then(|rest| rest.split(['.', '\n', '-']).next());
    minor.and_then(|minor| minor.parse::<u32>().ok()).is_some_and(|minor| minor < 35)
}

/// A dry run prints the whole of each file that it would write: IPv4's, IPv6's, both or neither.
fn would_change(rules: &str, output: &str) -> bool {
    output.split("*filter").skip(1).any(|file| {
        let is_ipv6 = file.contains(":ufw6-");
        let current = summaries(rules).filter(|rule| is_for_ipv6(rule) == is_ipv6);
        !current.eq(summaries(file))
    })
}

fn summaries(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| line.starts_with(RULE_MARKER))
}

/// The destination follows the marker, the action, the protocol and the port.
fn is_for_ipv6(summary: &str) -> bool {
    summary.split(' ').nth(6).is_some_and(|destination| destination.contains(':'))
}
