"""What componentize-py imports: the author's plugin, and a class for each interface that the contract exports."""

import sys

# A build leaves nothing in the author's folder.
sys.dont_write_bytecode = True

from drover import _interpreter
from drover._exports import Callback, Controller, Filter, Lookup, Module

__all__ = ["Callback", "Controller", "Filter", "Lookup", "Module"]

_interpreter.prepare()
__import__("plugin")
