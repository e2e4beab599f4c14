//! YAML 1.1, read as Ansible reads it.
