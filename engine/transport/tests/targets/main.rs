//! Connections to scripted targets: real shells run the bootstrap, and a script plays the agent.

mod bootstrap;
mod options;
mod sessions;
mod target;
