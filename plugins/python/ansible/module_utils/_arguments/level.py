"""Validation of one dictionary of options, and through it of the dictionaries nested inside."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ansible.module_utils import errors
from ansible.module_utils._arguments import rules, values
from ansible.module_utils._arguments.conversions import check_type_dict
from ansible.module_utils._arguments.values import Option
from ansible.module_utils._masking import strings_in
from ansible.module_utils.common.collections import is_iterable
from ansible.module_utils.common.parameters import set_fallbacks

PASSWORD_MATCH = re.compile(r"^(?:.+[-_\s])?pass(?:[-_\s]?(?:word|phrase|wrd|wd)?)(?:[-_\s].+)?$", re.IGNORECASE)

_REQUIREMENTS = (
    ("required_together", rules.check_required_together, errors.RequiredTogetherError),
    ("required_one_of", rules.check_required_one_of, errors.RequiredOneOfError),
    ("required_if", rules.check_required_if, errors.RequiredIfError),
    ("required_by", rules.check_required_by, errors.RequiredByError),
)


@dataclass
class Findings:
    faults: list[errors.AnsibleValidationError] = field(default_factory=list)
    secrets: set[str] = field(default_factory=set)
    deprecations: list[dict[str, Any]] = field(default_factory=list)
    doubled_aliases: list[dict[str, str]] = field(default_factory=list)
    unmarked_passwords: list[str] = field(default_factory=list)
    # Each unknown option's dotted name, with a listing of the options that could stand in its place.
    unsupported: dict[str, str] = field(default_factory=dict)

    def deprecate(self, subject: str, version: str | None, date: str | None, collection: str | None) -> None:
        message = f"{subject} is deprecated. See the module docs for more information"
        self.deprecations.append({"msg": message, "version": version, "date": date, "collection_name": collection})


def _has_sub_options(option: Option) -> bool:
    holds_dicts = option.get("type") == "dict" or (option.get("type"), option.get("elements")) == ("list", "dict")
    return holds_dicts and option.get("options") is not None


@dataclass
class Level:
    """`declaration` has the shape of an option of type dict: `options`, and the rules beside it."""

    declaration: Option
    parameters: dict[str, Any]
    findings: Findings
    context: tuple[str, ...] = ()
    prefix: str = ""
    aliases: dict[str, str] = field(default_factory=dict)

    @property
    def options(self) -> Mapping[str, Option]:
        options: Mapping[str, Option] = self.declaration["options"]
        return options

    def validate(self) -> None:
        """Complete and convert `parameters` in place. The order decides which fault a failing task reports."""
        set_fallbacks(self.options, self.parameters)
        for name, option in self.options.items():
            self._resolve_aliases(name, option)
        for name, option in self._given():
            self._note_removal(name, option)
            self._check_shape(name, option)
        self._note_unsupported()
        exclusive = self.declaration.get("mutually_exclusive")
        self._require(exclusive, rules.check_mutually_exclusive, errors.MutuallyExclusiveError)
        self._apply_defaults()
        for name, option in self._given():
            if option.get("no_log") and self.parameters[name]:
                self.findings.secrets.update(strings_in(self.parameters[name]))
        self._require(self.options, rules.check_required_arguments, errors.RequiredError)
        self._refine(values.convert)
        self._refine(values.choose)
        for keyword, check, kind in _REQUIREMENTS:
            self._require(self.declaration.get(keyword), check, kind)
        for name, option in self.options.items():
            self.parameters.setdefault(name, None)
            if _has_sub_options(option):
                self._descend(name, option)
        self._note_unmarked_passwords()

    def _given(self) -> Iterator[tuple[str, Option]]:
        return ((name, option) for name, option in self.options.items() if name in self.parameters)

    def _resolve_aliases(self, name: str, option: Option) -> None:
        if option.get("required") and option.get("default") is not None:
            message = f"internal error: required and default are mutually exclusive for {name}"
            self.findings.faults.append(errors.RequiredDefaultError(message))
        aliases = option.get("aliases") or ()
        if not is_iterable(aliases):
            self.findings.faults.append(errors.AliasError("internal error: aliases must be a list or tuple"))
            return
        for alias in aliases:
            self.aliases[alias] = name
            if alias in self.parameters:
                if name in self.parameters:
                    self.findings.doubled_aliases.append({"option": self.prefix + name, "alias": self.prefix + alias})
                self.parameters[name] = self.parameters[alias]
        for old in option.get("deprecated_aliases") or ():
            if old["name"] in self.parameters:
                subject = f"Alias '{self.prefix}{old['name']}'"
                self.findings.deprecate(subject, old.get("version"), old.get("date"), old.get("collection_name"))

    def _note_removal(self, name: str, option: Option) -> None:
        version, date = option.get("removed_in_version"), option.get("removed_at_date")
        if version is not None or date is not None:
            outermost, *inner = (*self.context, name)
            path = outermost + "".join(f'["{key}"]' for key in inner)
            self.findings.deprecate(f"Param '{path}'", version, date, option.get("removed_from_collection"))

    def _check_shape(self, name: str, option: Option) -> None:
        value = self.parameters[name]
        if value is None or not _has_sub_options(option):
            return
        for element in value if isinstance(value, list) else [value]:
            try:
                check_type_dict(element)
            except TypeError as error:
                kinds = f"must be a {option['type']}, not '{type(element).__name__}'"
                wrong_kind = f"Value '{element}' in the sub parameter field '{name}' {kinds}"
                self.findings.faults.append(errors.NoLogError(str(error) if isinstance(element, str) else wrong_kind))

    def _note_unsupported(self) -> None:
        for name in self.parameters:
            if name not in self.options and name not in self.aliases:
                aliases = f" ({', '.join(sorted(self.aliases))})" if self.aliases else ""
                dotted = ".".join((*self.context, str(name)))
                self.findings.unsupported[dotted] = ", ".join(sorted(self.options)) + aliases

    def _apply_defaults(self) -> None:
        for name, option in self.options.items():
            if option.get("default") is not None:
                self.parameters.setdefault(name, option["default"])

    def _require(self, terms: Any, check: Callable[..., object], kind: type[errors.AnsibleValidationError]) -> None:
        try:
            check(terms, self.parameters, self.context)
        except TypeError as error:
            self.findings.faults.append(kind(str(error)))

    def _refine(self, step: Callable[[str, Any, Option, tuple[str, ...]], Any]) -> None:
        for name, option in self._given():
            try:
                self.parameters[name] = step(name, self.parameters[name], option, self.context)
            except errors.AnsibleValidationError as fault:
                self.findings.faults.append(fault)

    def _descend(self, name: str, option: Option) -> None:
        def validated(element: Any, label: str) -> Any:
            # Converted again because one bad element leaves a whole list as given, secrets and all.
            try:
                parameters = dict(check_type_dict(element))
            except TypeError:
                return element
            level = Level(option, parameters, self.findings, (*self.context, name), f"{self.prefix}{label}.")
            level.validate()
            return level.parameters

        value = self.parameters[name]
        if isinstance(value, list):
            self.parameters[name] = [validated(element, f"{name}[{index}]") for index, element in enumerate(value)]
        else:
            self.parameters[name] = validated({} if value is None and option.get("apply_defaults") else value, name)

    def _note_unmarked_passwords(self) -> None:
        for name in self.parameters:
            option = self.options.get(self.aliases.get(name, name))
            if option is not None and option.get("no_log") is None and PASSWORD_MATCH.search(name):
                self.findings.unmarked_passwords.append(self.prefix + name)
