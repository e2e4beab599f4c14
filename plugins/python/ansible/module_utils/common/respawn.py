"""Running a module again under a Python that has the library it needs. The sandbox has no other Python."""

from __future__ import annotations

import os
import site
import subprocess
import sys
from collections.abc import Iterable, Mapping
from typing import NoReturn

from ansible.module_utils import _invocation


def has_respawned() -> bool:
    return _invocation.native is not None and _invocation.native.respawned


def get_env_with_pythonpath() -> dict[str, str]:
    """Return an environment in which another Python finds this API and the plugins, but not this one's libraries."""
    own = tuple(os.path.join(folder, "") for folder in (sys.prefix, sys.base_prefix, site.getusersitepackages()))
    api = os.path.dirname(os.path.dirname(os.path.dirname(_invocation.__file__)))
    sources = [os.path.abspath(entry) for entry in sys.path if not entry.startswith(own)]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(dict.fromkeys([*sources, api]))}


def probe_interpreters_for_module(
    interpreter_paths: Iterable[str],
    module_name: str | None = None,
    *,
    module_names: Iterable[str] | None = None,
    env: Mapping[str, str] | None = None,
) -> str | None:
    names = [module_name] if module_name else list(module_names or ())
    if not names:
        raise ValueError("either module_name or module_names is required")
    if _invocation.native is None:
        _invocation.current.missing_library = names[0]
        return None
    for path in filter(os.path.exists, interpreter_paths):
        probe = subprocess.run([path, "-c", f"import {', '.join(names)}"], env=env, capture_output=True, check=False)
        if probe.returncode == 0:
            return path
    return None


def respawn_module(interpreter_path: str) -> NoReturn:
    if _invocation.native is None:
        raise ImportError(f"the module needs the libraries of {interpreter_path}, which the sandbox can't use")
    if has_respawned():
        raise RuntimeError("module has already been respawned")
    print(f"\n{_invocation.native.run_under(interpreter_path)}")
    sys.exit(0)
