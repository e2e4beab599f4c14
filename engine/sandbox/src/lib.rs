//! Runs plugins in wasmtime.
