"""The `six` library, under the name at which Ansible bundles it."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

import six

_PREFIX = f"{__name__}."


class _Moves:
    """Imports `six.moves` and what is below it, which exist only through a finder that knows them by six's name."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name.startswith(_PREFIX) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(f"six.{module.__name__.removeprefix(_PREFIX)}")


sys.meta_path.insert(0, _Moves())
sys.modules[__name__] = six
