//! The settings of connections and `become`.

use std::path::PathBuf;

use crate::declare::settings;
use crate::harmless::Harmless;
use crate::read::*;
use crate::refused::Allowed::{self, Flag, OneOf, Unset};

settings! {
    Connection {}

    /// The connection of a host that names none.
    transport: String = string, "ssh", "defaults.transport ANSIBLE_TRANSPORT";
    /// The user to log in as. Without it, `ssh` decides.
    remote_user: Option<String> = unless_empty(string), "", "defaults.remote_user ANSIBLE_REMOTE_USER";
    /// The port to connect to. Without it, `ssh` decides.
    remote_port: Option<u16> = unless_empty(port), "", "defaults.remote_port ANSIBLE_REMOTE_PORT";
    /// The key to log in with.
    private_key_file: Option<PathBuf> = unless_empty(path), "", "defaults.private_key_file ANSIBLE_PRIVATE_KEY_FILE";
    /// As if `--ask-pass` were given.
    ask_pass: bool = flag, "false", "defaults.ask_pass ANSIBLE_ASK_PASS";
    /// A file that holds the login's password, or a program that prints it.
    password_file: Option<PathBuf> = unless_empty(path), "",
        "defaults.connection_password_file ANSIBLE_CONNECTION_PASSWORD_FILE";
    /// Whether `ssh` checks the host's key.
    host_key_checking: bool = flag, "true",
        "defaults.host_key_checking ssh_connection.host_key_checking \
         ANSIBLE_HOST_KEY_CHECKING ANSIBLE_SSH_HOST_KEY_CHECKING";
    /// How many seconds to wait for a connection.
    timeout: u32 = number, "10", "defaults.timeout ssh_connection.timeout ANSIBLE_TIMEOUT ANSIBLE_SSH_TIMEOUT";
    /// The folder for drover's own files on a target.
    remote_tmp: Option<String> = unless_empty(string), "", "defaults.remote_tmp ANSIBLE_REMOTE_TEMP ANSIBLE_REMOTE_TMP";
    /// The folder for the results of `async` jobs on a target.
    async_dir: String = string, "~/.ansible_async", "defaults.async_dir ANSIBLE_ASYNC_DIR";
    /// The SSH client.
    ssh_executable: String = string, "ssh", "ssh_connection.ssh_executable ANSIBLE_SSH_EXECUTABLE";
    /// Arguments for the SSH client.
    ssh_args: Option<String> = if_set(string), "", "ssh_connection.ssh_args ANSIBLE_SSH_ARGS";
    /// More arguments for the SSH client.
    ssh_common_args: String = string, "", "ssh_connection.ssh_common_args ANSIBLE_SSH_COMMON_ARGS";
    /// Still more arguments for the SSH client.
    ssh_extra_args: String = string, "", "ssh_connection.ssh_extra_args ANSIBLE_SSH_EXTRA_ARGS";
    /// Whether `raw` and `script` get a terminal.
    ssh_use_tty: bool = flag, "true", "ssh_connection.usetty ANSIBLE_SSH_USETTY";
    /// How many more times to try a connection that fails.
    ssh_retries: u32 = number, "0", "connection.retries ssh_connection.retries ANSIBLE_SSH_RETRIES";

    /// Whether tasks run as another user unless they say otherwise.
    become_enabled: bool = flag, "false", "privilege_escalation.become ANSIBLE_BECOME";
    /// How to become that user.
    become_method: String = string, "sudo", "privilege_escalation.become_method ANSIBLE_BECOME_METHOD";
    /// The user to become.
    become_user: String = string, "root", "privilege_escalation.become_user ANSIBLE_BECOME_USER";
    /// The program to run in place of the method's.
    become_exe: Option<String> = unless_empty(string), "", "privilege_escalation.become_exe ANSIBLE_BECOME_EXE";
    /// Its arguments, in place of the usual ones.
    become_flags: Option<String> = if_set(string), "", "privilege_escalation.become_flags ANSIBLE_BECOME_FLAGS";
    /// Whether the method is used even to become the user that logged in.
    become_allow_same_user: bool = flag, "false",
        "privilege_escalation.become_allow_same_user ANSIBLE_BECOME_ALLOW_SAME_USER";
    /// In place of `become_user`, for sudo.
    sudo_user: Option<String> = unless_empty(string), "", "sudo_become_plugin.user ANSIBLE_SUDO_USER";
    /// In place of `become_exe`, for sudo.
    sudo_exe: Option<String> = unless_empty(string), "", "sudo_become_plugin.executable ANSIBLE_SUDO_EXE";
    /// In place of `become_flags`, for sudo.
    sudo_flags: Option<String> = if_set(string), "", "sudo_become_plugin.flags ANSIBLE_SUDO_FLAGS";
    /// In place of `become_user`, for su.
    su_user: Option<String> = unless_empty(string), "", "su_become_plugin.user ANSIBLE_SU_USER";
    /// In place of `become_exe`, for su.
    su_exe: Option<String> = unless_empty(string), "", "su_become_plugin.executable ANSIBLE_SU_EXE";
    /// In place of `become_flags`, for su.
    su_flags: Option<String> = if_set(string), "", "su_become_plugin.flags ANSIBLE_SU_FLAGS";
    /// In place of `become_user`, for doas.
    doas_user: Option<String> = unless_empty(string), "", "doas_become_plugin.user ANSIBLE_DOAS_USER";
    /// In place of `become_exe`, for doas.
    doas_exe: Option<String> = unless_empty(string), "", "doas_become_plugin.executable ANSIBLE_DOAS_EXE";
    /// In place of `become_flags`, for doas.
    doas_flags: Option<String> = if_set(string), "", "doas_become_plugin.flags ANSIBLE_DOAS_FLAGS";
    /// The folder in which sudo is started.
    sudo_chdir: Option<String> = unless_empty(string), "", "sudo_become_plugin.chdir ANSIBLE_SUDO_CHDIR";
    /// As if `--ask-become-pass` were given.
    become_ask_pass: bool = flag, "false", "privilege_escalation.become_ask_pass ANSIBLE_BECOME_ASK_PASS";
    /// A file that holds that password, or a program that prints it.
    become_password_file: Option<PathBuf> = unless_empty(path), "",
        "defaults.become_password_file ANSIBLE_BECOME_PASSWORD_FILE";
}

