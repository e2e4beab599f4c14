"""Finds other plugins for a plugin."""

import importlib
from types import ModuleType
from typing import Any

from ansible.plugins.action import ActionBase
from ansible.plugins.lookup import LookupBase
from drover_ansible.bundled import BundledAction, BundledLookup
from drover_ansible.instances import instantiate
from drover_ansible.running import Partial, unsupported

_BUILT_IN = ("ansible.builtin.", "ansible.legacy.")


class PluginLoader(Partial):
    """The engine doesn't tell a plugin which others there are."""

    def __init__(self, kind: str) -> None:
        self._kind = kind

    def get(self, name: str, *args: Any, **kwargs: Any) -> Any:
        raise unsupported(f"loading the {self._kind} plugin '{name}' from a Python plugin")

    def find_plugin(self, name: str, *args: Any, **kwargs: Any) -> Any:
        raise unsupported(f"asking from a Python plugin whether there is a {self._kind} plugin '{name}'")

    has_plugin = __contains__ = find_plugin


class _ActionLoader(PluginLoader):
    def get(self, name: str, *args: Any, collection_list: object = None, **kwargs: Any) -> ActionBase | None:
        if name.count(".") >= 2 and not name.startswith(_BUILT_IN):
            namespace, collection, action = name.split(".", 2)
            module = _import(f"ansible_collections.{namespace}.{collection}.plugins.action.{action}")
            return instantiate(module, "ActionModule", ActionBase, name, *args, **kwargs) if module else None
        short_name = name.rpartition(".")[2]
        if short_name in ("normal", "debug"):
            module = importlib.import_module(f"ansible.plugins.action.{short_name}")
            return instantiate(module, "ActionModule", ActionBase, name, *args, **kwargs)
        bundled = BundledAction(*args, **kwargs)
        bundled._module = bundled._load_name = name
        return bundled


class _LookupLoader(PluginLoader):
    def get(self, name: str, *args: Any, **kwargs: Any) -> LookupBase:
        lookup = BundledLookup(*args, **kwargs)
        lookup._lookup = lookup._load_name = name
        return lookup


def _import(name: str) -> ModuleType | None:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if f"{name}.".startswith(f"{error.name}."):
            return None
        raise


action_loader = _ActionLoader("action")
lookup_loader = _LookupLoader("lookup")
connection_loader = PluginLoader("connection")
module_loader = PluginLoader("module")
