//! JSON and YAML filters.
