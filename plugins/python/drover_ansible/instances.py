"""Makes the object of a lookup, an action or a callback."""

from types import ModuleType
from typing import Any

import drover
from ansible.plugins import AnsiblePlugin


def instantiate[T: AnsiblePlugin](
    module: ModuleType, class_name: str, base: type[T], name: str, /, *arguments: Any, **keywords: Any
) -> T:
    found = getattr(module, class_name, None)
    if not (isinstance(found, type) and issubclass(found, base)):
        raise drover.Error(f"it has no class {class_name} that derives from {base.__name__}")
    # A plugin's own `__init__` may read its name and its options.
    plugin = found.__new__(found)
    plugin._identify(name, module)
    found.__init__(plugin, *arguments, **keywords)
    return plugin
