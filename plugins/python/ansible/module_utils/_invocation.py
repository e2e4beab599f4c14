"""What one run of a module collects, for code that has no `AnsibleModule` at hand."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Invocation:
    name: str = ""
    scratch: Callable[[], str] | None = None
    warnings: list[str] = field(default_factory=list)
    deprecations: list[dict[str, Any]] = field(default_factory=list)
    secrets: set[str] = field(default_factory=set)
    missing_library: str | None = None


@dataclass(frozen=True)
class NativeProcess:
    """Describes a run outside the sandbox, where other interpreters are within reach."""

    respawned: bool
    run_under: Callable[[str], str]


current = Invocation()
native: NativeProcess | None = None
