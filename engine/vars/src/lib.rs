//! Layers of variables and their precedence.
//!
//! Layers are shared and immutable. A [`View`] stacks those of one host and one task without
//! copying or merging anything, and a variable is templated only when it is read.

mod hostvars;
mod inventory;
mod layers;
mod learned;
mod name;
mod store;
mod view;

pub use layers::Layers;
pub use learned::{Change, Learned};
pub use name::check_variable_name;
pub use store::{RunVariables, Store};
pub use view::{TaskLayers, View};
