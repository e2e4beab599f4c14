//! The `dnf` and `dnf5` modules.

mod arguments;
mod database;
mod failure;
mod groups;
mod list;
mod manager;
mod package;
mod plan;
mod selection;
mod transaction;
mod version;

use drover_sdk::{Call, Error, ModuleResult, Result, Value};

use self::arguments::Dnf;
use self::database::Database;
use self::manager::{Action, Manager, Mode};
use self::plan::{Plan, Step};
use self::transaction::Transaction;

pub fn dnf(wanted: Dnf, call: &Call) -> Result<ModuleResult> {
    let names = wanted.names()?;
    let manager = Manager::find(&wanted, call)?;
    if wanted.update_cache {
        manager.refresh()?;
    }
    if let Some(subject) = wanted.list.as_deref().filter(|subject| !subject.is_empty()) {
        return Ok(ModuleResult::new().message("").with("results", list::list(&manager, subject)?));
    }
    if wanted.update_cache && names.is_empty() && !wanted.autoremove {
        return Ok(report("Cache updated", Vec::new()));
    }
    let before = Database::read(&wanted.installroot)?;
    let mut plan = Plan::make(&manager, &before, &names)?;
    let transaction = if call.check_mode {
        run(&manager, &plan.steps, Mode::Rehearse, &before)?
    } else {
        apply(&manager, &plan.steps, &before)?
    };
    plan.notes.extend(transaction.describe(wanted.download_only));
    let message = match (transaction.is_empty(), call.check_mode) {
        (true, _) => "Nothing to do",
        (false, true) => "Check mode: No changes made, but would have if not in check mode",
        (false, false) => "",
    };
    Ok(report(message, plan.notes).changed(!transaction.is_empty()))
}

fn apply(manager: &Manager, steps: &[Step], before: &Database) -> Result<Transaction> {
    let Some((_, later)) = steps.split_first() else { return Ok(Transaction::default()) };
    // Each step is a transaction of its own, so none starts unless those after it can be resolved.
    run(manager, later, Mode::Rehearse, before)?;
    if manager.wanted.download_only {
        return run(manager, steps, Mode::Download, before);
    }
    let outcome = run(manager, steps, Mode::Apply, before);
    let after = Database::read(&manager.wanted.installroot)?;
    match outcome {
        Ok(announced) => {
            Ok(Transaction { installed: after.without(before), removed: before.without(&after), ..announced })
        }
        Err(error) => Err(error.with("changed", after != *before)),
    }
}

fn run(manager: &Manager, steps: &[Step], mode: Mode, before: &Database) -> Result<Transaction> {
    let mut transaction = Transaction::default();
    for step in steps {
        let ran = manager.transact(step, mode)?;
        transaction.read_table(&ran.stdout, before)?;
        for unmatched in failure::unmatched(&ran) {
            let is_removal = step.action == Action::Remove;
            transaction.skipped.push(if is_removal { unmatched.complaint } else { unmatched.as_failure() });
        }
    }
    Ok(transaction)
}

fn report(message: &str, results: Vec<String>) -> ModuleResult {
    ModuleResult::new().message(message).with("rc", 0).with("results", results)
}

/// An error with the keys that playbooks expect of every failure.
fn refusal(message: impl Into<String>) -> Error {
    Error::new(message).with("rc", 1).with("results", Vec::<Value>::new())
}
