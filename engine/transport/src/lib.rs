//! Starts agents on targets and talks to them.
//!
//! A `Link` is a pipe to a shell: a local process, `ssh`, `docker exec` and its kin, or `sudo` tunnelled through another agent.
//! The bootstrap turns that shell into an agent, and a `Session` carries the exchanges with it.

mod agent;
mod askpass;
mod bootstrap;
mod connection;
mod connections;
mod container;
mod error;
mod escalation;
mod fetch;
mod flight;
mod link;
mod payloads;
mod process;
mod raw;
mod route;
mod session;
mod slots;
mod ssh;
mod stall;
mod tunnel;

pub use agent::ModuleRequest;
pub use connections::Connections;
pub use drover_protocol::{Background, Secret};
pub use error::TransportError;
pub use fetch::FileRequest;
pub use flight::{Flight, Ticket};
pub use payloads::AgentImage;
pub use raw::{RawOutput, RawRequest};
pub use route::{Container, Endpoint, Escalation, Method, Route, Ssh};
