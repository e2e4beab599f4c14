//! Write drover plugins in Rust.
