//! Which hosts a pattern selects, and in what order.

use std::collections::HashSet;
use std::sync::Arc;

use drover_settings::Mismatch;
use drover_value::{Diagnostic, Result, Warn};
use indexmap::IndexMap;

use crate::host_pattern::{Matcher, Subscript, terms};
use crate::{Host, Inventory};

impl Inventory {
    /// The union of the pattern's plain terms, in the order given, narrowed by those that start
    /// with `&` or `!`. Without a plain term, `all` is narrowed.
    pub fn select(&self, pattern: &str, warn: &Warn) -> Result<Vec<Arc<Host>>> {
        self.select_list(&[pattern], warn)
    }

    /// Like [`select`](Self::select), for a play whose `hosts` is a list. Joining the list with
    /// commas would differ, since a comma stops colons from separating terms.
    pub fn select_list(&self, patterns: &[impl AsRef<str>], warn: &Warn) -> Result<Vec<Arc<Host>>> {
        self.evaluate(patterns.iter().flat_map(|pattern| terms(pattern.as_ref())), warn)
    }

    /// Like [`select`](Self::select), where `@path` stands for the lines of a file.
    pub fn select_limit(&self, pattern: &str, warn: &Warn) -> Result<Vec<Arc<Host>>> {
        let mut expanded = Vec::new();
        for term in terms(pattern) {
            match term.strip_prefix('@') {
                Some(path) => expanded.extend(read_limit_file(path)?),
                None => expanded.push(term.to_owned()),
            }
        }
        if expanded.is_empty() && pattern.contains('@') {
            // No terms would mean every host, which is the opposite of what an empty list says.
            return Err(Diagnostic::new(format!("the limit '{pattern}' names no hosts: the file is empty")));
        }
        self.evaluate(expanded.iter().map(String::as_str), warn)
    }

    fn evaluate<'a>(&self, terms: impl Iterator<Item = &'a str>, warn: &Warn) -> Result<Vec<Arc<Host>>> {
        let (narrowing, mut plain): (Vec<&str>, Vec<&str>) =
            terms.partition(|term| term.starts_with(['&', '!']));
        if plain.is_empty() {
            plain.push("all");
        }
        let mut selected = Vec::new();
        for term in plain {
            match self.host(term) {
                Some(host) => selected.push(host.clone()),
                None => selected.extend(self.match_term(term, warn)?),
            }
        }
        let mut excluded = HashSet::new();
        for term in narrowing {
            let (operator, rest) = term.split_at(1);
            if rest.is_empty() {
                return Err(Diagnostic::new(format!(
                    "the `{operator}` in a host pattern has no name after it"
                ))
                .hint(format!("write `{operator}name`, without a space")));
            }
            let names: HashSet<Arc<str>> =
                self.match_term(rest, warn)?.iter().map(|host| host.name.clone()).collect();
            match operator {
                "&" => selected.retain(|host| names.contains(&host.name)),
                _ => excluded.extend(names),
            }
        }
        selected.retain(|host| excluded.insert(host.name.clone()));
        Ok(selected)
    }

    fn match_term(&self, term: &str, warn: &Warn) -> Result<Vec<Arc<Host>>> {
        let (text, subscript) = Subscript::split(term);
        let hosts = self.match_names(text, warn)?;
        let Some(subscript) = subscript else { return Ok(hosts) };
        let out_of_range = || Diagnostic::new(format!("No hosts matched the subscripted pattern '{term}'"));
        subscript.apply(hosts).ok_or_else(out_of_range)
    }

    fn match_names(&self, text: &str, warn: &Warn) -> Result<Vec<Arc<Host>>> {
        let matcher = Matcher::new(text)?;
        let groups = matching(&self.groups, &matcher)?;
        let mut hosts: Vec<Arc<Host>> =
            groups.iter().flat_map(|&group| self.members_of(group)).cloned().collect();
        // A group hides a host of the same name, unless the name could be a pattern.
        if hosts.is_empty() || !matches!(matcher, Matcher::Name(_)) || text.contains('.') {
            let named = matching(&self.hosts, &matcher)?.into_iter().map(|index| &self.hosts[index]);
            hosts.extend(named.filter(|host| !host.implicit).cloned());
        }
        if hosts.is_empty()
            && let Some(localhost) = self.find(text)
        {
            if localhost.implicit {
                self.implicit_localhost.get_or_init(|| localhost.clone());
            }
            hosts.push(localhost);
        }
        if hosts.is_empty() && groups.is_empty() {
            let cause =
                Diagnostic::not_found(format!("Could not match supplied host pattern, ignoring: {text}"));
            match self.mismatch {
                Mismatch::Warning => warn(cause),
                Mismatch::Error => {
                    return Err(cause.suggest(text, self.groups.keys().chain(self.hosts.keys())));
                }
                Mismatch::Ignore => {}
            }
        }
        Ok(hosts)
    }
}

fn matching<T>(items: &IndexMap<Arc<str>, T>, matcher: &Matcher<'_>) -> Result<Vec<usize>> {
    if let Matcher::Name(name) = matcher {
        return Ok(items.get_index_of(*name).into_iter().collect());
    }
    let index_if_matching = |(index, name): (usize, &Arc<str>)| Ok(matcher.matches(name)?.then_some(index));
    items.keys().enumerate().map(index_if_matching).filter_map(Result::transpose).collect()
}

fn read_limit_file(path: &str) -> Result<Vec<String>> {
    let text = std::fs::read_to_string(path)
        .map_err(|error| Diagnostic::new(format!("could not read the limit file '{path}': {error}")))?;
    let lines = text.trim_start_matches('\u{feff}').split(['\r', '\n']).map(str::trim);
    Ok(lines.filter(|line| !line.is_empty()).map(str::to_owned).collect())
}
