"""Templates, for plugins."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from typing import Any, Self

import drover
from ansible.errors import (
    AnsibleBrokenConditionalError,
    AnsibleUndefinedVariable,
    AnsibleValueOmittedError,
    TemplateTrustCheckFailedError,
)
from ansible.parsing.dataloader import DataLoader
from drover_ansible import rendering
from drover_ansible.jinja import Environment
from drover_ansible.running import Partial, unsupported
from drover_ansible.trust import TrustedText
from drover_ansible.variables import Variables

_OPENINGS = {"block_start_string": "{%", "variable_start_string": "{{", "comment_start_string": "{#"}


def trust_as_template(value: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"Trust cannot be applied to {type(value).__name__}, only to 'str'.")
    return TrustedText(value)


def is_trusted_as_template(value: object) -> bool:
    return type(value) is TrustedText


def accept_args_markers[T](plugin: T) -> T:
    plugin.accept_args_markers = True  # type: ignore[attr-defined]
    return plugin


def accept_lazy_markers[T](plugin: T) -> T:
    plugin.accept_lazy_markers = True  # type: ignore[attr-defined]
    return plugin


class Templar(Partial):
    def __init__(self, loader: DataLoader | None = None, variables: Mapping[str, Any] | None = None) -> None:
        self._loader = loader or DataLoader()
        self._settings: dict[str, Any] = {}
        self.available_variables: Mapping[str, Any] = {} if variables is None else variables

    @property
    def _available_variables(self) -> Mapping[str, Any]:
        return self.available_variables

    @_available_variables.setter
    def _available_variables(self, variables: Mapping[str, Any]) -> None:
        self.available_variables = variables

    @property
    def basedir(self) -> str:
        return self._loader.get_basedir()

    @cached_property
    def environment(self) -> Environment:
        """`template` follows changes to its syntax, but not to its filters, tests or globals."""
        return Environment()

    def copy_with_new_env(self, *, available_variables: Mapping[str, Any] | None = None, **settings: Any) -> Self:
        twin = copy(self)
        twin._settings = self._settings | {name: value for name, value in settings.items() if value is not None}
        if available_variables is not None:
            twin.available_variables = available_variables
        return twin

    @contextmanager
    def set_temporary_context(self, **changes: Any) -> Iterator[None]:
        before = self.available_variables, self._settings
        changed = self.copy_with_new_env(**changes)
        self.available_variables, self._settings = changed.available_variables, changed._settings
        try:
            yield
        finally:
            self.available_variables, self._settings = before

    def is_possibly_template(self, data: object, overrides: Mapping[str, Any] | None = None) -> bool:
        syntax = _OPENINGS | self._syntax() | dict(overrides or {})
        return isinstance(data, str) and (data.startswith("#jinja2:") or any(syntax[key] in data for key in _OPENINGS))

    def is_template(self, data: object) -> bool:
        return is_trusted_as_template(data) and self.is_possibly_template(data)

    def template(
        self,
        variable: Any,
        convert_bare: bool = False,
        preserve_trailing_newlines: bool = True,
        escape_backslashes: bool = True,
        fail_on_undefined: bool | None = True,
        overrides: Mapping[str, Any] | None = None,
        convert_data: object = None,
        disable_lookups: bool = False,
    ) -> Any:
        """Ansible no longer heeds `convert_data`."""
        if disable_lookups:
            raise unsupported("`disable_lookups`")
        if convert_bare and is_trusted_as_template(variable):
            raise unsupported("`convert_bare`: use `evaluate_expression`")
        templar = self.copy_with_new_env(**(overrides or {}))
        try:
            value = rendering.check(templar._walk(variable, preserve_trailing_newlines, escape_backslashes))
        except AnsibleUndefinedVariable:
            if fail_on_undefined is False:
                return variable
            raise
        if value is drover.OMIT:
            raise AnsibleValueOmittedError("A template was resolved to an Omit scalar.")
        return value

    def do_template(self, data: Any, preserve_trailing_newlines: bool = True, *args: Any, **kwargs: Any) -> Any:
        return self.template(data, False, preserve_trailing_newlines, *args, **kwargs)

    def evaluate_expression(
        self, expression: str, *, local_variables: Mapping[str, Any] | None = None, escape_backslashes: bool = True
    ) -> Any:
        if not is_trusted_as_template(expression):
            raise TemplateTrustCheckFailedError("Encountered untrusted template or expression.")
        variables = self.available_variables
        variables = (variables if isinstance(variables, Variables) else dict(variables)) | dict(local_variables or {})
        text = "{{ " + expression + " }}"
        return rendering.render(text, variables, {}, keep_backslashes=False, resolve=self._resolve)

    def resolve_variable_expression(self, expression: str, *, local_variables: Mapping[str, Any] | None = None) -> Any:
        # It takes untrusted text, so that may only name a variable.
        parts = expression.replace("[", ".").replace("]", "").split(".")
        if not all(part.isidentifier() or part.isdecimal() for part in parts):
            raise TemplateTrustCheckFailedError(f"Invalid variable expression: {expression}")
        return self.evaluate_expression(TrustedText(expression), local_variables=local_variables)

    def evaluate_conditional(self, conditional: str | bool) -> bool:
        if isinstance(conditional, bool):
            return conditional
        value = self.template(conditional) if self.is_template(conditional) else self.evaluate_expression(conditional)
        if not isinstance(value, bool):
            raise AnsibleBrokenConditionalError(
                f"Conditional result ({bool(value)}) was derived from value of type '{type(value).__name__}'. "
                "Conditionals must have a boolean result."
            )
        return value

    def _syntax(self) -> dict[str, Any]:
        if "environment" not in vars(self):
            return self._settings
        return {name: getattr(self.environment, name) for name in rendering.SYNTAX} | self._settings

    def _resolve(self, value: Any) -> Any:
        return self._walk(value, keep_newline=True, keep_backslashes=True)

    def _walk(self, value: Any, keep_newline: bool, keep_backslashes: bool) -> Any:
        if isinstance(value, drover.Marker):
            return value
        if is_trusted_as_template(value) and self.is_possibly_template(value):
            text = value if keep_newline else value.removesuffix("\n")
            return rendering.render(
                text, self.available_variables, self._syntax(), keep_backslashes=keep_backslashes, resolve=self._resolve
            )
        if isinstance(value, dict):
            entries = ((key, self._walk(item, keep_newline, keep_backslashes)) for key, item in value.items())
            return {key: item for key, item in entries if item is not drover.OMIT}
        if isinstance(value, (list, tuple)):
            items = (self._walk(item, keep_newline, keep_backslashes) for item in value)
            return [item for item in items if item is not drover.OMIT]
        return value
