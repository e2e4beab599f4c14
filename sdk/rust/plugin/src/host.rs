//! One module for each interface that the host offers.

pub mod attachments;
pub mod clock;
pub mod display;
pub mod env;
pub mod fs;
pub mod http;
pub mod log;
pub mod net;
pub mod os_error;
pub mod process;
pub mod project;
pub mod random;
pub mod source;
pub mod system;
pub mod target;
pub mod vars;
