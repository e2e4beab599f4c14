//! What a guest can call: one module for each interface of the contract.
//!
//! Each capability has one gate, which all its uses pass: [`Host::path`] for files,
//! [`Host::program`] for programs, [`Host::environment`] for the environment and [`Host::variables`]
//! for variables.

mod attachments;
mod clock;
mod display;
mod env;
mod fs;
mod log;
mod mappings;
mod process;
mod project;
mod random;
mod system;
mod target;
#[cfg(test)]
pub mod testing;
mod vars;

use std::sync::Arc;

use drover_plugin::{Log, Project, Target};
use drover_value::cbor::Exchange;
use drover_value::{Diagnostic, Result, Value};

pub use self::attachments::Attachments;
pub use self::env::Environment;
pub use self::fs::{Files, OpenFile};
pub use self::log::Logger;
pub use self::system::Accounts;
use crate::bindings::wit::events;
use crate::bindings::wit::types::Failure;
use crate::world::{Interface, World};
use crate::{limits, values};

/// The host's side of one instance. What its world doesn't use stays empty.
pub struct Host {
    pub world: World,
    pub growth: limits::Growth,
    pub log: Logger,
    pub files: Files,
    pub environment: Environment,
    pub accounts: Accounts,
    pub attachments: Attachments,
    pub screen: Option<display::Screen>,
    pub project: Option<Arc<dyn Project>>,
    pub target: Option<Arc<dyn Target>>,
    exchange: Exchange,
    /// The last error that the guest was told of.
    relayed: Option<Diagnostic>,
}

impl Host {
    pub fn new(world: World, log: Arc<dyn Log>) -> Self {
        Self {
            world,
            growth: limits::Growth::default(),
            log: Logger::new(log),
            files: Files::default(),
            environment: Environment::default(),
            accounts: Accounts::default(),
            attachments: Attachments::default(),
            screen: None,
            project: None,
            target: None,
            exchange: Exchange::default(),
            relayed: None,
        }
    }

    /// Lets go of all that belonged to a call, in an instance that is kept for another.
    pub fn end_call(&mut self) {
        self.log = Logger::default();
        self.exchange = Exchange::default();
    }

    pub fn encode(&mut self, value: &Value) -> Result<Vec<u8>> {
        let bytes = self.exchange.encode(value);
        if self.exchange.mapping(limits::MAPPING_HANDLES).is_ok() {
            let limit = limits::MAPPING_HANDLES;
            return Err(Diagnostic::new(format!("a call was given more than {limit} mapping handles")));
        }
        Ok(bytes)
    }

    pub fn decode(&self, bytes: &[u8]) -> Result<Value> {
        values::decode(bytes, Some(&self.exchange))
    }

    /// The error for a failure that the guest returned. A `failure` has no place for an origin, so
    /// one that passes on an error of the engine's gets that error's origin back here.
    pub fn diagnose(&self, failure: Failure) -> Diagnostic {
        let cause = self.relayed.as_ref().filter(|cause| failure.message.contains(&cause.message));
        let origin = cause.and_then(|cause| cause.origin.clone());
        Diagnostic { origin, hint: failure.hint, ..Diagnostic::new(failure.message) }
    }

    fn relay<T>(&mut self, result: Result<T>) -> Result<T, Failure> {
        result.map_err(|cause| {
            let cause = self.relayed.insert(cause);
            Failure { message: cause.message.clone(), hint: cause.hint.clone() }
        })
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
