//! Messages between the controller and the agent.
//!
//! Each message travels in a frame, with the id of the exchange that it belongs to, so exchanges
//! can overlap on one pipe. The controller starts an exchange with [`Request::Start`] and a new id.
//! Both sides always come from the same build, so the encoding has no version.

pub mod frame;
mod message;
mod secret;

pub use message::{Background, Call, Dialogue, Escalate, Job, Prompt, Refusal, Reply, Request};
pub use secret::Secret;

/// Files and tunnels travel in pieces of at most this many bytes.
pub const CHUNK_BYTES: usize = 64 * 1024;

/// How much of the end of a program's standard error is kept, to explain why it ended.
pub const STDERR_BYTES: usize = 16 * 1024;

/// How often a busy agent shows that the connection has not stalled.
pub const HEARTBEAT: std::time::Duration = std::time::Duration::from_secs(2);