#[rustfmt::skip]
pub const REFUSED: &[(&str, Allowed)] = &[
    ("defaults.executable ANSIBLE_EXECUTABLE", OneOf(&["/bin/sh"])),
    ("defaults.su ANSIBLE_SU", Flag(false)),
    ("connection.ssh_agent ANSIBLE_SSH_AGENT", OneOf(&["none"])),
    ("ssh_connection.pkcs11_provider ANSIBLE_PKCS11_PROVIDER", Unset),
    ("sudo_become_plugin.password ANSIBLE_BECOME_PASS ANSIBLE_SUDO_PASS", Unset),
    ("su_become_plugin.password ANSIBLE_SU_PASS", Unset),
    ("su_become_plugin.localized_prompts ANSIBLE_SU_PROMPT_L10N", Unset),
    ("doas_become_plugin.password ANSIBLE_DOAS_PASS", Unset),
    ("doas_become_plugin.localized_prompts ANSIBLE_DOAS_PROMPT_L10N", Unset),
    ("chroot_connection.exe", Unset),
    ("defaults.podman_executable", Unset),
    ("defaults.podman_extra_args", Unset),
    ("docker_connection.extra_cli_args", Unset),
    ("docker_connection.privileged ANSIBLE_DOCKER_PRIVILEGED", Flag(false)),
    ("docker_connection.working_dir ANSIBLE_DOCKER_WORKING_DIR", Unset),
    ("ANSIBLE_PRIVATE_KEY", Unset),
];

pub const HARMLESS: &[Harmless] = &[
    Harmless {
        reason: "Tasks and files travel over one SSH session for each host, without a terminal, and no \
                 file is handed from one user to another.",
        settings: &[
            "defaults.admin_users ANSIBLE_ADMIN_USERS",
            "defaults.allow_world_readable_tmpfiles ANSIBLE_SHELL_ALLOW_WORLD_READABLE_TEMP",
            "defaults.common_remote_group ANSIBLE_COMMON_REMOTE_GROUP",
            "defaults.local_tmp ANSIBLE_LOCAL_TEMP",
            "defaults.pipelining connection.pipelining ssh_connection.pipelining ANSIBLE_PIPELINING \
             ANSIBLE_SSH_PIPELINING",
            "defaults.system_tmpdirs ANSIBLE_SYSTEM_TMPDIRS",
            "defaults.use_persistent_connections ANSIBLE_USE_PERSISTENT_CONNECTIONS",
            "ssh_connection.control_path ANSIBLE_SSH_CONTROL_PATH",
            "ssh_connection.control_path_dir ANSIBLE_SSH_CONTROL_PATH_DIR",
            "ssh_connection.password_mechanism ANSIBLE_SSH_PASSWORD_MECHANISM",
            "ssh_connection.scp_executable ANSIBLE_SCP_EXECUTABLE",
            "ssh_connection.scp_extra_args ANSIBLE_SCP_EXTRA_ARGS",
            "ssh_connection.sftp_batch_mode ANSIBLE_SFTP_BATCH_MODE",
            "ssh_connection.sftp_executable ANSIBLE_SFTP_EXECUTABLE",
            "ssh_connection.sftp_extra_args ANSIBLE_SFTP_EXTRA_ARGS",
            "ssh_connection.sshpass_prompt ANSIBLE_SSHPASS_PROMPT",
            "ssh_connection.transfer_method ANSIBLE_SSH_TRANSFER_METHOD",
        ],
    },
    Harmless {
        reason: "They matter only together with a setting of connections that is refused.",
        settings: &[
            "connection.ssh_agent_executable ANSIBLE_SSH_AGENT_EXECUTABLE",
            "connection.ssh_agent_key_lifetime ANSIBLE_SSH_AGENT_KEY_LIFETIME",
            "ANSIBLE_PRIVATE_KEY_PASSPHRASE",
        ],
    },
];
