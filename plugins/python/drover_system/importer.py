"""Finds modules once the build's folders are gone: in the plugin's sources, or in the runtime's archive."""

import _io
import importlib.machinery
import importlib.resources.readers
import importlib.util
import marshal
import os
import posix
import sys
import zlib
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from drover_wit.imports import source

from drover_system import sources

_UNWANTED = """
    __phello__ __pycache__ _pyrepl antigravity ctypes curses ensurepip idlelib pydoc_data site-packages ssl test
    this tkinter turtle turtledemo venv
"""
_DIRECTORY = 0o040000

# By dotted name: whether it is a package, and its compressed bytecode.
_archive: dict[str, tuple[bool, bytes]] = {}


missed: list[str] = []
"""The modules that were asked for and not found."""


def modules_in(folder: str, package: str = "") -> Iterator[tuple[str, str]]:
    """Each module's name and file. This is for the build, so it uses WASI's own files."""
    for entry in sorted(posix.listdir(folder)):
        path, name = f"{folder}/{entry}", package + entry.removesuffix(".py")
        if name in _UNWANTED.split() or not entry.removesuffix(".py").isidentifier() or entry == "__main__.py":
            continue
        if entry.endswith(".py"):
            yield name.removesuffix(".__init__"), path
        elif posix.stat(path).st_mode & _DIRECTORY:
            yield from modules_in(path, f"{name}.")


def archive(folder: str) -> None:
    """Keeps what hasn't been imported."""
    for name, path in modules_in(folder):
        if name not in sys.modules:
            with _io.FileIO(path) as file:
                code = compile(file.readall(), path, "exec", dont_inherit=True)
            _archive[name] = (path.endswith("/__init__.py"), zlib.compress(marshal.dumps(code)))


class _Loader:
    """`name` is among the sources. Without one, the file is on the machine or else in the archive."""

    def __init__(self, path: str, name: str | None = None) -> None:
        self.path, self._name = path, name

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(self.get_code(module.__name__), vars(module))

    def get_code(self, name: str) -> CodeType:
        if self._name is None and name in _archive:
            code: CodeType = marshal.loads(zlib.decompress(_archive[name][1]))
            return code
        text = self.get_data(self.path) if self._name is None else sources.read(self._name)
        return compile(text or b"", self.path, "exec", dont_inherit=True)

    def get_data(self, path: str) -> bytes:
        with open(path, "rb") as file:
            return file.read()

    def get_resource_reader(self, _name: str) -> Any:
        return importlib.resources.readers.FileReader(self)  # type: ignore[arg-type]


def _spec(name: str, loader: Any, is_package: bool) -> ModuleSpec:
    spec = ModuleSpec(name, loader, origin=loader.path, is_package=is_package)
    spec.has_location = True
    if is_package:
        spec.submodule_search_locations = [os.path.dirname(loader.path)]
    return spec


class _Finder:
    def find_spec(self, name: str, folders: Sequence[str] | None = None, _target: object = None) -> ModuleSpec | None:
        stem, entry = name.replace(".", "/"), source.entry()
        for file in (f"{stem}/__init__.py", f"{stem}.py"):
            if sources.has_file(file) and name.partition(".")[0] not in sys.stdlib_module_names:
                path = entry.path if entry and entry.name == file else f"{sources.ROOT}/{file}"
                return _spec(name, _Loader(path, file), file.endswith("/__init__.py"))
        if name in _archive:
            is_package = _archive[name][0]
            return _spec(name, _Loader(f"/python/{stem}{'/__init__' * is_package}.py"), is_package)
        if stem in sources.folders():
            return _spec(name, _Loader(f"{sources.ROOT}/{stem}/__init__.py", ""), True)
        # Where the plugin has put a folder on `sys.path`, which it needs a grant to read.
        for folder in folders or sys.path:
            if any(f"{folder}/".startswith(f"{added}/") for added in sys.path):
                for path in (f"{folder}/{name.rpartition('.')[2]}{ending}" for ending in ("/__init__.py", ".py")):
                    if os.path.isfile(path):
                        return _spec(name, _Loader(path), path.endswith("/__init__.py"))
        missed.append(name)
        return None


def load_as(name: str, alias: str) -> ModuleType:
    """Runs a source under another name. If the API has that name, the source can still import the API's."""
    found = _Finder().find_spec(name)
    if found is None:
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    module = importlib.util.module_from_spec(_spec(alias, found.loader, is_package=False))
    sys.modules.setdefault(alias, module)
    module.__spec__.loader.exec_module(module)  # type: ignore[union-attr]
    return module


def start() -> None:
    sys.meta_path[:] = [importlib.machinery.BuiltinImporter, importlib.machinery.FrozenImporter, _Finder(), *_others()]
    sys.path.clear()
    sys.path_hooks.clear()
    sys.path_importer_cache.clear()
    # A project's `module_utils` may replace one of the API's.
    for file in sources.folders().get("ansible/module_utils", ()):
        name = file.removesuffix(".py")
        if file.endswith(".py") and sys.modules.pop(f"ansible.module_utils.{name}", None) is not None:
            delattr(sys.modules["ansible.module_utils"], name)


def _others() -> list[Any]:
    """Those that libraries have added, as `six` does."""
    return [finder for finder in sys.meta_path if not finder.__module__.startswith("_frozen_importlib")]
