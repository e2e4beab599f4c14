//! `cron`.

mod store;
mod table;

use drover_sdk::{Call, Context, ModuleResult, Result, bail, log, map};
use serde::Deserialize;

use self::store::Store;
use self::table::{Place, Table};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Absent,
    Present,
}

#[derive(Deserialize)]
pub struct Entry {
    name: String,
    state: State,
    job: Option<String>,
    user: Option<String>,
    cron_file: Option<String>,
    minute: String,
    hour: String,
    day: String,
    month: String,
    weekday: String,
    special_time: Option<String>,
    disabled: bool,
    env: bool,
    insertafter: Option<String>,
    insertbefore: Option<String>,
    backup: bool,
}

pub fn cron(entry: Entry, call: &Call) -> Result<ModuleResult> {
    let store = Store::locate(given(&entry.cron_file), given(&entry.user))?;
    entry.check()?;
    let before = store.read()?;
    let mut table = Table::parse(&before);
    entry.edit(&mut table)?;
    let is_edited = table != Table::parse(&before);
    // cron ignores a last line that isn't ended.
    let changed = is_edited || !(before.is_empty() || before.ends_with(['\n', '\r']));
    let removes_file = is_edited && !entry.env && table.is_blank() && matches!(store, Store::File(_));
    let after = if removes_file { String::new() } else { table.render() };

    let mut result = ModuleResult::new().changed(changed);
    result.extend(given(&entry.cron_file).map(|file| ("cron_file", file)));
    if removes_file {
        result.insert("state", "absent");
    } else {
        result = result.with("jobs", table.job_names()).with("envs", table.variable_names());
    }
    if changed && !call.check_mode {
        if entry.backup {
            result.insert("backup_file", store::back_up(&before)?);
        }
        store.write(&after, removes_file)?;
    }
    if changed && call.diff_mode {
        let after_header = if removes_file { "/dev/null".to_owned() } else { store.title() };
        let diff = map! { "before" => before, "before_header" => store.title(), "after" => after, "after_header" => after_header };
        result.insert("diff", diff);
    }
    Ok(result)
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

impl Entry {
    fn check(&self) -> Result<()> {
        if self.special_time.is_some() && self.times().iter().any(|time| *time != "*") {
            bail!("You cannot combine special_time with any of the time or day/date parameters.");
        }
        if self.state == State::Present && given(&self.cron_file).is_some() && given(&self.user).is_none() {
            bail!("To use cron_file=... parameter you must specify user=... as well");
        }
        if self.state == State::Present && !self.env && !matches!(self.place(), Place::Top) {
            bail!("Insertafter and insertbefore parameters are valid only with env=yes");
        }
        if self.env && self.name.contains(' ') {
            bail!("Invalid name for environment variable");
        }
        if self.name.trim_end().contains(['\n', '\r']) {
            bail!("The name of a cron entry must be one line");
        }
        Ok(())
    }

    fn edit(&self, table: &mut Table) -> Result<()> {
        let name = self.name.trim_end_matches(['\n', '\r']);
        match (self.state, self.env) {
            (State::Absent, true) => table.remove_variable(name),
            (State::Absent, false) => table.remove_job(name),
            (State::Present, true) => table.set_variable(name, self.job()?, self.place())?,
            (State::Present, false) => table.set_job(name, &self.line()?),
        }
        Ok(())
    }

    fn job(&self) -> Result<&str> {
        let job =
            self.job.as_deref().context("You must specify 'job' to install a new cron job or variable")?;
        let job = job.trim_matches(['\n', '\r']);
        if job.contains(['\n', '\r']) {
            log::warning("Job should not contain line breaks");
        }
        Ok(job)
    }

    fn times(&self) -> [&str; 5] {
        [&self.minute, &self.hour, &self.day, &self.month, &self.weekday].map(String::as_str)
    }

    fn line(&self) -> Result<String> {
        let schedule =
            self.special_time.as_ref().map_or_else(|| self.times().join(" "), |time| format!("@{time}"));
        let user = given(&self.cron_file).and(given(&self.user));
        let fields = Vec::from_iter([Some(schedule.as_str()), user, Some(self.job()?)].into_iter().flatten());
        Ok(format!("{}{}", if self.disabled { "#" } else { "" }, fields.join(" ")))
    }

    fn place(&self) -> Place<'_> {
        match (given(&self.insertafter), given(&self.insertbefore)) {
            (Some(other), _) => Place::After(other),
            (_, Some(other)) => Place::Before(other),
            _ => Place::Top,
        }
    }
}
