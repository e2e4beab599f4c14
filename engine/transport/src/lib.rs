//! Starts agents on targets and talks to them.
