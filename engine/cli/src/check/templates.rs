//! Finds the filters, tests and lookups in every template, and the connections that variables choose.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use drover_playbook::Keyword;
use drover_plugin::Kind;
use drover_runner::{Run, check_choice};
use drover_template::{Callable, Extensions, Writing, mentions};
use drover_value::{Author, Diagnostic, Origin, Text, Value};

use super::files::{Repository, is_in, is_yaml};
use super::findings::Findings;
use super::tasks::note;

/// The keys whose values are expressions without braces.
const CONDITIONS: [&str; 6] = ["break_when", "changed_when", "failed_when", "that", "until", "when"];
const CHOICES: [(&str, Keyword); 2] =
    [("ansible_connection", Keyword::Connection), ("ansible_become_method", Keyword::BecomeMethod)];
const VARIABLE_FOLDERS: [&str; 4] = ["defaults", "group_vars", "host_vars", "vars"];

struct Survey<'a> {
    run: &'a Run,
    findings: &'a Findings,
}

/// Other YAML than what was `reached`, or holds variables, is some other program's.
pub fn survey(run: &Run, repository: &Repository, reached: &BTreeSet<PathBuf>, findings: &Findings) {
    let (survey, root) = (Survey { run, findings }, &repository.root);
    for file in BTreeSet::from_iter(repository.files.iter().chain(reached))
        .into_iter()
        .filter(|file| !is_in(file, root, "files"))
    {
        let is_inventory = file.strip_prefix(root).is_ok_and(|name| {
            name.iter()
                .any(|part| ["hosts", "inventor"].iter().any(|word| part.to_string_lossy().starts_with(word)))
        });
        let has_variables = VARIABLE_FOLDERS.iter().any(|folder| is_in(file, root, folder));
        if is_in(file, root, "templates") || file.extension().is_some_and(|ending| ending == "j2") {
            survey.template(file);
        } else if is_yaml(file) && (reached.contains(file) || is_inventory)
            || has_variables && (is_yaml(file) || file.extension().is_none())
        {
            survey.document(file);
        } else if is_inventory {
            survey.ini(file);
        }
    }
}

impl Survey<'_> {
    fn read(&self, file: &Path) -> Option<Origin> {
        self.run
            .reader
            .loader
            .read_source(file, &Author::Operator)
            .map_err(|cause| self.findings.pass_over(cause))
            .ok()
    }

    /// It may be written for other delimiters, so a fault in it is no proof.
    fn template(&self, file: &Path) {
        if let Some(source) = self.read(file) {
            self.scan(Writing::File(&source), &source.at(1, 0))
                .unwrap_or_else(|cause| self.findings.pass_over(cause));
        }
    }

    fn document(&self, file: &Path) {
        match self.read(file).map(|source| self.run.reader.loader.parse(&source)) {
            Some(Ok(document)) => self.value(&document, ""),
            Some(Err(cause)) => self.findings.refuse(cause),
            None => {}
        }
    }

    fn ini(&self, file: &Path) {
        let Ok(source) = self.run.reader.loader.read_source(file, &Author::Operator) else { return };
        for (line, text) in (1..)
            .zip(source.source.text.lines())
            .filter(|(_, text)| !text.trim_start().starts_with(['#', ';']))
        {
            for (key, name) in
                text.replace(" = ", "=").split_whitespace().filter_map(|word| word.split_once('='))
            {
                self.choice(key, &Text::trusted(name.trim_matches(['"', '\'']), source.at(line, 0)));
            }
        }
    }

    fn value(&self, value: &Value, key: &str) {
        match value {
            Value::Map(entries) => {
                entries.iter().for_each(|(key, value)| self.value(value, key.as_str().unwrap_or_default()))
            }
            Value::List(items) => items.iter().for_each(|item| self.value(item, key)),
            Value::Str(text) if !text.is_sealed() => {
                let Some(origin) = text.origin() else { return };
                if text.is_template() {
                    self.scan(Writing::Template(text), origin)
                        .unwrap_or_else(|cause| self.findings.refuse(cause));
                } else if CONDITIONS.contains(&key) {
                    // A variable may have such a name too.
                    self.scan(Writing::Expression(text), origin)
                        .unwrap_or_else(|cause| self.findings.pass_over(cause));
                }
                self.choice(key, text);
            }
            _ => {}
        }
    }

    fn choice(&self, key: &str, name: &Text) {
        if let Some((_, keyword)) =
            CHOICES.iter().find(|(variable, _)| *variable == key && !name.has_delimiters())
        {
            check_choice(*keyword, name)
                .unwrap_or_else(|cause| self.findings.refuse(cause.at(name.origin())));
        }
    }

    fn scan(&self, writing: Writing, start: &Origin) -> Result<(), Diagnostic> {
        let at = |line: u32| start.at(start.line + line.saturating_sub(1), 0);
        let found = mentions(writing, Extensions::named(&self.run.settings().jinja2_extensions));
        for mention in found.map_err(|(cause, line)| cause.at(&at(line)))? {
            let kind = mention.kind.map_or(Kind::Lookup, |kind| {
                if kind == Callable::Filter { Kind::Filter } else { Kind::Test }
            });
            note(self.run, self.findings, kind, &Text::trusted(mention.name, at(mention.line)));
        }
        Ok(())
    }
}
