"""The Jinja environment that plugins are handed. It has Jinja's filters and tests, and those in `ansible.plugins`."""

from collections.abc import Iterable
from typing import Any

from jinja2 import StrictUndefined, Undefined, nodes
from jinja2.compiler import Frame
from jinja2.ext import ExprStmtExtension, LoopControlExtension
from jinja2.nativetypes import NativeCodeGenerator, NativeEnvironment, NativeTemplate

from ansible.plugins.filter.core import FilterModule
from ansible.plugins.test.core import TestModule

# The engine decides whether a template may use these, so parsing must get past them.
_EXTENSIONS = (ExprStmtExtension, LoopControlExtension)


class _Undefined(StrictUndefined):
    """As in Ansible, `a.b.c | default(1)` needs no `a`."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __getitem__(self, key: object) -> Any:
        return self


class _Generator(NativeCodeGenerator):
    def _output_child_to_const(self, node: nodes.Expr, frame: Frame, finalize: Any) -> Any:
        # Folding would turn the value of `{{ 1 }}` into text.
        if not isinstance(node, nodes.TemplateData):
            raise nodes.Impossible
        return super()._output_child_to_const(node, frame, finalize)


def _join(values: Iterable[Any]) -> Any:
    """A lone value keeps its type, and text is never read as a Python literal."""
    pieces = list(values)
    if len(pieces) != 1:
        return "".join("" if piece is None else str(piece) for piece in pieces)
    if isinstance(pieces[0], Undefined):
        pieces[0]._fail_with_undefined_error()
    return pieces[0]


class Environment(NativeEnvironment):
    code_generator_class = _Generator
    concat = staticmethod(_join)

    def __init__(self, **syntax: Any) -> None:
        defaults: dict[str, Any] = {"trim_blocks": True, "undefined": _Undefined, "extensions": _EXTENSIONS}
        super().__init__(**(defaults | syntax))
        for table, ours in (self.filters, FilterModule().filters()), (self.tests, TestModule().tests()):
            table.update(ours)
            table.update({f"ansible.builtin.{name}": function for name, function in table.items()})


class _Template(NativeTemplate):
    environment_class: type[NativeEnvironment] = Environment


Environment.template_class = _Template
