"""The `distro` library, under the name at which Ansible bundles it."""

import sys

import distro

sys.modules[__name__] = distro
