"""The command line, as far as a plugin can know it."""

from collections.abc import Iterator, Mapping
from typing import Any

import drover
from drover_ansible.running import current, unsupported

_VARIABLES = {
    "check": "ansible_check_mode",
    "diff": "ansible_diff_mode",
    "forks": "ansible_forks",
    "inventory": "ansible_inventory_sources",
    "skip_tags": "ansible_skip_tags",
    "subset": "ansible_limit",
    "tags": "ansible_run_tags",
    "verbosity": "ansible_verbosity",
}


class _Arguments(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        plugin = current()
        if name in plugin.flags:
            return plugin.flags[name]
        if name in _VARIABLES and plugin.has_project:
            value = drover.vars.get(_VARIABLES[name])
            return tuple(value) if isinstance(value, list) else value
        # A `KeyError` would make `get` say that the flag was not given.
        raise unsupported(f"reading the command line's `{name}` in this kind of plugin")

    def __iter__(self) -> Iterator[str]:
        return iter(_VARIABLES if current().has_project else current().flags)

    def __len__(self) -> int:
        return sum(1 for _ in self)


CLIARGS = _Arguments()
