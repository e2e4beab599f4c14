//! Strategies and the task pipeline.
