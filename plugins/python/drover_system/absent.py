"""What the sandbox lacks, or would get wrong, and must not pretend to have."""

import linecache
import os
import platform
import sys
import threading
import uuid
from typing import Any, NoReturn

from drover_system import environment, state

# WASI's would take its own descriptors, or make up an answer.
_WRONG = """
    closerange confstr fpathconf get_blocking get_inheritable pathconf posix_fadvise pread pwrite readinto set_blocking
    set_inheritable sysconf times
"""


def _start_thread(*_arguments: object, **_keywords: object) -> NoReturn:
    raise RuntimeError("threads are not supported in drover's sandbox")


def refuse_wasi(event: str, _arguments: Any) -> None:
    """CPython opens a file by itself to quote a line that doesn't parse, and under WASI that ends the call."""
    if event == "open" and state.is_running:
        raise OSError("the file is out of reach")


def install() -> None:
    import urllib.request

    for name in _WRONG.split():
        delattr(os, name)
        if name in os.__all__:
            os.__all__.remove(name)
    vars(os).update(cpu_count=lambda: None)
    vars(threading).update(_start_joinable_thread=_start_thread)
    # These would need a grant, for what is only decoration or always the same.
    vars(linecache).update(updatecache=lambda *_, **__: [], checkcache=lambda *_, **__: None)
    vars(platform).update(system=lambda: "Linux")
    vars(uuid).update(_GETTERS=[])
    vars(urllib.request).update(getproxies=environment.proxies, getproxies_environment=environment.proxies)
    sys.executable = "python3"
