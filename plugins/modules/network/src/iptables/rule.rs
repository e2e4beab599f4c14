//! A rule's parameters, as arguments of `iptables`.
//!
//! Their order is Ansible's. The kernel keeps a rule's matches in the order given, so with another
//! one a rule that Ansible made would not be found.

use drover_sdk::{Map, Result, Value, bail, error};
use serde::Deserialize;

use super::{IpVersion, refuse_option};

#[derive(Deserialize)]
pub struct Rule {
    protocol: Option<String>,
    source: Option<String>,
    destination: Option<String>,
    #[serde(rename = "match")]
    extensions: Vec<String>,
    tcp_flags: Option<Map>,
    jump: Option<String>,
    gateway: Option<String>,
    log_prefix: Option<String>,
    log_level: Option<String>,
    to_destination: Option<String>,
    destination_ports: Vec<String>,
    to_source: Option<String>,
    goto: Option<String>,
    in_interface: Option<String>,
    out_interface: Option<String>,
    fragment: Option<String>,
    set_counters: Option<String>,
    source_port: Option<String>,
    destination_port: Option<String>,
    to_ports: Option<String>,
    set_dscp_mark: Option<String>,
    set_dscp_mark_class: Option<String>,
    syn: Syn,
    ctstate: Vec<String>,
    src_range: Option<String>,
    dst_range: Option<String>,
    match_set: Option<String>,
    match_set_flags: Option<String>,
    limit: Option<String>,
    limit_burst: Option<String>,
    uid_owner: Option<String>,
    gid_owner: Option<String>,
    reject_with: Option<String>,
    icmp_type: Option<String>,
    comment: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Syn {
    Ignore,
    Match,
    Negate,
}

/// An option of iptables, and the parameter that gives its value.
type Setting<'a> = (&'a str, &'a Option<String>);

struct Words<'a> {
    words: Vec<String>,
    /// The extensions that the task loads itself.
    loaded: &'a [String],
}

impl Rule {
    pub fn imply_logging(&mut self) -> Result<()> {
        let logs = self.log_prefix.is_some() || self.log_level.is_some();
        if logs && self.jump.get_or_insert_with(|| "LOG".to_owned()) != "LOG" {
            bail!("Logging options can only be used with the LOG jump target.");
        }
        Ok(())
    }

    pub fn words(&self, version: IpVersion) -> Result<Vec<String>> {
        let mut words = Words { words: Vec::new(), loaded: &self.extensions };
        words.set(&[("-p", &self.protocol), ("-s", &self.source), ("-d", &self.destination)])?;
        self.extensions.iter().for_each(|extension| words.push(&["-m", extension]));
        if let Some(flags) = &self.tcp_flags {
            let [examined, set] = tcp_flags(flags)?;
            words.push(&["--tcp-flags", &examined, &set]);
        }
        self.add_target_and_ports(&mut words)?;
        self.add_matches(&mut words)?;
        if self.jump.is_none() && self.reject_with.is_some() {
            words.push(&["-j", "REJECT"]);
        }
        words.set(&[("--reject-with", &self.reject_with), (self.icmp_option(version)?, &self.icmp_type)])?;
        words.set_in("comment", &[("--comment", &self.comment)])?;
        Ok(words.words)
    }

    fn add_target_and_ports(&self, words: &mut Words) -> Result<()> {
        let jump = self.jump.as_deref().unwrap_or_default();
        words.set(&[("-j", &self.jump)])?;
        if jump.eq_ignore_ascii_case("TEE") {
            words.set(&[("--gateway", &self.gateway)])?;
        }
        words.set(&[
            ("--log-prefix", &self.log_prefix),
            ("--log-level", &self.log_level),
            ("--to-destination", &self.to_destination),
        ])?;
        words.list_in("multiport", "--dports", &self.destination_ports);
        refuse_option("fragment", self.fragment.as_deref().map(|value| value.trim_start_matches('!')))?;
        words.set(&[
            ("--to-source", &self.to_source),
            ("-g", &self.goto),
            ("-i", &self.in_interface),
            ("-o", &self.out_interface),
            ("-f", &self.fragment),
            ("-c", &self.set_counters),
            ("--source-port", &self.source_port),
            ("--destination-port", &self.destination_port),
            ("--to-ports", &self.to_ports),
            ("--set-dscp", &self.set_dscp_mark),
            ("--set-dscp-class", &self.set_dscp_mark_class),
        ])?;
        if (self.set_dscp_mark.is_some() || self.set_dscp_mark_class.is_some()) && jump != "DSCP" {
            words.push(&["-j", "DSCP"]);
        }
        Ok(())
    }

