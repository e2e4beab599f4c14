//! The settings that take effect.

use std::path::PathBuf;

use drover_value::{Result, Text};

use crate::config_file::ConfigFile;
use crate::load::Sources;
use crate::read::*;

/// When a play that doesn't set `gather_facts` gathers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gathering {
    /// Always.
    Implicit,
    /// Never.
    Explicit,
    /// For the hosts that have none yet.
    Smart,
}

pub struct Declaration {
    pub names: &'static str,
    pub default: &'static str,
    pub description: &'static str,
}

macro_rules! settings {
    ($(#[doc = $description:literal] $field:ident: $type:ty = $read:expr, $default:literal, $names:literal;)*) => {
        #[derive(Clone)]
        pub struct Settings {
            /// The `ansible.cfg` that was read.
            pub config_file: Option<PathBuf>,
            pub(crate) file: ConfigFile,
            $(#[doc = $description] pub $field: $type,)*
        }

        impl Settings {
            pub(crate) fn read(sources: &Sources<'_>) -> Result<Self> {
                Ok(Self {
                    config_file: sources.path.clone(),
                    file: sources.file.clone(),
                    $($field: $read(&sources.find_or($names, $default))?,)*
                })
            }
        }

        /// Leaves out the rest of the file, which may hold a plugin's password.
        impl std::fmt::Debug for Settings {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.debug_struct("Settings")$(.field(stringify!($field), &self.$field))*.finish()
            }
        }

        pub const DECLARATIONS: &[Declaration] =
            &[$(Declaration { names: $names, default: $default, description: $description },)*];
    };
}

settings! {
    /// Inventory files and folders, with commas between them.
    inventory: Vec<String> = sources, "/etc/ansible/hosts", "defaults.inventory ANSIBLE_INVENTORY";
    /// How many hosts are worked on at once.
    forks: usize = count, "5", "defaults.forks ANSIBLE_FORKS";
    /// The strategy of a play that names none.
    strategy: String = string, "linear", "defaults.strategy ANSIBLE_STRATEGY";
    /// Whether a play gathers facts unless it says: `implicit` (yes), `explicit` (no) or `smart` (once).
    gathering: Gathering = gathering, "implicit", "defaults.gathering ANSIBLE_GATHERING";
    /// Whether each fact is also a variable of its own, such as `ansible_hostname`.
    inject_facts_as_vars: bool = flag, "true", "defaults.inject_facts_as_vars ANSIBLE_INJECT_FACT_VARS";
    /// Whether notified handlers run even on a host that has failed.
    force_handlers: bool = flag, "false", "defaults.force_handlers ANSIBLE_FORCE_HANDLERS";
    /// Whether one host's failure ends the play for all.
    any_errors_fatal: bool = flag, "false", "defaults.any_errors_fatal ANSIBLE_ANY_ERRORS_FATAL";
    /// Whether notifying an unknown handler is an error, and not just a warning.
    error_on_missing_handler: bool = flag, "true",
        "defaults.error_on_missing_handler ANSIBLE_ERROR_ON_MISSING_HANDLER";
    /// Whether a role's variables are hidden from the rest of the play.
    private_role_vars: bool = flag, "false", "defaults.private_role_vars ANSIBLE_PRIVATE_ROLE_VARS";
    /// The value of `ansible_managed` in templates.
    ansible_managed: Option<Text> = if_set(template), "", "defaults.ansible_managed";
    /// Run only the tasks with these tags.
    tags_run: Vec<String> = tags, "", "tags.run ANSIBLE_RUN_TAGS";
    /// Skip the tasks with these tags.
    tags_skip: Vec<String> = tags, "", "tags.skip ANSIBLE_SKIP_TAGS";

    /// The folder that `$ANSIBLE_HOME` stands for in the defaults below.
    home: PathBuf = path, "~/.ansible", "defaults.home ANSIBLE_HOME";
    /// Folders of roles, with colons between them.
    roles_path: Vec<PathBuf> = search_path, "$ANSIBLE_HOME/roles:/usr/share/ansible/roles:/etc/ansible/roles",
        "defaults.roles_path ANSIBLE_ROLES_PATH";
    /// Folders of modules.
    library: Vec<PathBuf> = search_path, "$ANSIBLE_HOME/plugins/modules:/usr/share/ansible/plugins/modules",
        "defaults.library ANSIBLE_LIBRARY";
    /// Folders of filters.
    filter_plugins: Vec<PathBuf> = search_path, "$ANSIBLE_HOME/plugins/filter:/usr/share/ansible/plugins/filter",
        "defaults.filter_plugins ANSIBLE_FILTER_PLUGINS";
    /// Folders of tests.
    test_plugins: Vec<PathBuf> = search_path, "$ANSIBLE_HOME/plugins/test:/usr/share/ansible/plugins/test",
        "defaults.test_plugins ANSIBLE_TEST_PLUGINS";
    /// Folders of lookups.
    lookup_plugins: Vec<PathBuf> = search_path, "$ANSIBLE_HOME/plugins/lookup:/usr/share/ansible/plugins/lookup",
        "defaults.lookup_plugins ANSIBLE_LOOKUP_PLUGINS";
    /// Folders of callbacks.
    callback_plugins: Vec<PathBuf> = search_path,
        "$ANSIBLE_HOME/plugins/callback:/usr/share/ansible/plugins/callback",
        "defaults.callback_plugins ANSIBLE_CALLBACK_PLUGINS";

    /// The callback that writes the output.
    stdout_callback: String = string, "default", "defaults.stdout_callback ANSIBLE_STDOUT_CALLBACK";
    /// Further callbacks, with commas between them.
    callbacks_enabled: Vec<String> = list, "", "defaults.callbacks_enabled ANSIBLE_CALLBACKS_ENABLED";
    /// As if `-v` were given this many times.
    verbosity: u8 = number, "0", "defaults.verbosity ANSIBLE_VERBOSITY";
    /// Whether results are hidden for a task that doesn't set `no_log`.
    no_log: bool = flag, "false", "defaults.no_log ANSIBLE_NO_LOG";
    /// As if `--diff` were given.
    diff_always: bool = flag, "false", "diff.always ANSIBLE_DIFF_ALWAYS";
    /// Never colour the output.
    nocolor: bool = flag, "false", "defaults.nocolor ANSIBLE_NOCOLOR NO_COLOR";
    /// Colour the output even if it doesn't go to a terminal.
    force_color: bool = flag, "false", "defaults.force_color ANSIBLE_FORCE_COLOR";

    /// The connection of a host that names none.
    transport: String = string, "ssh", "defaults.transport ANSIBLE_TRANSPORT";
    /// The user to log in as. Without it, `ssh` decides.
    remote_user: Option<String> = unless_empty(string), "", "defaults.remote_user ANSIBLE_REMOTE_USER";
    /// The port to connect to. Without it, `ssh` decides.
    remote_port: Option<u16> = unless_empty(port), "", "defaults.remote_port ANSIBLE_REMOTE_PORT";
    /// The key to log in with.
    private_key_file: Option<PathBuf> = unless_empty(path), "", "defaults.private_key_file ANSIBLE_PRIVATE_KEY_FILE";
    /// Whether `ssh` checks the host's key.
    host_key_checking: bool = flag, "true",
        "defaults.host_key_checking ssh_connection.host_key_checking \
         ANSIBLE_HOST_KEY_CHECKING ANSIBLE_SSH_HOST_KEY_CHECKING";
    /// How many seconds to wait for a connection.
    timeout: u32 = number, "10", "defaults.timeout ssh_connection.timeout ANSIBLE_TIMEOUT ANSIBLE_SSH_TIMEOUT";
    /// The folder for drover's own files on a target.
    remote_tmp: Option<String> = unless_empty(string), "", "defaults.remote_tmp ANSIBLE_REMOTE_TEMP ANSIBLE_REMOTE_TMP";
    /// The SSH client.
    ssh_executable: String = string, "ssh", "ssh_connection.ssh_executable ANSIBLE_SSH_EXECUTABLE";
    /// Arguments for the SSH client.
    ssh_args: Option<String> = if_set(string), "", "ssh_connection.ssh_args ANSIBLE_SSH_ARGS";
    /// More arguments for the SSH client.
    ssh_common_args: String = string, "", "ssh_connection.ssh_common_args ANSIBLE_SSH_COMMON_ARGS";
    /// Still more arguments for the SSH client.
    ssh_extra_args: String = string, "", "ssh_connection.ssh_extra_args ANSIBLE_SSH_EXTRA_ARGS";
    /// How many more times to try a connection that fails.
    ssh_retries: u32 = number, "0", "connection.retries ssh_connection.retries ANSIBLE_SSH_RETRIES";

    /// Whether tasks run as another user unless they say otherwise.
    become_enabled: bool = flag, "false", "privilege_escalation.become ANSIBLE_BECOME";
    /// How to become that user.
    become_method: String = string, "sudo", "privilege_escalation.become_method ANSIBLE_BECOME_METHOD";
    /// The user to become.
    become_user: String = string, "root",
        "privilege_escalation.become_user sudo_become_plugin.user ANSIBLE_BECOME_USER ANSIBLE_SUDO_USER";
    /// The program to run in place of `sudo`.
    become_exe: Option<String> = unless_empty(string), "",
        "privilege_escalation.become_exe sudo_become_plugin.executable ANSIBLE_BECOME_EXE ANSIBLE_SUDO_EXE";
    /// Its arguments, in place of the usual ones.
    become_flags: Option<String> = if_set(string), "",
        "privilege_escalation.become_flags sudo_become_plugin.flags ANSIBLE_BECOME_FLAGS ANSIBLE_SUDO_FLAGS";
    /// As if `--ask-become-pass` were given.
    become_ask_pass: bool = flag, "false", "privilege_escalation.become_ask_pass ANSIBLE_BECOME_ASK_PASS";

    /// Whether `delegate_to` also finds a host by its address, before it makes one up.
    delegate_by_address: bool = flag, "false", "drover.delegate_by_address DROVER_DELEGATE_BY_ADDRESS";
    /// Whether an explicit `meta` task prints `ok` and counts in the recap.
    report_meta_tasks: bool = flag, "false", "drover.report_meta_tasks DROVER_REPORT_META_TASKS";
    /// Where compiled plugins are kept. `XDG_CACHE_HOME` is `~/.cache` unless it is set.
    cache_dir: PathBuf = path, "$XDG_CACHE_HOME/drover", "drover.cache_dir DROVER_CACHE_DIR";
}
