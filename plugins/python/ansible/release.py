"""The version of ansible-core whose behaviour this package follows."""

__version__ = "2.22.0"
__author__ = "The drover authors"
__codename__ = "drover"
