//! Layers of variables and their precedence.
//!
//! Layers are shared and immutable. A [`View`] stacks those of one host and one task without
//! copying or merging anything, and a variable is templated only when it is read.

mod fact_cache;
mod hostvars;
mod inventory;
mod layers;
mod learned;
mod name;
mod rank;
mod store;
mod tripwire;
mod view;

pub use fact_cache::FactCache;
pub use layers::Layers;
pub use learned::{Change, Learned};
pub use name::check_variable_name;
pub use rank::Rank;
pub use store::{RunVariables, Store};
pub use tripwire::Tripwire;
pub use view::{CURRENT_TASK, TaskLayers, View};
