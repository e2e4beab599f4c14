"""The files that a controller half sent along with a module's call."""

from drover_wit.imports import attachments as _attachments
from drover_wit.imports import fs as _fs

from drover import _host, fs


def open(name: str) -> fs.File:
    """Opens one for reading, at its start."""
    return fs.File(_host.call(name, _attachments.open, _host.text(name)), name, _fs.OpenFlags.READ)
