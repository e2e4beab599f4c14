"""Fixed values, and the settings, which are read when a plugin asks for one."""

import string
from typing import Any

from drover_ansible import settings

COLOR_CHANGED = "yellow"
COLOR_DEBUG = "dark gray"
COLOR_DEPRECATE = "purple"
COLOR_DIFF_ADD = "green"
COLOR_DIFF_LINES = "cyan"
COLOR_DIFF_REMOVE = "red"
COLOR_ERROR = "red"
COLOR_HIGHLIGHT = "white"
COLOR_INCLUDED = "cyan"
COLOR_OK = "green"
COLOR_SKIP = "cyan"
COLOR_UNREACHABLE = "bright red"
COLOR_VERBOSE = "blue"
COLOR_WARN = "bright purple"

_HUES = {"red": 31, "green": 32, "yellow": 33, "blue": 34, "purple": 35, "magenta": 35, "cyan": 36}
COLOR_CODES = (
    {"normal": "0", "black": "0;30", "dark gray": "1;30", "bright gray": "0;37", "white": "1;37"}
    | {hue: f"0;{code}" for hue, code in _HUES.items()}
    | {f"bright {hue}": f"1;{code}" for hue, code in _HUES.items()}
)

DEFAULT_PASSWORD_CHARS = string.ascii_letters + string.digits + ".,:-_"
LOCALHOST = ("127.0.0.1", "localhost", "::1")
MODULE_NO_JSON = (
    *(
        prefix + name
        for name in ("command", "win_command", "shell", "win_shell", "raw")
        for prefix in ("", "ansible.builtin.", "ansible.legacy.")
    ),
    "ansible.windows.win_command",
    "ansible.windows.win_shell",
)


def __getattr__(name: str) -> Any:
    if not name.isupper():
        raise AttributeError(f"drover doesn't support `ansible.constants.{name}`")
    return settings.read(name)
