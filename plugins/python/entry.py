"""What componentize-py imports. All that is done here is kept in the component's snapshot."""

import sys

sys.dont_write_bytecode = True

import drover_system

drover_system.install()

from drover_entry import Callback, Controller, Filter, Lookup, Module

from drover_system import snapshot

__all__ = ["Callback", "Controller", "Filter", "Lookup", "Module"]

snapshot.fill()
