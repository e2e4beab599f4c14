"""What one run of a module collects, for code that has no `AnsibleModule` at hand."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Invocation:
    name: str = ""
    scratch: Callable[[], str] | None = None
    hide: Callable[[str], bool] | None = None
    warnings: list[str] = field(default_factory=list)
    deprecations: list[dict[str, Any]] = field(default_factory=list)
    secrets: set[str] = field(default_factory=set)
    missing_library: str | None = None

    def add_secret(self, secret: str) -> None:
        """The engine hears of it at once, since the audit log may have it among a program's arguments."""
        self.secrets.add(secret)
        if self.hide:
            self.hide(secret)


@dataclass(frozen=True)
class NativeProcess:
    """Describes a run outside the sandbox, where other interpreters are within reach."""

    respawned: bool
    run_under: Callable[[str], str]


current = Invocation()
native: NativeProcess | None = None
