//! Hosts, groups and host patterns.
