"""The version, under the name that modules import."""

from ansible.release import __author__, __codename__, __version__

__all__ = ["__author__", "__codename__", "__version__"]
