"""Choosing a locale in which the output of programs can be parsed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

_PREFERRED = ("C.utf8", "C.UTF-8", "en_US.utf8", "en_US.UTF-8", "C", "POSIX")


def _installed(module: Any) -> list[str]:
    program = module.get_bin_path("locale")
    if not program:
        raise RuntimeWarning("Could not find 'locale' tool")
    status, listing, complaint = module.run_command([program, "-a"])
    if status != 0 or not listing:
        raise RuntimeWarning(f"Unable to get locale information, rc={status}: {complaint}")
    return list(listing.split())


def get_best_parsable_locale(
    module: Any, preferences: Iterable[str] | None = None, raise_on_locale: bool = False
) -> str:
    try:
        installed = _installed(module)
    except RuntimeWarning:
        if raise_on_locale:
            raise
        return "C"
    return next((name for name in (_PREFERRED if preferences is None else preferences) if name in installed), "C")
