"""The `typing` module, under the name that modules for older Pythons import."""

import sys
import typing

sys.modules[__name__] = typing
