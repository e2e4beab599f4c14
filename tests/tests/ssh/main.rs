//! Playbooks over a real `sshd`, on a throwaway machine that has no Python.

mod escalation;
mod faults;
mod logins;
mod tasks;
