//! Settings from ansible.cfg and the environment.
