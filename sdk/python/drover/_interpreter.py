"""Fits CPython to the sandbox, where it runs from a snapshot and any use of a path ends the call."""

import codecs
import importlib
import importlib.machinery
import io
import linecache
import logging
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import NoReturn

from drover_wit.imports import log

from drover._errors import Error, describe, printable

# The standard library imports these on first use, which would be too late.
_LATE_IMPORTS = "_strptime ast copy hashlib heapq locale re string struct textwrap tokenize unicodedata warnings"
_CODECS = """
    ascii base64_codec cp437 cp1252 hex_codec idna latin_1 punycode raw_unicode_escape unicode_escape
    utf_8_sig utf_16 utf_16_be utf_16_le utf_32 utf_32_be utf_32_le
"""

# Under WASI these do nothing, make up an answer, or fail in a way that looks like the machine's fault.
_REFUSED = [
    (os, "chmod", "drover.fs.set_mode"),
    (os, "getcwd", "drover.fs.real_path"),
    (os, "getcwdb", "drover.fs.real_path"),
    (socket, "gethostname", "drover.system.kernel"),
    (tempfile, "gettempdir", "drover.fs.scratch_directory"),
]

_is_built = False
_is_left_alone = False


def prepare() -> None:
    """Runs during the build, before the plugin is imported."""
    for name in _LATE_IMPORTS.split():
        importlib.import_module(name)
    for name in _CODECS.split():
        codecs.lookup(name)
    logging.basicConfig(level=logging.DEBUG, format="%(message)s", handlers=[_LogHandler()])


def leave_alone() -> None:
    global _is_left_alone
    _is_left_alone = True


def begin_call() -> None:
    # componentize-py has imports of its own to do after the plugin's, so this can't be a part of the build.
    global _is_built
    if _is_built:
        return
    _is_built = True
    sys.unraisablehook = _report_ignored
    if _is_left_alone:
        return
    sys.meta_path[:] = [importlib.machinery.BuiltinImporter, importlib.machinery.FrozenImporter, _LateImportFinder()]
    codecs.register(_refuse_codec)
    # Tracebacks and warnings would open source files, to quote them.
    vars(linecache).update(updatecache=lambda *_, **__: [], checkcache=lambda *_, **__: None)
    for module, name, replacement in _REFUSED:
        setattr(module, name, _refusal(f"{module.__name__}.{name}", replacement))
    subprocess.Popen.__init__ = _refusal("subprocess", "drover.process.run")  # type: ignore[method-assign]


def end_call() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOBase) and not stream.closed:
            stream.flush()


class _LogHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if not _is_built:
            return  # There is no host yet.
        if record.levelno >= logging.WARNING:
            level = log.Level.WARNING
        else:
            level = log.Level.INFO if record.levelno >= logging.INFO else log.Level.DEBUG
        log.write(level, printable(self.format(record)))


class _LateImportFinder:
    def find_spec(self, name: str, *_: object) -> NoReturn:
        raise ModuleNotFoundError(
            f"{name} is not in the package: put `import {name}` at the top of plugin.py", name=name
        )


def _refuse_codec(name: str) -> NoReturn:
    remedy = f"put `codecs.lookup({name!r})` at the top of plugin.py"
    raise LookupError(f"the encoding {name} is unknown, or not in the package: {remedy}")


def _refusal(name: str, replacement: str) -> Callable[..., NoReturn]:
    def refuse(*_arguments: object, **_keywords: object) -> NoReturn:
        raise Error(f"{name} is not supported in a plugin", hint=f"use {replacement}")

    return refuse


def _report_ignored(ignored: "sys.UnraisableHookArgs") -> None:
    if ignored.exc_value is not None:
        log.write(log.Level.WARNING, printable(f"an exception was ignored: {describe(ignored.exc_value)}"))
