//! The variables that no third party may set, or read.

/// What the engine says of a host or a project. Addresses and paths are often built from these.
const IDENTITY: [&str; 11] = [
    "ansible_facts",
    "group_names",
    "groups",
    "hostvars",
    "inventory_dir",
    "inventory_file",
    "inventory_hostname",
    "inventory_hostname_short",
    "playbook_dir",
    "role_name",
    "role_path",
];

/// These follow `ansible_`.
const CONNECTION: [&str; 15] = [
    "connection",
    "executable",
    "delegated_vars",
    "host",
    "host_key_checking",
    "port",
    "user",
    "password",
    "private_key",
    "private_key_file",
    "timeout",
    "remote_tmp",
    "pipelining",
    "shell_type",
    "shell_executable",
];
const CONNECTION_PREFIXES: [&str; 10] =
    ["ssh_", "chroot_", "local_become_", "become", "sudo", "su_", "doas_", "docker_", "podman_", "kubectl_"];

/// Whether a variable says which host this is, how to reach it or whom to become there. Whoever
/// could set one would run commands on the controller, or collect its passwords.
pub fn steers_controller(name: &str) -> bool {
    IDENTITY.contains(&name) || is_for_connecting(name) || name == "ansible_facts_modules"
}

fn is_for_connecting(name: &str) -> bool {
    let Some(name) = name.strip_prefix("ansible_") else { return false };
    let is_host_key = name.starts_with("ssh_host_key_") && name != "ssh_host_key_checking";
    CONNECTION.contains(&name)
        || name.ends_with("_interpreter")
        || !is_host_key && CONNECTION_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

pub(crate) fn is_credential(name: &str) -> bool {
    const PARTS: [&str; 7] = ["pass", "api_key", "_pw", "token", "secret", "private_key", "delegated_vars"];
    name.starts_with("ansible_") && PARTS.iter().any(|part| name.contains(part))
}

/// Facts, and what the engine supplies.
pub(crate) fn is_supplied(name: &str) -> bool {
    IDENTITY.contains(&name)
        || name.starts_with("ansible_")
        || matches!(name, "item" | "_task" | "vars" | "play_hosts")
        || matches!(
            name.strip_prefix("template_"),
            Some("host" | "path" | "fullpath" | "destpath" | "mtime" | "uid" | "run_date")
        )
}
