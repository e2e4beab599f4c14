//! Inventories in INI form.

mod literal;
mod string_literal;
mod words;

use drover_pytext::split_lines;
use drover_value::{Diagnostic, Map, Origin, Result, Text, Value};
use indexmap::IndexMap;

use crate::entry::Entries;
use crate::group::UNGROUPED;

pub fn read(text: &Origin, entries: &mut Entries<'_>) -> Result<()> {
    let mut reader = Reader { entries, group: UNGROUPED, kind: Kind::Hosts, undeclared: IndexMap::new() };
    for (line, number) in split_lines(text.source.text.trim_start_matches('\u{feff}')).into_iter().zip(1..) {
        let line = line.trim();
        if !line.is_empty() && !line.starts_with(['#', ';']) {
            let origin = text.at(number, 0);
            reader.line(line, &origin).map_err(|error| error.at(&origin))?;
        }
    }
    match reader.undeclared.into_iter().min_by_key(|(_, mention)| mention.origin.line) {
        None => Ok(()),
        Some((name, mention)) => Err(Diagnostic::new(format!("the group '{name}' is not defined"))
            .at(&mention.origin)
            .hint(format!("add a section [{name}], even an empty one"))
            .suggest(name, reader.entries.inventory.groups.keys())),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Hosts,
    Children,
    Vars,
}

struct Reader<'a, 'b, 'text> {
    entries: &'a mut Entries<'b>,
    group: usize,
    kind: Kind,
    /// A group may be given variables or parents before its own section comes.
    undeclared: IndexMap<&'text str, Mention>,
}

struct Mention {
    origin: Origin,
    parents: Vec<usize>,
}

impl<'text> Reader<'_, '_, 'text> {
    fn line(&mut self, line: &'text str, origin: &Origin) -> Result<()> {
        match (header(line)?, self.kind) {
            (Some((name, kind)), _) => self.section(name, kind, origin),
            (None, Kind::Hosts) => self.host(line, origin),
            (None, Kind::Children) => self.child(line, origin),
            (None, Kind::Vars) => {
                let (name, value) = assignment(line)?;
                let variable = Map::from_iter([variable(name.trim(), value.trim(), origin)]);
                self.entries.group_variables(self.group, &variable)
            }
        }
    }

    fn mention(&mut self, name: &'text str, origin: &Origin) -> &mut Mention {
        self.undeclared.entry(name).or_insert_with(|| Mention { origin: origin.clone(), parents: Vec::new() })
    }

    fn section(&mut self, name: &'text str, kind: Kind, origin: &Origin) -> Result<()> {
        if kind == Kind::Vars
            && !self.entries.inventory.groups.contains_key(&*self.entries.inventory.group_name(name))
        {
            self.mention(name, origin);
        }
        (self.group, self.kind) = (self.entries.group(name, Some(origin))?, kind);
        if kind != Kind::Vars
            && let Some(Mention { origin, parents }) = self.undeclared.swap_remove(name)
        {
            for parent in parents {
                self.entries.inventory.add_child(parent, self.group).map_err(|error| error.at(&origin))?;
            }
        }
        Ok(())
    }

    fn child(&mut self, line: &'text str, origin: &Origin) -> Result<()> {
        let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if name.contains([':', ']']) || !is_blank(rest) {
            return Err(Diagnostic::new("expected the name of one group")
                .hint("hosts go in a section without `:children`"));
        }
        let parent = self.group;
        match self.entries.inventory.groups.get_index_of(&*self.entries.inventory.group_name(name)) {
            Some(child) => self.entries.inventory.add_child(parent, child)?,
            None => self.mention(name, origin).parents.push(parent),
        }
        Ok(())
    }

    fn host(&mut self, line: &str, origin: &Origin) -> Result<()> {
        let words = words::split(line)?;
        let Some((pattern, assignments)) = words.split_first() else { return Ok(()) };
        if pattern == "---" || pattern.ends_with(':') {
            return Err(Diagnostic::new(format!("'{pattern}' is not a valid host"))
                .hint("put a port after a colon; if this file is YAML, give it the extension .yml"));
        }
        let variables = assignments
            .iter()
            .map(|word| assignment(word).map(|(name, value)| variable(name, value, origin)));
        self.entries.hosts(pattern, &variables.collect::<Result<Map>>()?, self.group, Some(origin))
    }
}

fn is_blank(rest: &str) -> bool {
    matches!(rest.trim_start().chars().next(), None | Some('#'))
}

/// `None` for any other line, even one that starts with a bracket, as `[a:c].example.org` does.
fn header(line: &str) -> Result<Option<(&str, Kind)>> {
    let Some((inside, rest)) = line.strip_prefix('[').and_then(|line| line.split_once(']')) else {
        return Ok(None);
    };
    let (name, suffix) = inside.split_once(':').unwrap_or((inside, "hosts"));
    let kind = match suffix {
        _ if rest.trim_start().starts_with(';') => None,
        _ if !is_blank(rest) && !line.ends_with(']') => return Ok(None),
        _ if !is_blank(rest) || name.is_empty() || name.contains(char::is_whitespace) => None,
        "hosts" => Some(Kind::Hosts),
        "children" => Some(Kind::Children),
        "vars" => Some(Kind::Vars),
        _ => None,
    };
    kind.map(|kind| Some((name, kind))).ok_or_else(|| {
        Diagnostic::new("this is not a valid section header").hint(
            "write [name], [name:children] or [name:vars], with no spaces, and only a `#` comment after it",
        )
    })
}

fn assignment(text: &str) -> Result<(&str, &str)> {
    text.split_once('=').ok_or_else(|| {
        Diagnostic::new("expected a variable, as name=value")
            .hint("on a host's line, quote a value that has spaces, and start a comment with `#`")
    })
}

/// A value is a Python literal where it reads as one, and else text.
fn variable(name: &str, value: &str, origin: &Origin) -> (Value, Value) {
    let trusted = |text: &str| Value::from(Text::trusted(text, origin.clone()));
    (trusted(name), literal::read(value).map_or_else(|| trusted(value), |literal| literal.trusted(origin)))
}
