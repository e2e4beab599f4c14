"""Coloured text, for callbacks."""

from collections.abc import Mapping

import drover
from ansible import constants
from drover_ansible.running import current


def _is_colored() -> bool:
    return current().kind == "callback" and drover.display.colored()


def stringc(text: str, color: str, wrap_nonvisible_chars: bool = False) -> str:
    if not _is_colored():
        return text
    code = constants.COLOR_CODES.get(color, "0")
    return "\n".join(f"\x1b[{code}m{line}\x1b[0m" for line in text.split("\n"))


def colorize(lead: str, num: int, color: str | None) -> str:
    text = f"{lead}={num!s:<4}"
    return stringc(text, color) if num and color else text


def hostcolor(host: str, stats: Mapping[str, int], color: bool = True) -> str:
    if stats["failures"] or stats["unreachable"]:
        shade = constants.COLOR_ERROR
    else:
        shade = constants.COLOR_CHANGED if stats["changed"] else constants.COLOR_OK
    return (stringc(host, shade) if color else host) + " " * (26 - len(host))