    fn add_matches(&self, words: &mut Words) -> Result<()> {
        words.push(match self.syn {
            Syn::Ignore => &[],
            Syn::Match => &["--syn"],
            Syn::Negate => &["!", "--syn"],
        });
        if words.has_loaded("state") && !words.has_loaded("conntrack") {
            words.list_in("state", "--state", &self.ctstate);
        } else {
            words.list_in("conntrack", "--ctstate", &self.ctstate);
        }
        words.set_in("iprange", &[("--src-range", &self.src_range), ("--dst-range", &self.dst_range)])?;
        if self.match_set.is_some() {
            let Some(flags) = &self.match_set_flags else { bail!("match_set needs match_set_flags") };
            words.set_in("set", &[("--match-set", &self.match_set)])?;
            words.push(&[flags]);
        }
        words.set_in("limit", &[("--limit", &self.limit), ("--limit-burst", &self.limit_burst)])?;
        words.set_in("owner", &[("--uid-owner", &self.uid_owner), ("--gid-owner", &self.gid_owner)])
    }

    fn icmp_option(&self, version: IpVersion) -> Result<&'static str> {
        match version {
            IpVersion::Both if self.icmp_type.is_some() => {
                Err(error!("icmp_type can't be for both IP versions")
                    .hint("their types differ, so write a task for each"))
            }
            IpVersion::Ipv6 => Ok("--icmpv6-type"),
            _ => Ok("--icmp-type"),
        }
    }
}

impl Words<'_> {
    fn push(&mut self, words: &[&str]) {
        self.words.extend(words.iter().map(|word| (*word).to_owned()));
    }

    fn has_loaded(&self, extension: &str) -> bool {
        self.loaded.iter().any(|loaded| loaded == extension)
    }

    fn load(&mut self, extension: &str) {
        if !self.has_loaded(extension) {
            self.push(&["-m", extension]);
        }
    }

    fn set(&mut self, settings: &[Setting]) -> Result<()> {
        for (option, value) in settings {
            let Some(value) = value else { continue };
            // To leave the option out would make a wider rule than was meant.
            if value.is_empty() {
                return Err(error!("The value for iptables' {option} is empty")
                    .hint("leave the parameter out, as with `default(omit, true)`"));
            }
            match value.strip_prefix('!') {
                Some(inverted) => self.push(&["!", option, inverted]),
                None => self.push(&[option, value]),
            }
        }
        Ok(())
    }

    fn set_in(&mut self, extension: &str, settings: &[Setting]) -> Result<()> {
        if settings.iter().any(|(_, value)| value.is_some()) {
            self.load(extension);
        }
        self.set(settings)
    }

    fn list_in(&mut self, extension: &str, option: &str, items: &[String]) {
        if !items.is_empty() {
            self.load(extension);
            self.push(&[option, &items.join(",")]);
        }
    }
}

/// The flags to look at, and those that must be on.
fn tcp_flags(given: &Map) -> Result<[String; 2]> {
    if let Some(key) = given.keys().find(|key| !matches!(key.as_str(), Some("flags" | "flags_set"))) {
        bail!(
            "Unsupported parameters for (iptables) module: tcp_flags.{key}. \
             Supported parameters include: flags, flags_set."
        );
    }
    let joined = |key: &str| {
        let text = match given.get(key) {
            None | Some(Value::Null) => bail!("tcp_flags needs both flags and flags_set"),
            Some(Value::List(flags)) => Vec::from_iter(flags.iter().map(Value::to_string)).join(","),
            Some(flags) => flags.to_string(),
        };
        refuse_option("tcp_flags", Some(&text))?;
        Ok(text)
    };
    Ok([joined("flags")?, joined("flags_set")?])
}
