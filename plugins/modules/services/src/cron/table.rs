//! The text of a crontab. A job is the line after a comment that names it.

use drover_sdk::{Context, Result};

const MARKER: &str = "#Ansible: ";

#[derive(PartialEq, Eq)]
pub struct Table(Vec<String>);

/// Where a new variable goes: first, or beside another.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Top,
    After(&'a str),
    Before(&'a str),
}

impl Table {
    pub fn parse(text: &str) -> Self {
        Self(text.lines().map(str::to_owned).collect())
    }

    pub fn render(&self) -> String {
        match self.0.join("\n").trim_end_matches(['\n', '\r']) {
            "" => String::new(),
            text => format!("{text}\n"),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.0.iter().all(|line| line.trim().is_empty())
    }

    pub fn job_names(&self) -> Vec<&str> {
        self.0.iter().filter_map(|line| line.strip_prefix(MARKER)).collect()
    }

    pub fn variable_names(&self) -> Vec<&str> {
        let names = self.0.iter().filter_map(|line| Some(line.split_once('=')?.0));
        names.filter(|name| !name.is_empty() && !name.contains(char::is_whitespace)).collect()
    }

    pub fn set_job(&mut self, name: &str, job: &str) {
        if self.replace_job(name, Some(job)) {
            return;
        }
        let comment = format!("{MARKER}{name}");
        match self.unnamed(job) {
            Some(index) => self.0.insert(index, comment),
            None => self.0.extend([comment, job.to_owned()]),
        }
    }

    pub fn remove_job(&mut self, name: &str) {
        self.replace_job(name, None);
    }

    /// Says whether the name was there.
    fn replace_job(&mut self, name: &str, job: Option<&str>) -> bool {
        let mut lines = std::mem::take(&mut self.0).into_iter().peekable();
        let mut is_found = false;
        while let Some(line) = lines.next() {
            if line.strip_prefix(MARKER) != Some(name) {
                self.0.push(line);
                continue;
            }
            is_found = true;
            // If its line was deleted by hand, what follows is another job's name.
            lines.next_if(|next| !next.starts_with(MARKER));
            if let Some(job) = job {
                self.0.extend([line, job.to_owned()]);
            }
        }
        is_found
    }

    /// A job that is already there without a name is given one, and not added twice.
    fn unnamed(&self, job: &str) -> Option<usize> {
        let is_named = |index: usize| self.0[..index].last().is_some_and(|above| above.starts_with(MARKER));
        (0..self.0.len()).find(|index| self.0[*index] == job && !is_named(*index))
    }

    pub fn set_variable(&mut self, name: &str, value: &str, place: Place) -> Result<()> {
        let declaration = format!("{name}=\"{value}\"");
        if self.position(name).is_ok() {
            self.0
                .iter_mut()
                .filter(|line| declares(line, name))
                .for_each(|line| line.clone_from(&declaration));
            return Ok(());
        }
        let index = match place {
            Place::Top => 0,
            Place::After(other) => self.position(other)? + 1,
            Place::Before(other) => self.position(other)?,
        };
        self.0.insert(index, declaration);
        Ok(())
    }

    pub fn remove_variable(&mut self, name: &str) {
        self.0.retain(|line| !declares(line, name));
    }

    fn position(&self, name: &str) -> Result<usize> {
        let found = self.0.iter().position(|line| declares(line, name));
        found.with_context(|| format!("Variable named '{name}' not found."))
    }
}

fn declares(line: &str, name: &str) -> bool {
    line.strip_prefix(name).is_some_and(|rest| rest.starts_with('='))
}
