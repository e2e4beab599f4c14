"""The decorators that tie a function or a class to a name in the manifest."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, overload

from drover import _dispatch
from drover._errors import Error


@dataclass(frozen=True, kw_only=True, slots=True)
class Call:
    """How a module, or its controller half, was called."""

    name: str
    """The name that the manifest declares, never an alias."""
    check_mode: bool
    """Report what would change, and change nothing."""
    diff_mode: bool
    """Return a `diff`."""
    verbosity: int


class Kind:
    """A decorator, used bare or with the plugin's name."""

    fallback: ClassVar[Any] = None

    def __init__(self, decorator: str, check: Callable[[Any], object] | None = None) -> None:
        self._decorator = decorator
        self._check = check
        self._plugins: dict[str, Callable[..., Any]] = {}

    @overload
    def __call__[Code: Callable[..., Any]](self, name: str, /) -> Callable[[Code], Code]: ...

    @overload
    def __call__[Code: Callable[..., Any]](self, code: Code, /) -> Code: ...

    def __call__(self, given: str | Callable[..., Any], /) -> Any:
        if isinstance(given, str):
            return lambda code: self._add(given, code)
        return self._add(given.__name__, given)

    def _add(self, name: str, code: Callable[..., Any]) -> Callable[..., Any]:
        if name in self._plugins:
            raise Error(f"@drover.{self._decorator} is used twice for {name!r}")
        if self._check:
            self._check(code)
        self._plugins[name] = code
        return code

    def _find(self, name: str) -> Callable[..., Any]:
        if name not in self._plugins and self.fallback:
            return self.fallback(self._decorator, name)  # type: ignore[no-any-return]
        if name not in self._plugins:
            hint = f'put @drover.{self._decorator}("{name}") on its code in plugin.py'
            raise Error(f"the manifest declares {name!r}, but the code registers no such {self._decorator}", hint=hint)
        return self._plugins[name]


filter = Kind("filter")
"""`function(input, ...)` takes the template's arguments, and returns any value."""

test = Kind("test")
"""`function(input, ...)` takes the template's arguments, and returns a bool."""

lookup = Kind("lookup")
"""`function(terms, **options)` returns a list, or yields its items."""

module = Kind("module")
"""`function(call, **arguments)` runs on the target, and returns the task's result as a dict."""

controller = Kind("controller")
"""`function(call, **arguments)` is a module's controller half, and returns the task's result as a dict."""

callback = Kind("callback", check=_dispatch.topics)
"""`Class(modes, **options)` is made once for the run. `drover.events` lists the methods that it may have."""
