//! Playbooks, roles and tasks, parsed.
//!
//! What comes out is immutable and shared between hosts. Imports are expanded and inheritance is
//! settled here, so a [`Task`] knows all that its blocks, role and play give it.

mod action;
mod argument_specs;
mod collections;
mod context;
mod include;
mod key_values;
mod keyword;
mod keywords;
mod play;
mod playbook;
mod prompts;
mod reader;
mod register;
mod role;
mod role_files;
mod statement;
mod steps;
mod tags;
mod task;

pub use action::{Action, ActionKind, Arguments, Builtin, Meta};
pub use collections::find_playbook;
pub use context::Context;
pub use include::Inclusion;
pub use key_values::parse_key_values;
pub use keyword::Keyword;
pub use keywords::{Keywords, Stated};
pub use play::Play;
pub use playbook::Playbook;
pub use prompts::Prompt;
pub use reader::{Additions, Reader, StaticScope};
pub use register::Register;
pub use role::{Role, RoleKey};
pub use steps::{Block, Step, Steps};
pub use tags::TagSelection;
pub use task::{Loop, Task};
