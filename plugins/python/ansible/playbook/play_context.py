from typing import Any

import drover
from ansible import constants
from ansible.module_utils.parsing.convert_bool import boolean
from drover_ansible.running import Partial, current

_VARIABLES = {
    "connection": ["ansible_connection"],
    "remote_addr": ["ansible_ssh_host", "ansible_host", "inventory_hostname"],
    "remote_user": ["ansible_ssh_user", "ansible_user"],
    "port": ["ansible_ssh_port", "ansible_port"],
    "private_key_file": ["ansible_ssh_private_key_file", "ansible_private_key_file"],
    "timeout": ["ansible_ssh_timeout", "ansible_timeout"],
    "executable": ["ansible_shell_executable"],
    "shell": ["ansible_shell_type"],
    "network_os": ["ansible_network_os"],
    "become": ["ansible_become"],
    "become_method": ["ansible_become_method"],
    "become_user": ["ansible_become_user"],
}
_SETTINGS = {"timeout": "DEFAULT_TIMEOUT", "executable": "DEFAULT_EXECUTABLE"}


class PlayContext(Partial):
    """A variable beats a keyword, so it settles an attribute. Without one, a keyword that drover can't see may."""

    _withheld = frozenset([*_VARIABLES, "no_log", "password", "become_pass"])

    def __init__(self, check_mode: bool, diff: bool, verbosity: int) -> None:
        self.check_mode = check_mode
        self.diff = diff
        self.verbosity = verbosity

    def __getattr__(self, name: str) -> Any:
        if current().has_project:
            for variable in _VARIABLES.get(name, []):
                if (value := drover.vars.get(variable)) is not None:
                    return boolean(value) if name == "become" else value
        if name in _SETTINGS and current().has_project:
            return getattr(constants, _SETTINGS[name])
        return super().__getattr__(name)
