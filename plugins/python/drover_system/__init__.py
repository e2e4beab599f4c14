"""Makes CPython behave as it does on Linux, through drover's host interfaces.

Under WASI, modes, owners, errno values and time zones are silently wrong, and there are no programs or users. So the
lowest layer of the standard library is replaced, and the rest of it runs unchanged on top.
"""

import importlib
import sys

from drover_system import errors

# Each has an `install()`. Later ones import parts of the standard library that must see the earlier ones.
_LAYERS = "clock environment paths files identity sockets programs absent"


def install() -> None:
    """Runs during the build, before anything else is imported."""
    errors.install()
    for name in _LAYERS.split():
        importlib.import_module(f"drover_system.{name}").install()
    sys.platform = "linux"
