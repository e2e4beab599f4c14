"""The host's calls: each decodes its arguments, runs the author's code and reports how that went."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from componentize_py_types import Err
from drover_wit import exports
from drover_wit.imports import log
from drover_wit.imports.events import RunModes, TimedEvent, Topic
from drover_wit.imports.types import Failure, Invocation

from drover import _dispatch, _interpreter, _registry
from drover._cbor import decode, encode, new_scope
from drover._errors import Error, printable, to_failure
from drover._markers import Marker, MarkerUsed


class Filter(exports.Filter):
    def apply(self, name: str, arguments: bytes, keywords: bytes) -> bytes:
        def apply() -> bytes:
            return encode(_call(_registry.filter._find(name), decode(arguments), decode(keywords)))

        return _serve(apply, on_marker=encode)

    def test(self, name: str, arguments: bytes, keywords: bytes) -> bool:
        def test() -> bool:
            answer = _call(_registry.test._find(name), decode(arguments), decode(keywords))
            if type(answer) is Marker:
                raise MarkerUsed(answer)
            return _expect(answer, bool, "a test must return a bool") is True

        return _serve(test)


class Lookup(exports.Lookup):
    def run(self, name: str, terms: bytes, options: bytes) -> bytes:
        def run() -> bytes:
            items = _call(_registry.lookup._find(name), [decode(terms)], decode(options))
            return encode(_expect(items, (list, tuple, Iterator), "a lookup must return a list"))

        return _serve(run, on_marker=encode)


class Module(exports.Module):
    def run(self, call: Invocation) -> bytes:
        return _serve(lambda: _run_half(_registry.module, call))


class Controller(exports.Controller):
    def run(self, call: Invocation) -> bytes:
        return _serve(lambda: _run_half(_registry.controller, call), on_marker=encode)


class Callback(exports.Callback):
    # componentize-py doesn't promise that one object serves both methods.
    _instance: object = None

    def start(self, name: str, options: bytes, modes: RunModes) -> list[Topic]:
        def start() -> list[Topic]:
            code: Any = _registry.callback._find(name)
            arguments = [] if code.__init__ is object.__init__ else [_dispatch.convert(modes)]
            Callback._instance = _call(code, arguments, decode(options))
            return _dispatch.subscriptions(Callback._instance)

        return _serve(start)

    def handle(self, events: list[TimedEvent]) -> None:
        first: Err[Failure] | None = None
        for event in events:
            try:
                _serve(lambda: _dispatch.deliver(Callback._instance, event))  # noqa: B023
            except Err as error:
                # A batch has room for one failure, and the others must not go unseen.
                if first:
                    log.write(log.Level.WARNING, error.value.message)
                first = first or error
        if first:
            raise first


def _run_half(kind: _registry.Kind, invocation: Invocation) -> bytes:
    call = _registry.Call(
        name=invocation.name,
        check_mode=invocation.check_mode,
        diff_mode=invocation.diff_mode,
        verbosity=invocation.verbosity,
    )
    try:
        result = _call(kind._find(call.name), [call], decode(invocation.arguments))
    except Error as error:
        if not error.result:
            raise
        result = error.result | {"failed": True, "msg": error.message} | ({"hint": error.hint} if error.hint else {})
    return encode(_expect(result, Mapping, "a module must return a dict"))


def _serve[T](work: Callable[[], T], on_marker: Callable[[Marker], T] | None = None) -> T:
    """No exception but `Err` may reach componentize-py, which would open source files to print it."""
    _interpreter.begin_call()
    scope = new_scope()
    try:
        return work()
    except MarkerUsed as used:
        marker = used.marker
    except BaseException as error:
        # Functions such as `str.join` refuse a marker by its type, without asking it anything.
        if not (scope.markers and isinstance(error, TypeError) and Marker.__name__ in str(error)):
            raise Err(to_failure(error)) from None
        # The error doesn't say which it was. A failure comes first, since `default` would hide an undefined one.
        marker = min(scope.markers, key=lambda marker: marker.is_undefined)
    finally:
        _interpreter.end_call()
    if on_marker is None:
        raise Err(Failure(printable(marker.reason), None))
    return on_marker(marker)


def _call(code: Callable[..., Any], arguments: list[Any], keywords: dict[str, Any]) -> Any:
    try:
        return code(*arguments, **keywords)
    except TypeError:
        # Binding is slow, so it is done only to tell the caller's mistake from the plugin's.
        _check_arguments(code, arguments, keywords)
        raise


def _check_arguments(code: Callable[..., Any], arguments: list[Any], keywords: dict[str, Any]) -> None:
    try:
        signature = inspect.signature(code)
    except (ValueError, NameError):
        return  # It is a builtin, or its annotations name what only a type checker imports.
    try:
        signature.bind(*arguments, **keywords)
    except TypeError as error:
        parameters = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
        raise Error(str(error), hint=f"it takes {inspect.Signature(parameters)}") from None


def _expect(value: object, types: type | tuple[type, ...], rule: str) -> object:
    if not isinstance(value, types):
        raise Error(f"{rule}, not {'None' if value is None else type(value).__name__}")
    return value
