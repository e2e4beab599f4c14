//! Playbooks over a real `sshd`, on a throwaway machine that has no Python.

mod accounts;
mod agentless;
mod chroot;
mod escalation;
mod faults;
mod jobs;
mod logins;
mod packages;
mod restarts;
mod tasks;
