"""The plugin's sources, as a folder that it can read: libraries keep data beside their code."""

import posixpath
from functools import cache

from drover_wit.imports import source

from drover_system import state

ROOT = "/drover-python"


@cache
def folders() -> dict[str, set[str]]:
    """What each holds. The top one has no name."""
    found: dict[str, set[str]] = {}
    for name in source.names():
        while name:
            name, _, last = name.rpartition("/")
            found.setdefault(name, set()).add(last)
    return found


def name_of(path: str) -> str | None:
    """The name among the sources that a path has, if it is in their folder."""
    if not state.is_running or not (path + "/").startswith(ROOT + "/"):
        return None
    return posixpath.normpath(path).removeprefix(ROOT).lstrip("/")


def has_file(name: str) -> bool:
    folder, _, last = name.rpartition("/")
    return last in folders().get(folder, ()) and name not in folders()


read = source.read
