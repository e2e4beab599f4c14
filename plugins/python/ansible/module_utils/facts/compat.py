"""Facts from inside a module. Only `python` is known: the `setup` module gathers the rest."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any, NoReturn

from ansible.module_utils import _invocation
from ansible.module_utils.common.process import get_bin_path


class _PythonFacts(dict[str, Any]):
    def __missing__(self, name: str) -> NoReturn:
        raise NotImplementedError(f"drover does not give a Python module the fact {name!r}")

    def get(self, name: str, default: Any = None) -> Any:
        return self[name]


def ansible_facts(module: Any, gather_subset: Iterable[str] | None = None) -> dict[str, Any]:
    if list(gather_subset or ()) != ["python"]:
        raise NotImplementedError("drover's ansible_facts supports only gather_subset=['python']")
    if _invocation.native is None:
        # The sandbox's own interpreter is not a program that the module could run.
        return _PythonFacts(python=_PythonFacts(executable=get_bin_path("python3")))
    python = {
        "version": dict(zip(("major", "minor", "micro", "releaselevel", "serial"), sys.version_info)),
        "version_info": list(sys.version_info),
        "executable": sys.executable,
        "has_sslcontext": True,
        "type": sys.implementation.name,
    }
    return _PythonFacts(python=python)
