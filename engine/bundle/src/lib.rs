//! The agent and the bundled plugins, built and embedded.
