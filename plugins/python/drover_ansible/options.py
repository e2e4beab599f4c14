"""Works out the value of a lookup's or a callback's option. The rules are laxer than those for a module's."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from jinja2 import StrictUndefined
from jinja2.nativetypes import NativeEnvironment

from ansible.errors import AnsibleOptionsError, AnsibleRequiredOptionError
from ansible.module_utils.parsing.convert_bool import boolean
from ansible.parsing.quoting import unquote
from ansible.utils.path import unfrackpath
from drover_ansible.documentation import as_list
from drover_ansible.running import current, unsupported

CONFIGURED = "_configured_"
"""Starts the name of the parameter by which the engine passes on what `env` or `ini` set."""

_TYPES = frozenset(
    ["int", "integer", "float", "str", "string", "list", "dict", "dictionary", "path", "pathspec", "pathlist"]
)


def split_configured(options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keywords that the playbook gave, and what was configured."""
    keywords = {name: value for name, value in options.items() if not name.startswith(CONFIGURED)}
    return keywords, {name.removeprefix(CONFIGURED): value for name, value in options.items() if name not in keywords}


@dataclass(frozen=True)
class Option:
    name: str
    definition: Mapping[str, Any]
    owner: str
    """The plugin, as an error names it."""

    def resolve(
        self, direct: Mapping[str, Any], variables: Mapping[str, Any], keywords: Mapping[str, Any]
    ) -> tuple[Any, str]:
        """The value and its origin."""
        for value, origin in self._candidates(direct, variables, keywords):
            if value is not None:
                return self.validate(value, origin), origin
        # `_terms` and its like document the positional arguments.
        if self.definition.get("required") and self.name not in ("_terms", "_input", "_raw"):
            raise AnsibleRequiredOptionError(f"Required config '{self.name}' for {self.owner} not provided.")
        default = self.definition.get("default")
        if isinstance(default, str) and default.startswith("{{") and default.endswith("}}"):
            default = NativeEnvironment(undefined=StrictUndefined).from_string(default).render()
        return self.validate(default, "default"), "default"

    def validate(self, value: Any, origin: str) -> Any:
        if value is None:
            return None
        fault = f"Config '{self.name}' for {self.owner} from '{origin}' has an invalid value"
        kind = self.definition.get("type")
        try:
            value = convert(value, kind)
        except (ValueError, ArithmeticError, TypeError):
            raise AnsibleOptionsError(f"{fault}: Invalid value provided for '{kind}': {value!r}.") from None
        choices = list(self.definition.get("choices") or [])
        if choices and any(item not in choices for item in (value if kind == "list" else [value])):
            raise AnsibleOptionsError(
                f"{fault} {value!r}.", help_text=f"Valid values are: {', '.join(map(str, choices))}"
            )
        return value

    def _candidates(
        self, direct: Mapping[str, Any], variables: Mapping[str, Any], keywords: Mapping[str, Any]
    ) -> Iterator[tuple[Any, str]]:
        """The strongest first, and lazily, so that no variable is read in vain."""
        for name in [self.name, *as_list(self.definition.get("aliases"))]:
            yield direct.get(name), "Direct"
        for source in reversed(as_list(self.definition.get("vars"))):
            yield variables.get(source["name"]), f"var: {source['name']}"
        for source in reversed(as_list(self.definition.get("keyword"))):
            yield keywords.get(source["name"]), f"keyword: {source['name']}"
        yield current().configured.get(self.name), "the environment or ansible.cfg"


def convert(value: Any, kind: str | None) -> Any:
    match str(kind).lower(), value:
        case "bool" | "boolean", _:
            return boolean(value, strict=False)
        case "int" | "integer", int() | float() | str() if Decimal(value) == int(Decimal(value)):
            return int(Decimal(value))
        case "float", int() | float() | str():
            return float(value)
        case "str" | "string", str() | int() | float():
            return str(value)
        case "list", str():
            return [unquote(item.strip()) for item in value.split(",")]
        case "list", Sequence():
            return list(value)
        case "dict" | "dictionary", Mapping():
            return dict(value)
        case "path", str():
            return unfrackpath(value, follow=False)
        case "pathspec" | "pathlist", str():
            return convert(value.split(os.pathsep if kind == "pathspec" else ","), kind)
        case "pathspec" | "pathlist", Sequence():
            return [convert(item.strip(), "path") for item in value]
        case "tmp" | "tmppath" | "temppath", _:
            raise unsupported(f"an option of the type `{kind}`")
        case name, _ if name in _TYPES:
            raise ValueError(value)
        case _:
            return value
