"""Write drover's plugins in Python.

    import drover

    @drover.filter
    def shout(text: str, mark: str = "!") -> str:
        return text.upper() + mark

The top level of plugin.py runs once, when the package is built. It can't reach the host.
"""

from drover import (
    attachments,
    clock,
    display,
    env,
    events,
    fs,
    http,
    net,
    process,
    project,
    source,
    system,
    target,
    vars,
)
from drover._errors import Error
from drover._markers import OMIT, Marker
from drover._registry import Call, callback, controller, filter, lookup, module, test

__all__ = [
    "OMIT",
    "Call",
    "Error",
    "Marker",
    "attachments",
    "callback",
    "clock",
    "controller",
    "display",
    "env",
    "events",
    "filter",
    "fs",
    "http",
    "lookup",
    "module",
    "net",
    "process",
    "project",
    "source",
    "system",
    "target",
    "test",
    "vars",
]
