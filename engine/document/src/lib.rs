//! Reads a project's YAML and JSON files.
