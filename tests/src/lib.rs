//! What end-to-end tests share: the `drover` executable, a throwaway project to run it in, and a target.

mod executable;
mod expected;
mod fleet;
mod machine;
mod project;
mod web;

pub use executable::{cache_directory, drover};
pub use expected::{blessing, compare, compare_with_file};
pub use fleet::{Fleet, expect};
pub use machine::{Machine, as_root};
pub use project::{Project, Run};
pub use web::{Reply, Request, WebServer};
