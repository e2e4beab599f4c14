//! HTTP as Ansible's modules use it: redirects, logins, cookies and compression, over [`drover_sdk::http`].
//!
//! ```no_run
//! # fn main() -> drover_sdk::Result<()> {
//! let key = drover_web::Client::default().get("https://example.com/signing.asc")?;
//! # Ok(()) }
//! ```

mod address;
mod client;
mod digest;
mod exchange;
mod login;
mod response;

pub use address::{file_name, without_login};
pub use client::{Body, Client, Redirects};
pub use response::Response;
