//! What modules that manage files have in common, with Ansible's behaviour and messages.
//!
//! Linking this crate adds two parameter groups to a package's manifest. A module includes one, and
//! flattens the matching type into its arguments:
//!
//! | Group | Type | Parameters |
//! | --- | --- | --- |
//! | `file_attributes` | [`Attributes`] | `mode`, `owner`, `group`, `attributes`, `se*`, `unsafe_writes` |
//! | `file_writing` | [`Writing`] | Those, `backup` and `validate` |
//!
//! ```no_run
//! use drover_files::{TextFile, Writing};
//! use drover_sdk::{Call, ModuleResult, Result};
//!
//! #[derive(serde::Deserialize)]
//! struct Motd {
//!     path: String,
//!     text: String,
//!     #[serde(flatten)]
//!     writing: Writing,
//! }
//!
//! fn motd(motd: Motd, call: &Call) -> Result<ModuleResult> {
//!     let file = TextFile::read(&motd.path, "utf-8")?;
//!     let new_text = (file.text() != motd.text).then_some(motd.text.as_str());
//!     Ok(file.save(new_text, &motd.writing, call)?.report("updated"))
//! }
//! ```

mod attributes;
mod backup;
pub mod checksum;
mod code_pages;
pub mod diff;
pub mod directory;
mod encoding;
mod extended_attributes;
pub mod inode_flags;
pub mod local_time;
mod mode;
pub mod path;
pub mod program;
mod replace;
pub mod selinux;
pub mod source;
mod state;
mod status;
mod stopwatch;
mod text_file;
mod tool;
pub mod wildcard;

pub use attributes::{AttributeChanges, Attributes};
pub use backup::back_up;
pub use encoding::Encoding;
pub use mode::{Mode, format_mode};
pub use replace::{Replaced, Replacement, Writing};
pub use state::{State, describe, describe_outcome};
pub use status::status;
pub use stopwatch::Stopwatch;
pub use text_file::{Saved, TextFile};
pub use tool::{Ran, Tool};
