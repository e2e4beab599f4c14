"""Runs the Ansible plugin that drover's `source` interface holds."""

import atexit
import importlib
import io
import logging
import os
import re
import runpy
import sys
import zlib
from collections.abc import Callable
from functools import cache, partial
from types import ModuleType
from typing import Any

import drover
from ansible.module_utils import _paths
from drover_ansible import actions, callbacks, filters, lookups, manifests, modules, running, terminal
from drover_system import errors, files, importer, paths, programs, snapshot, state


def _origin() -> drover.source.Origin:
    origin = drover.source.entry()
    if origin is None:
        raise drover.Error("the Python runtime was given no plugin to run")
    return origin


def _module_name() -> str:
    return _origin().name.removesuffix(".py").replace("/", ".")


def _explain(library: str, message: str) -> drover.Error:
    if library.partition(".")[0] == "ansible":
        return drover.Error(message, hint="drover's `ansible` package doesn't have that")
    if library.startswith("ansible_collections"):
        return drover.Error(message, hint="install the collection that has it")
    return drover.Error(message, hint="install it in the setting python_path; only pure Python runs in the sandbox")


@cache
def _load(kind: str) -> ModuleType:
    package, _, name = _module_name().rpartition(".")
    try:
        if package != "ansible.legacy":
            return importlib.import_module(_module_name())
        # The names that Ansible gives them. Files of filters or tests may share theirs, so those get a number.
        suffix = f"_{zlib.crc32(_origin().path.encode())}" if kind in ("filter", "test") else ""
        return importer.load_as(_module_name(), f"ansible.plugins.{kind}.{name}{suffix}")
    except ImportError as error:
        raise _explain(error.name or "", str(error)) from error


def _load_as(kind: Any) -> ModuleType:
    with running.calling(running.Plugin(kind)):
        return _load(kind)


@cache
def _table(kind: Any) -> dict[str, Callable[..., Any]]:
    return filters.table(_load_as(kind), kind)


def _describe(kind: Any, name: str) -> str:
    text = drover.source.read(_origin().name) or b""
    return manifests.describe(
        kind, name, text.decode("utf-8-sig", "replace"), partial(_load if kind == "callback" else _load_as, kind)
    )


def _blamed_library(result: dict[str, Any]) -> str | None:
    """Older modules catch their own ImportError, and name the library in their own words."""
    words = re.findall(r"\w+", str(result.get("msg")).lower()) if result.get("failed") else []
    return next((name for name in importer.missed if name.lstrip("_").lower() in words and name != "ansible"), None)


def _run_module(call: drover.Call, /, **arguments: Any) -> dict[str, Any]:
    def load() -> None:
        atexit._clear()
        try:
            runpy.run_module(_module_name(), run_name="__main__", alter_sys=True)
        finally:
            atexit._run_exitfuncs()

    modes = {"check_mode": call.check_mode, "diff_mode": call.diff_mode}
    result = modules.run(
        load, call.name, arguments, verbosity=call.verbosity, scratch=files.scratch, hide=drover.source.hide, **modes
    )
    programs.finish()
    library = result.pop("_missing_library", None) or _blamed_library(result)
    result.pop("missing_library", None)
    if library and library.startswith("ansible"):
        result["hint"] = _explain(library, "").hint
    elif library and not state.has_acted:
        result["missing_library"] = library
    return result


def _run_action(call: drover.Call, /, **arguments: Any) -> dict[str, Any]:
    result = actions.run(_load_as("action"), call, call.name, arguments)
    programs.finish()
    return result


def _run_lookup(name: str, terms: list[Any], /, **options: Any) -> list[Any]:
    items = lookups.run(_load_as("lookup"), name, terms, options)
    programs.finish()
    return items


def _start_callback(name: str, modes: drover.events.RunModes, /, **options: Any) -> object:
    sys.stdout, sys.stderr = _Terminal(stderr=False), _Terminal(stderr=True)
    with callbacks.importing(modes, options):
        module = _load("callback")
    return callbacks.start(module, name, modes, options)


@drover.source.interpreter
def _find(kind: str, name: str) -> Callable[..., Any]:
    snapshot.start()
    if kind in ("filter", "test"):
        return _table(kind)[name] if name else _describe
    others: dict[str, Callable[..., Any]] = {
        "module": _run_module,
        "controller": _run_action,
        "lookup": partial(_run_lookup, name),
        "callback": partial(_start_callback, name),
    }
    return others[kind]


class _Terminal(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, *, stderr: bool) -> None:
        self._stderr = stderr

    def write(self, text: str) -> int:
        terminal.write(text, None, self._stderr)
        return len(text)


class _Announcer(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if state.is_running:
            drover.source.announce(record.getMessage())


def _has_selinux() -> bool:
    return drover.fs.can_access("/sys/fs/selinux/enforce")


def _sibling(path: str) -> str:
    sibling = errors.from_host(drover.fs.temporary_path(paths.locate(path)))
    os.close(os.open(sibling, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))
    return sibling


def _backup(path: str) -> str:
    return errors.from_host(drover.fs.backup_path(paths.locate(path)))


vars(_paths).update(sibling_path=_sibling, backup_path=_backup, selinux_enabled=_has_selinux)
# A plugin's own logging is its own affair, as it is under Ansible.
logging.getLogger("ansible").handlers, logging.root.handlers = logging.root.handlers, []
logging.getLogger("ansible").setLevel(logging.DEBUG)
logging.getLogger("ansible").propagate = logging.getLogger("ansible.display").propagate = False
logging.getLogger("ansible.display").addHandler(_Announcer())
logging.root.setLevel(logging.WARNING)
