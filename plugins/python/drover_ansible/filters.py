"""Calls filters and tests."""

from collections.abc import Callable, Mapping
from functools import cache
from types import ModuleType
from typing import Any, Literal, NoReturn

import jinja2
from jinja2.nodes import EvalContext
from jinja2.runtime import Context

import drover
from ansible.errors import AnsibleUndefinedVariable
from ansible.utils.display import Display
from drover_ansible.jinja import Environment
from drover_ansible.running import Plugin, calling, unsupported
from drover_ansible.values import reveal_marker, to_engine

type Kind = Literal["filter", "test"]
type Function = Callable[..., Any]


class _Context(Context):
    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise unsupported("reading variables in a filter or a test: pass them as arguments")

    resolve_or_missing = get_all = __contains__ = _refuse

    @property
    def parent(self) -> Any:
        self._refuse()

    @parent.setter
    def parent(self, _: object) -> None:
        pass


def table(module: ModuleType, kind: Kind) -> dict[str, Function]:
    return {name: _adapt(name, function, kind) for name, function in functions(module, kind).items()}


def functions(module: ModuleType, kind: Kind) -> Mapping[str, Function]:
    """As the plugin lists them."""
    class_name = f"{kind.title()}Module"
    if not hasattr(module, class_name):
        raise drover.Error(f"it has no class {class_name}")
    with calling(Plugin(kind)):
        listed = getattr(getattr(module, class_name)(), f"{kind}s")()
    if not isinstance(listed, Mapping):
        raise drover.Error(f"{class_name}.{kind}s() must return a dict, not {type(listed).__name__}")
    return listed


def accepts_markers(function: Function) -> bool:
    return bool(getattr(function, "accept_args_markers", False))


def _adapt(name: str, function: Function, kind: Kind) -> Function:
    plugin = Plugin(kind)

    def call(*arguments: Any, **keywords: Any) -> Any:
        if accepts_markers(function):
            arguments = tuple(map(reveal_marker, arguments))
            keywords = {key: reveal_marker(value) for key, value in keywords.items()}
        with calling(plugin):
            try:
                value = to_engine(function(*_passed_first(function), *arguments, **keywords))
            except (AnsibleUndefinedVariable, jinja2.UndefinedError) as error:
                return drover.Marker(str(error))
            return _verdict(name, value) if kind == "test" else value

    return call


def _verdict(name: str, value: Any) -> Any:
    if type(value) in (bool, drover.Marker):
        return value
    Display().deprecated(
        f"The test plugin '{name}' returned a non-boolean result of type {type(value)}. "
        "Test plugins must have a boolean result.",
        version="2.23",
        collection_name="ansible.builtin",
    )
    return bool(value)


@cache
def _environment() -> Environment:
    return Environment()


def _passed_first(function: Function) -> list[object]:
    match getattr(getattr(function, "jinja_pass_arg", None), "name", None):
        case "environment":
            return [_environment()]
        case "eval_context":
            return [EvalContext(_environment())]
        case "context":
            return [_Context(_environment(), {}, None, {})]
        case _:
            return []
