//! Jinja templates, evaluated as Ansible evaluates them.
