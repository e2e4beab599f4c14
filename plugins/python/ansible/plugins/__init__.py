"""What lookups, actions and callbacks have in common: a name, and options."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from types import ModuleType
from typing import Any

from ansible.errors import AnsibleUndefinedConfigEntry
from drover_ansible import documentation
from drover_ansible.options import Option


class AnsiblePlugin:
    plugin_type = "plugin"
    ansible_name = _load_name = ""
    _original_path: str | None = None
    _documentation: object = None

    def _identify(self, name: str, module: ModuleType) -> None:
        self.ansible_name = self._load_name = name
        self.ansible_aliases = self._redirected_names = [name]
        self._original_path = getattr(module, "__file__", None)
        self._documentation = getattr(module, "DOCUMENTATION", None)

    # These are not set in `__init__`, since a plugin's own need not call it.
    @cached_property
    def _options(self) -> dict[str, Any]:
        return {}

    @cached_property
    def _origins(self) -> dict[str, str]:
        return {}

    @cached_property
    def option_definitions(self) -> dict[str, dict[str, Any]]:
        return documentation.options(documentation.parse(self._documentation))

    def matches_name(self, possible_names: Iterable[str]) -> bool:
        return self.ansible_name in possible_names

    def has_option(self, option: str) -> bool:
        return option in self.option_definitions

    def set_options(
        self,
        task_keys: Mapping[str, Any] | None = None,
        var_options: Mapping[str, Any] | None = None,
        direct: Mapping[str, Any] | None = None,
    ) -> None:
        for name in self.option_definitions:
            found = self._declared_option(name).resolve(direct or {}, var_options or {}, task_keys or {})
            self._options[name], self._origins[name] = found

    def set_option(self, option: str, value: Any) -> None:
        self._options[option] = self._declared_option(option).validate(value, "Direct")
        self._origins[option] = "Direct"

    def get_option(self, option: str, hostvars: Mapping[str, Any] | None = None) -> Any:
        return self.get_option_and_origin(option, hostvars)[0]

    def get_option_and_origin(self, option: str, hostvars: Mapping[str, Any] | None = None) -> tuple[Any, str | None]:
        if option not in self._options:
            if option not in self.option_definitions:
                raise KeyError(option)
            self._options[option], self._origins[option] = self._declared_option(option).resolve({}, hostvars or {}, {})
        return self._options[option], self._origins.get(option)

    def get_options(self, hostvars: Mapping[str, Any] | None = None) -> dict[str, Any]:
        return {name: self.get_option(name, hostvars) for name in self.option_definitions}

    def _declared_option(self, name: str) -> Option:
        owner = f"'{self._load_name}' {self.plugin_type} plugin"
        if name not in self.option_definitions:
            raise AnsibleUndefinedConfigEntry(f"No config definition exists for '{name}' for {owner}.")
        return Option(name, self.option_definitions[name], owner)
