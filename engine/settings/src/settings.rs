//! The settings that take effect, apart from those with a topic of their own.

use std::path::PathBuf;

use drover_document::DuplicateKeys;
use drover_value::{Result, Text};

use crate::config_file::ConfigFile;
use crate::declare::settings;
use crate::read::*;
use crate::{connection, galaxy, inventory, vault};

settings! {
    Settings {
        /// The `ansible.cfg` that was read.
        pub config_file: Option<PathBuf> = |sources| Ok(sources.path.clone());
        pub(crate) file: ConfigFile = |sources| Ok(sources.file.clone());
        pub connection: connection::Connection = connection::Connection::read;
        pub galaxy: galaxy::Galaxy = galaxy::Galaxy::read;
        pub inventory: inventory::Inventory = inventory::Inventory::read;
        pub vault: vault::Vault = vault::Vault::read;
    }

    /// How many hosts are worked on at once.
    forks: usize = count, "5", "defaults.forks ANSIBLE_FORKS";
    /// The strategy of a play that names none.
    strategy: String = string, "linear", "defaults.strategy ANSIBLE_STRATEGY";
    /// Whether notified handlers run even on a host that has failed.
    force_handlers: bool = flag, "false", "defaults.force_handlers ANSIBLE_FORCE_HANDLERS";
    /// Whether one host's failure ends the play for all.
    any_errors_fatal: bool = flag, "false", "defaults.any_errors_fatal ANSIBLE_ANY_ERRORS_FATAL";
    /// Whether notifying an unknown handler is an error, and not just a warning.
    error_on_missing_handler: bool = flag, "true",
        "defaults.error_on_missing_handler ANSIBLE_ERROR_ON_MISSING_HANDLER";
    /// Whether a role's variables are hidden from the rest of the play. Unset, only an included role's are.
    private_role_vars: Option<bool> = if_set(flag), "", "defaults.private_role_vars ANSIBLE_PRIVATE_ROLE_VARS";
    /// The `timeout` of a task that has none, in seconds. 0 is no limit.
    task_timeout: u32 = number, "0", "defaults.task_timeout ANSIBLE_TASK_TIMEOUT";
    /// The `poll` of an `async` task that has none, in seconds.
    poll_interval: u32 = number, "15", "defaults.poll_interval ANSIBLE_POLL_INTERVAL";
    /// Whether a task that fails starts the debugger.
    enable_task_debugger: bool = flag, "false", "defaults.enable_task_debugger ANSIBLE_ENABLE_TASK_DEBUGGER";
    /// Whether that spares a task with `ignore_errors`.
    task_debugger_ignore_errors: bool = flag, "true",
        "defaults.task_debugger_ignore_errors ANSIBLE_TASK_DEBUGGER_IGNORE_ERRORS";
    /// Whether a module's result has its arguments, as `invocation`.
    inject_invocation: bool = flag, "false", "defaults.inject_invocation ANSIBLE_INJECT_INVOCATION";
    /// Whether the hosts that a playbook lost are written to a `.retry` file beside it.
    retry_files_enabled: bool = flag, "false", "defaults.retry_files_enabled ANSIBLE_RETRY_FILES_ENABLED";
    /// Another folder for that file.
    retry_files_save_path: Option<PathBuf> = unless_empty(path), "",
        "defaults.retry_files_save_path ANSIBLE_RETRY_FILES_SAVE_PATH";
    /// What a key that a YAML mapping has twice leads to: `warn`, `error` or `ignore`.
    duplicate_dict_key: DuplicateKeys = duplicate_keys, "warn",
        "defaults.duplicate_dict_key ANSIBLE_DUPLICATE_YAML_DICT_KEY";
    /// Whether a condition may be empty, or give something other than a boolean.
    allow_broken_conditionals: bool = flag, "false",
        "defaults.allow_broken_conditionals ANSIBLE_ALLOW_BROKEN_CONDITIONALS";
    /// Any of `jinja2.ext.do` and `jinja2.ext.loopcontrols`, with commas between them.
    jinja2_extensions: Vec<String> = extensions, "", "defaults.jinja2_extensions ANSIBLE_JINJA2_EXTENSIONS";
    /// `warning`, for one about data that looks like a template, or `ignore`.
    warn_of_untrusted_templates: bool = is_warning, "ignore", "_ANSIBLE_TEMPLAR_UNTRUSTED_TEMPLATE_BEHAVIOR";
    /// The value of `ansible_managed` in templates. It may have `{file}`, `{uid}`, `{host}`, and `strftime` codes for the template's last change.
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
    /// Folders of collections. `collections` beside the playbook comes first.
    collections_path: Vec<PathBuf> = search_path, "$ANSIBLE_HOME/collections:/usr/share/ansible/collections",
        "defaults.collections_path ANSIBLE_COLLECTIONS_PATH";
    /// What stands for the playbook's folder in a command that has no playbook.
    playbook_dir: Option<PathBuf> = unless_empty(path), "", "defaults.playbook_dir ANSIBLE_PLAYBOOK_DIR";
    /// Folders of modules.
    library: Vec<PathBuf> = search_path, "$ANSIBLE_HOME/plugins/modules:/usr/share/ansible/plugins/modules",
        "defaults.library ANSIBLE_LIBRARY";
    /// Folders of the code that Python modules share.
    module_utils: Vec<PathBuf> = search_path, "$ANSIBLE_HOME/plugins/module_utils:/usr/share/ansible/plugins/module_utils",
        "defaults.module_utils ANSIBLE_MODULE_UTILS";
    /// Folders of action plugins.
    action_plugins: Vec<PathBuf> = search_path, "$ANSIBLE_HOME/plugins/action:/usr/share/ansible/plugins/action",
        "defaults.action_plugins ANSIBLE_ACTION_PLUGINS";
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
    /// Whether `drover run` uses those two, and not just `minimal`.
    bin_ansible_callbacks: bool = flag, "false", "defaults.bin_ansible_callbacks ANSIBLE_LOAD_CALLBACK_PLUGINS";
    /// The module of `drover run` without `-m`.
    module_name: String = string, "command", "defaults.module_name";
    /// Its arguments without `-a`.
    module_args: String = string, "", "defaults.module_args ANSIBLE_MODULE_ARGS";
    /// As if `-v` were given this many times.
    verbosity: u8 = number, "0", "defaults.verbosity ANSIBLE_VERBOSITY";
    /// Whether the engine's lines for `-v` go to stderr, and not to the callbacks.
    verbose_to_stderr: bool = flag, "false", "defaults.verbose_to_stderr ANSIBLE_VERBOSE_TO_STDERR";
    /// Whether the flush of handlers at the end of each section of a play is shown.
    debug: bool = flag, "false", "defaults.debug ANSIBLE_DEBUG";
    /// Whether to warn of what Ansible is going to remove.
    deprecation_warnings: bool = flag, "true", "defaults.deprecation_warnings ANSIBLE_DEPRECATION_WARNINGS";
    /// A file to which all output is added, with the time.
    log_path: Option<PathBuf> = unless_empty(path), "", "defaults.log_path ANSIBLE_LOG_PATH";
    /// A higher verbosity for the engine's own lines in that file.
    log_verbosity: Option<u8> = unless_empty(number), "", "defaults.log_verbosity ANSIBLE_LOG_VERBOSITY";
    /// Whether results are hidden for a task that doesn't set `no_log`.
    no_log: bool = flag, "false", "defaults.no_log ANSIBLE_NO_LOG";
    /// As if `--diff` were given.
    diff_always: bool = flag, "false", "diff.always ANSIBLE_DIFF_ALWAYS";
    /// Never colour the output.
    nocolor: bool = no_color, "false", "defaults.nocolor ANSIBLE_NOCOLOR NO_COLOR";
    /// Whether a long run shows its [progress](commands.md#progress) on a terminal.
    progress: bool = flag, "true", "drover.progress DROVER_PROGRESS";
    /// Colour the output even if it doesn't go to a terminal.
    force_color: bool = flag, "false", "defaults.force_color ANSIBLE_FORCE_COLOR";

    /// Whether `delegate_to` also finds a host by its address, before it makes one up.
    delegate_by_address: bool = flag, "false", "drover.delegate_by_address DROVER_DELEGATE_BY_ADDRESS";
    /// Whether an explicit `meta` task prints `ok` and counts in the recap.
    report_meta_tasks: bool = flag, "false", "drover.report_meta_tasks DROVER_REPORT_META_TASKS";
    /// Where compiled plugins are kept. `XDG_CACHE_HOME` is `~/.cache` unless it is set.
    cache_dir: PathBuf = path, "$XDG_CACHE_HOME/drover", "drover.cache_dir DROVER_CACHE_DIR";
    /// Folders of the libraries that Python plugins import. Those in `PYTHONPATH` follow.
    python_path: Vec<PathBuf> = search_path, "~/.local/share/drover/python", "drover.python_path DROVER_PYTHON_PATH";
}

fn extensions(written: &Written<'_>) -> Result<Vec<String>> {
    let names = list(written)?;
    match names.iter().all(|name| matches!(name.as_str(), "jinja2.ext.do" | "jinja2.ext.loopcontrols")) {
        true => Ok(names),
        false => Err(written.invalid("jinja2.ext.do, jinja2.ext.loopcontrols or both")),
    }
}

fn is_warning(written: &Written<'_>) -> Result<bool> {
    written.choice(&[("warning", true), ("ignore", false)])
}

fn duplicate_keys(written: &Written<'_>) -> Result<DuplicateKeys> {
    written.choice(&[
        ("warn", DuplicateKeys::Warn),
        ("error", DuplicateKeys::Error),
        ("ignore", DuplicateKeys::Ignore),
    ])
}

/// By its convention, `NO_COLOR` may hold any text.
fn no_color(written: &Written<'_>) -> Result<bool> {
    let is_word =
        !written.text.is_empty() && drover_value::Value::from(written.text.clone()).to_flag().is_none();
    if written.name == "NO_COLOR" && is_word { Ok(true) } else { flag(written) }
}
