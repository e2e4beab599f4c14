//! What end-to-end tests share: the `drover` executable, and a throwaway project to run it in.

mod executable;
mod expected;
mod project;

pub use executable::{cache_directory, drover};
pub use expected::{blessing, compare, compare_with_file};
pub use project::{Project, Run};
