"""The terminal, for callbacks. The host escapes every control character but line ends and tabs."""

from typing import Literal

from drover_wit.imports import display as _display

from drover import _host

type Color = Literal[
    "red", "bright_red", "green", "yellow", "blue", "magenta", "bright_magenta", "cyan", "white", "gray"
]


def write(text: str, *, color: Color | None = None, stderr: bool = False) -> None:
    """Adds no line end. The colour is dropped where the user wants none."""
    channel = _display.Channel.STDERR if stderr else _display.Channel.STDOUT
    _display.write(channel, _host.text(text), None if color is None else _host.case(_display.Color, color))


def line(text: str = "", *, color: Color | None = None, stderr: bool = False) -> None:
    write(_host.text(text) + "\n", color=color, stderr=stderr)


def annotate(text: str) -> None:
    """For a callback that wraps another: attaches text to what that one displays for the present event."""
    _display.annotate(_host.text(text))


def columns() -> int | None:
    """The terminal's width, or None where stdout is not one."""
    return _display.columns()


def colored() -> bool:
    """Whether colours are shown."""
    return _display.colored()
