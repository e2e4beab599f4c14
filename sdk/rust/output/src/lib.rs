//! Results, diffs and banners for callbacks, laid out as Ansible's are.
//!
//! Linking this crate adds two parameter groups to a package's manifest. A callback includes one, and
//! flattens the matching type into its options:
//!
//! | Group | Type | Parameters |
//! | --- | --- | --- |
//! | `result_format` | [`Format`] | `result_format`, `pretty_results`, `result_indentation`, `result_yaml_line_width` |
//! | `diffs` | [`Diffs`] | `diff_context` |

mod diff;
mod format;
pub mod json;
mod screen;
pub mod task;
pub mod trimming;
mod yaml;

pub use diff::{Diff, Diffs};
pub use format::Format;
pub use screen::Screen;

drover_sdk::embed_manifest!("parameters.toml");
