//! What a guest can call: one module for each interface of the contract.
//!
//! Each capability has one gate, which all its uses pass: [`Host::place`] for files,
//! [`Host::program`] for programs, and [`Gate::check`] for the rest.

mod attachments;
mod clock;
mod display;
mod env;
mod expansion;
mod fs;
mod gate;
mod handles;
mod http;
mod log;
mod mappings;
mod net;
mod process;
mod project;
mod random;
mod source;
mod system;
mod target;
#[cfg(test)]
pub mod testing;
mod tls;
mod vars;
pub mod wasi;

use std::sync::Arc;

use drover_grants::Limit;
use drover_plugin::{Permit, Project, Sources, Target};
use drover_value::cbor::Exchange;
use drover_value::{Diagnostic, Result, Value};

pub use self::attachments::Attachments;
pub use self::env::Environment;
pub use self::fs::{Files, OpenFile};
use self::gate::Gate;
use self::handles::Handles;
pub use self::http::Download;
use self::log::Logger;
pub use self::net::Connection;
pub use self::process::Terminal;
#[cfg(feature = "controller")]
pub use self::process::communicate;
pub use self::process::{can_confine, report_programs_to};
pub use self::system::Accounts;
use crate::bindings::wit::events;
use crate::bindings::wit::types::Failure;
use crate::world::{Interface, World};
use crate::{limits, values};

/// The host's side of one instance. What its world doesn't use stays empty.
pub struct Host {
    pub world: World,
    pub gate: Gate,
    pub meter: limits::Meter,
    pub log: Logger,
    pub files: Files,
    pub environment: Environment,
    pub accounts: Accounts,
    pub attachments: Attachments,
    pub sources: Option<Arc<Sources>>,
    /// The arguments in which a module may name secrets. None where nobody would hear of them.
    pub arguments: Option<Value>,
    pub screen: Option<display::Screen>,
    pub may_annotate: bool,
    pub project: Option<Arc<dyn Project>>,
    pub target: Option<Arc<dyn Target>>,
    /// How much more of its programs' output may be relayed. None where nobody wants it.
    pub live_bytes: Option<usize>,
    handles: Handles,
    wasi: wasi::Handles,
    exchange: Exchange,
    /// The last error that the guest was told of.
    relayed: Option<Diagnostic>,
}

impl Host {
    pub fn new(world: World, permit: Permit) -> Self {
        Self {
            world,
            gate: Gate::new(&permit),
            meter: limits::Meter::new(permit.rights),
            log: Logger::new(permit.log),
            files: Files::default(),
            environment: Environment::default(),
            accounts: Accounts::default(),
            attachments: Attachments::default(),
            sources: None,
            arguments: None,
            screen: None,
            may_annotate: false,
            project: None,
            target: None,
            live_bytes: None,
            handles: Handles::default(),
            wasi: wasi::Handles::default(),
            exchange: Exchange::default(),
            relayed: None,
        }
    }

    /// Lets go of all that belonged to a call, in an instance that is kept for another.
    pub fn end_call(&mut self) {
        self.log = Logger::default();
        self.exchange = Exchange::default();
        self.gate.close();
    }

    /// Starts another call in such an instance.
    pub fn begin_call(&mut self, permit: Permit) {
        self.gate = Gate::new(&permit);
        self.log = Logger::new(permit.log);
    }

    pub fn encode(&mut self, value: &Value) -> Result<Vec<u8>> {
        let bytes = self.exchange.encode(value);
        let most = self.gate.rights.limits.items();
        if self.exchange.mapping(most as u32).is_ok() {
            let cause = format!("a call was given more than {most} mapping handles");
            return Err(self.gate.rights.passed(Limit::MemoryMib, cause));
        }
        Ok(bytes)
    }

    pub fn decode(&self, bytes: &[u8]) -> Result<Value> {
        values::decode(bytes, Some(&self.exchange), &self.gate.rights)
    }

    /// The error for a failure that the guest returned. A `failure` has no place for an origin, so
    /// one that passes on an error of the engine's gets that error's origin back here.
    pub fn diagnose(&self, failure: Failure) -> Diagnostic {
        let cause = self.relayed.as_ref().filter(|cause| failure.message.contains(&cause.message));
        let origin = cause.and_then(|cause| cause.origin.clone());
        let hint = failure.hint.or_else(|| cause?.hint.clone());
        Diagnostic { origin, hint, ..Diagnostic::new(failure.message) }
    }

    /// Tells the guest of an error, unless it is a denial, which ends the call.
    fn relay<T>(&mut self, result: Result<T>) -> wasmtime::Result<Result<T, Failure>> {
        match result {
            Ok(value) => Ok(Ok(value)),
            Err(cause) if cause.is_denial() => Err(cause.into()),
            Err(cause) => {
                let cause = self.relayed.insert(cause);
                Ok(Err(Failure { message: cause.message.clone(), hint: cause.hint.clone() }))
            }
        }
    }

    fn permit(&self, interface: Interface) -> Result<()> {
        self.world.permit(interface)
    }

    /// The part of the engine that serves an interface.
    fn service<T: ?Sized>(&self, interface: Interface, service: &Option<Arc<T>>) -> Result<Arc<T>> {
        self.permit(interface)?;
        service.clone().ok_or_else(|| self.world.refusal(interface))
    }
}

impl events::Host for Host {}
