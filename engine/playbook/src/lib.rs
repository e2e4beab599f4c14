//! Playbooks, roles and tasks, parsed.
