"""Writes a callback's text. The host escapes control characters, so colour codes are turned into its colours."""

import re

from ansible.constants import COLOR_CODES
from drover import display

_STYLE = re.compile(r"\x1b\[([0-9;]*)m")
_PLAIN: dict[str, display.Color] = {
    "31": "red",
    "32": "green",
    "33": "yellow",
    "34": "blue",
    "35": "magenta",
    "36": "cyan",
    "90": "gray",
    "91": "bright_red",
    "92": "green",
    "93": "yellow",
    "94": "blue",
    "95": "bright_magenta",
    "96": "cyan",
}
_BOLD: dict[str, display.Color] = _PLAIN | {"30": "gray", "31": "bright_red", "35": "bright_magenta", "37": "white"}


def write(text: str, color: str | None, stderr: bool) -> None:
    first, *rest = _STYLE.split(text.encode(errors="replace").decode())
    for code, piece in [(COLOR_CODES.get(color or "", ""), first), *zip(rest[::2], rest[1::2], strict=True)]:
        shade = _nearest(code)
        # No colour runs past a line's end, for the sake of pagers.
        for part in filter(None, re.split("(\n)", piece) if shade else [piece]):
            display.write(part, color=None if part == "\n" else shade, stderr=stderr)


def _nearest(code: str) -> display.Color | None:
    parts = code.split(";")
    return (_BOLD if "1" in parts else _PLAIN).get(parts[-1])
