"""The settings that plugins read as `ansible.constants`."""

from typing import Any, NamedTuple

import drover
from ansible.module_utils.parsing.convert_bool import boolean
from drover_ansible.running import current, unsupported


class Setting(NamedTuple):
    variable: str
    key: str
    """In `[defaults]`."""
    default: Any


SETTINGS = {
    "DEFAULT_EXECUTABLE": Setting("ANSIBLE_EXECUTABLE", "executable", "/bin/sh"),
    "DEFAULT_FORKS": Setting("ANSIBLE_FORKS", "forks", 5),
    "DEFAULT_HASH_BEHAVIOUR": Setting("ANSIBLE_HASH_BEHAVIOUR", "hash_behaviour", "replace"),
    "DEFAULT_POLL_INTERVAL": Setting("ANSIBLE_POLL_INTERVAL", "poll_interval", 15),
    "DEFAULT_REMOTE_USER": Setting("ANSIBLE_REMOTE_USER", "remote_user", None),
    "DEFAULT_TIMEOUT": Setting("ANSIBLE_TIMEOUT", "timeout", 10),
    "DISPLAY_ARGS_TO_STDOUT": Setting("ANSIBLE_DISPLAY_ARGS_TO_STDOUT", "display_args_to_stdout", False),
    "DISPLAY_SKIPPED_HOSTS": Setting("ANSIBLE_DISPLAY_SKIPPED_HOSTS", "display_skipped_hosts", True),
    "SHOW_CUSTOM_STATS": Setting("ANSIBLE_SHOW_CUSTOM_STATS", "show_custom_stats", False),
}


def read(name: str) -> Any:
    """A name that is not in the table is still known to a plugin that can ask the project."""
    setting = SETTINGS.get(name)
    if current().has_project:
        try:
            found = drover.project.setting(name)
        except drover.Error:
            found = None  # It is not set, and drover has no default for it.
        if found is not None:
            return found["value"]
        if setting:
            return setting.default
    elif setting and current().kind == "callback":
        value = current().configured.get(name, setting.default)
        if isinstance(setting.default, bool):
            return boolean(value, strict=False)
        return int(value) if isinstance(setting.default, int) else value
    raise AttributeError(unsupported(f"`ansible.constants.{name}` in this kind of plugin").message)
