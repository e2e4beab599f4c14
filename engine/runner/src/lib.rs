//! Runs playbooks. `docs/architecture.md` follows one task through it.
//!
//! A `strategy` decides which hosts take which task next. Every task then goes through the one
//! `pipeline`, on a pool thread, which ends in one of the `actions`.

mod actions;
mod audit;
mod batch;
mod connection;
mod convoy;
mod custom_stats;
mod events;
mod explanation;
mod handlers;
mod inventory;
mod keyboard;
mod options;
mod pipeline;
mod play;
mod plugins;
mod prompt;
mod retry_file;
mod roster;
mod run;
mod secrets;
mod standing;
mod strategy;
mod variables;
mod vars_prompt;

pub use audit::Audit;
pub use connection::{Passwords, check_choice};
pub use events::{Audience, CALLBACK_FAILED, Events};
pub use explanation::{PlayExplanation, Sight};
pub use options::Options;
pub use prompt::{ask, ask_in_secret};
pub use run::{Abort, Exit, Parts, Run, STACK_SIZE};
pub use variables::ANSIBLE_VERSION;
