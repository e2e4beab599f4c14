//! Playbooks over a real `sshd`, on a throwaway machine that has no Python.

mod accounts;
mod agentless;
mod architectures;
mod chroot;
mod crowds;
mod escalation;
mod faults;
mod interruptions;
mod jobs;
mod logins;
mod packages;
mod restarts;
mod tasks;
