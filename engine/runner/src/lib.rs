//! Runs playbooks. `docs/architecture.md` follows one task through it.
//!
//! A `strategy` decides which hosts take which task next. Every task then goes through the one
//! `pipeline`, on a pool thread, which ends in one of the `actions`.

mod actions;
mod audit;
mod batch;
mod connection;
mod custom_stats;
mod events;
mod handlers;
mod inventory;
mod options;
mod pipeline;
mod play;
mod plugins;
mod roster;
mod run;
mod secrets;
mod standing;
mod strategy;
mod variables;

pub use audit::Audit;
pub use connection::Passwords;
pub use events::{Audience, CALLBACK_FAILED, Events};
pub use options::Options;
pub use run::{Abort, Exit, Parts, Run, STACK_SIZE};
pub use variables::ANSIBLE_VERSION;
