"""Validation of parameters against an argument spec, without a module."""

from __future__ import annotations

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from ansible.module_utils._arguments.level import Findings, Level
from ansible.module_utils._arguments.rules import Groups
from ansible.module_utils.common.warnings import deprecate, warn
from ansible.module_utils.errors import AnsibleValidationErrorMultiple, UnsupportedError


class ValidationResult:
    def __init__(self, parameters: Mapping[str, Any]) -> None:
        self.errors = AnsibleValidationErrorMultiple()
        self._findings = Findings(faults=self.errors.errors)
        # Private by name, but action plugins in collections read these.
        self._validated_parameters = deepcopy(dict(parameters))
        self._no_log_values = self._findings.secrets
        self._deprecations = self._findings.deprecations
        self._warnings = self._findings.doubled_aliases
        self._aliases: dict[str, str] = {}

    @property
    def validated_parameters(self) -> dict[str, Any]:
        return self._validated_parameters

    @property
    def unsupported_parameters(self) -> set[str]:
        return set(self._findings.unsupported)

    @property
    def error_messages(self) -> list[str]:
        return self.errors.messages


class ArgumentSpecValidator:
    def __init__(
        self,
        argument_spec: Mapping[str, Any],
        mutually_exclusive: Groups = None,
        required_together: Groups = None,
        required_one_of: Groups = None,
        required_if: Groups = None,
        required_by: Mapping[str, Any] | None = None,
    ) -> None:
        self.argument_spec = argument_spec
        self._rules = {
            "mutually_exclusive": mutually_exclusive,
            "required_together": required_together,
            "required_one_of": required_one_of,
            "required_if": required_if,
            "required_by": required_by,
        }

    def validate(self, parameters: Mapping[str, Any], *args: Any, **kwargs: Any) -> ValidationResult:
        """Check a copy of `parameters`. Faults are in the result's `errors`, and are not raised."""
        result = ValidationResult(parameters)
        declaration = {"options": self.argument_spec, **self._rules}
        Level(declaration, result.validated_parameters, result._findings, aliases=result._aliases).validate()
        if unsupported := result._findings.unsupported:
            names, supported = ", ".join(sorted(unsupported)), next(iter(unsupported.values()))
            result.errors.append(UnsupportedError(f"{names}. Supported parameters include: {supported}."))
        return result


class ModuleArgumentSpecValidator(ArgumentSpecValidator):
    """Also adds the warnings and deprecations to the running module's result."""

    def validate(self, parameters: Mapping[str, Any], *args: Any, **kwargs: Any) -> ValidationResult:
        result = super().validate(parameters)
        for notice in result._deprecations:
            deprecate(notice["msg"], notice["version"], notice["date"], notice["collection_name"] or "ansible.builtin")
        for pair in result._warnings:
            warn(f"Both option {pair['option']} and its alias {pair['alias']} are set.")
        return result
