"""Results and diffs, as Ansible's callbacks lay them out."""

import difflib
import json
import re
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import yaml

from ansible import constants
from ansible.parsing.ajson import AnsibleJSONEncoder
from ansible.parsing.yaml.dumper import AnsibleDumper
from ansible.utils.color import stringc

_SIDES = {"dst": "destination", "src": "source"}
_COLORS = {"+": constants.COLOR_DIFF_ADD, "-": constants.COLOR_DIFF_REMOVE, "@": constants.COLOR_DIFF_LINES}


class _ReadableDumper(AnsibleDumper):
    """Writes text of several lines as a block, dropping what a block can't hold."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        if style is None and "\n" in value:
            value = re.sub(r" +\n", "\n", re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", "", value).expandtabs()).rstrip()
            style = "|"
        return super().represent_scalar(tag, value, style)


@dataclass(frozen=True)
class Format:
    language: str
    pretty: bool | None
    indentation: int
    line_width: str
    columns: int

    def result(self, result: Any, indent: int | None, sort_keys: bool, *, expanded: bool) -> str:
        if self.language == "yaml":
            indent = indent or self.indentation
            return "\n" + textwrap.indent(self._yaml(result, indent, sort_keys), " " * indent)
        if not indent and (expanded if self.pretty is None else self.pretty):
            indent = self.indentation
        try:
            return json.dumps(result, cls=AnsibleJSONEncoder, indent=indent, ensure_ascii=False, sort_keys=sort_keys)
        except TypeError:
            # Keys of several types have no order.
            return json.dumps(result, cls=AnsibleJSONEncoder, indent=indent, ensure_ascii=False)

    def document(self, value: Any) -> str:
        """One side of a diff."""
        if self.language == "yaml":
            return self._yaml(value, 4, sort_keys=True) + "\n"
        return json.dumps(value, cls=AnsibleJSONEncoder, indent=4, sort_keys=True) + "\n"

    def _yaml(self, value: Any, indent: int, sort_keys: bool) -> str:
        dumper = AnsibleDumper if self.pretty is False else _ReadableDumper
        width = {"no-break": sys.maxsize, "terminal-width": self.columns}.get(self.line_width)
        return str(yaml.dump(value, Dumper=dumper, indent=indent, width=width, sort_keys=sort_keys, allow_unicode=True))


def without_internal_keys(value: Any) -> Any:
    """A deep copy."""
    if isinstance(value, Mapping):
        return {key: without_internal_keys(item) for key, item in value.items() if not str(key).startswith("_ansible_")}
    return [without_internal_keys(item) for item in value] if isinstance(value, list) else value


def diff_lines(diff: Mapping[str, Any], serialize: Callable[[Any], str], context: int) -> Iterator[str]:
    for key, side in _SIDES.items():
        if f"{key}_binary" in diff:
            yield f"diff skipped: {side} file appears to be binary\n"
    for key, side in _SIDES.items():
        if f"{key}_larger" in diff:
            yield f"diff skipped: {side} file size is greater than {diff[f'{key}_larger']}\n"
    if "before" in diff and "after" in diff:
        before, after = (_lines(diff[side], serialize) for side in ("before", "after"))
        old, new = (
            f"{side}: {diff[f'{side}_header']}" if f"{side}_header" in diff else side for side in ("before", "after")
        )
        changes = list(difflib.unified_diff(before, after, old, new, n=context))
        yield from (stringc(line, _COLORS[line[0]]) if line[0] in _COLORS else line for line in changes)
        if changes:
            yield "\n"
    if diff.get("prepared"):
        yield diff["prepared"]


def _lines(side: Any, serialize: Callable[[Any], str]) -> list[str]:
    if isinstance(side, bytes):
        side = side.decode(errors="replace")
    text = serialize(side) if isinstance(side, (Mapping, list)) else "" if side is None else str(side)
    lines = text.splitlines(keepends=True)
    if lines and not lines[-1].endswith("\n"):
        lines[-1] += "\n\\ No newline at end of file\n"
    return lines
