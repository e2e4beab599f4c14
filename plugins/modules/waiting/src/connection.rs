//! `wait_for_connection`, and the attempts that `reboot` makes too.

use std::time::Duration;

use drover_sdk::target::{self, Attempt};
use drover_sdk::{Call, Map, ModuleResult, Result, Value, bail, clock};
use serde::Deserialize;

use crate::timer::{Timer, seconds};

#[derive(Deserialize)]
pub struct WaitForConnection {
    timeout: i64,
    delay: i64,
    sleep: i64,
    connect_timeout: i64,
    #[serde(flatten)]
    unknown: Map,
}

pub fn wait_for_connection(wanted: WaitForConnection, _: &Call) -> Result<ModuleResult> {
    if !wanted.unknown.is_empty() {
        let names = Vec::from_iter(wanted.unknown.keys().map(Value::to_string));
        bail!("Invalid options for wait_for_connection: {}", names.join(","));
    }
    let whole = Timer::start(Duration::MAX);
    clock::sleep(seconds(wanted.delay));
    let knocking = Knocking {
        timeout: seconds(wanted.timeout),
        pause: seconds(wanted.sleep),
        patience: seconds(wanted.connect_timeout),
    };
    let outcome = knocking.until("ping", &Map::new(), |_| true)?;
    let result = ModuleResult::new().changed(false).with("elapsed", whole.elapsed().as_secs());
    Ok(match outcome {
        Ok(()) => result,
        Err(reason) => result.failed(format!("timed out waiting for ping module test: {reason}")),
    })
}

pub struct Knocking {
    pub timeout: Duration,
    pub pause: Duration,
    /// For the first attempt. Each gets this much more, since first contact may send the agent over a slow link.
    pub patience: Duration,
}

impl Knocking {
    /// Runs a module over new connections until it succeeds as wanted. The inner error is why it last didn't.
    pub fn until(
        &self,
        module: &str,
        arguments: &Map,
        is_wanted: impl Fn(&ModuleResult) -> bool,
    ) -> Result<Result<(), String>> {
        let (timer, mut patience, mut reason) = (Timer::start(self.timeout), Duration::ZERO, String::new());
        let found = timer.poll(self.pause, || {
            patience = (patience + self.patience).min(timer.left().max(self.patience));
            target::reconnect();
            reason = match target::try_module(module, arguments, patience) {
                Ok(Attempt::Ran(result)) if !result.is_failed() && is_wanted(&result) => return Ok(Some(())),
                Ok(Attempt::Ran(result)) => result.get("msg").map(Value::to_string).unwrap_or_default(),
                Ok(Attempt::Unreachable(reason)) => reason,
                // A host that is starting may let one in before `become` works.
                Err(error) => error.message().into(),
            };
            Ok(None)
        })?;
        Ok(found.ok_or(reason))
    }
}
