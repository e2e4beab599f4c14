"""`AnsibleModule`. There is no `__all__`: old modules get `os`, `re`, `json` and more by importing `*` from here."""

from __future__ import annotations

import atexit
import copy
import errno
import grp
import hashlib
import json
import locale
import os
import platform
import pwd
import re
import shlex
import shutil
import stat
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Iterable, KeysView, Mapping, MutableMapping, MutableSequence, MutableSet, Sequence, Set
from functools import reduce
from typing import Any

from ansible.module_utils import _invocation
from ansible.module_utils._arguments.level import PASSWORD_MATCH
from ansible.module_utils._arguments.rules import Groups as _Groups
from ansible.module_utils._arguments.rules import check_missing_parameters
from ansible.module_utils._module.files import AVAILABLE_HASH_ALGORITHMS
from ansible.module_utils._module.files import Files as _Files
from ansible.module_utils._module.legacy import get_platform, heuristic_log_sanitize, load_platform_subclass
from ansible.module_utils.common.arg_spec import ModuleArgumentSpecValidator
from ansible.module_utils.common.file import (
    FILE_ATTRIBUTES,
    format_attributes,
    get_flags_from_attributes,
    is_executable,
)
from ansible.module_utils.common.locale import get_best_parsable_locale
from ansible.module_utils.common.parameters import env_fallback, remove_values, sanitize_keys
from ansible.module_utils.common.process import get_bin_path
from ansible.module_utils.common.sys_info import (
    get_all_subclasses,
    get_distribution,
    get_distribution_version,
    get_platform_subclass,
)
from ansible.module_utils.common.text.converters import (
    container_to_bytes,
    container_to_text,
    jsonify,
    to_bytes,
    to_native,
    to_text,
)
from ansible.module_utils.common.text.formatters import SIZE_RANGES, bytes_to_human, human_to_bytes, lenient_lowercase
from ansible.module_utils.common.warnings import deprecate, error_as_warning, warn
from ansible.module_utils.errors import AnsibleFallbackNotFound, AnsibleValidationErrorMultiple, UnsupportedError
from ansible.module_utils.parsing.convert_bool import BOOLEANS, BOOLEANS_FALSE, BOOLEANS_TRUE, boolean
from ansible.module_utils.secrets import register_secrets
from ansible.release import __version__

json_dict_bytes_to_unicode = container_to_text
json_dict_unicode_to_bytes = container_to_bytes

PERM_BITS = 0o7777
DEFAULT_PERM = 0o666
FILE_COMMON_ARGUMENTS: dict[str, dict[str, Any]] = {
    "mode": {"type": "raw"},
    **{name: {"type": "str"} for name in ("owner", "group", "seuser", "serole", "selevel", "setype")},
    "attributes": {"type": "str", "aliases": ["attr"]},
    "unsafe_writes": {"type": "bool", "default": False, "fallback": (env_fallback, ["ANSIBLE_UNSAFE_WRITES"])},
}

_ANSIBLE_ARGS: bytes | None = None


def _load_params() -> dict[str, Any]:
    """Return the task's arguments as given, along with the settings whose names start with `_ansible_`."""
    if _ANSIBLE_ARGS is None:
        raise RuntimeError("there are no module arguments, because no module is running")
    return dict(json.loads(_ANSIBLE_ARGS)["ANSIBLE_MODULE_ARGS"])


def missing_required_lib(library: str, reason: str | None = None, url: str | None = None) -> str:
    _invocation.current.missing_library = library
    python = f"{platform.node()}'s Python {sys.executable}" if _invocation.native else "drover's sandboxed Python"
    sentences = [
        f"Failed to import the required Python library ({library}) on {python}.",
        reason and f"This is required {reason}.",
        url and f"See {url} for more info.",
        "Please read the module documentation and install it in the appropriate location.",
        "If the required library is installed, but Ansible is using the wrong Python interpreter,",
        "please consult the documentation on ansible_python_interpreter",
    ]
    return " ".join(filter(None, sentences))


class AnsibleModule(_Files):
    bytes_to_human = pretty_bytes = staticmethod(bytes_to_human)
    is_executable = staticmethod(is_executable)

    def __init__(
        self,
        argument_spec: dict[str, Any],
        bypass_checks: bool = False,
        no_log: bool = False,
        mutually_exclusive: _Groups = None,
        required_together: _Groups = None,
        required_one_of: _Groups = None,
        add_file_common_args: bool = False,
        supports_check_mode: bool = False,
        required_if: _Groups = None,
        required_by: Mapping[str, Any] | None = None,
    ) -> None:
        self.argument_spec = argument_spec
        # Validation runs regardless, as it does in ansible-core.
        self.bypass_checks = bypass_checks
        self.supports_check_mode = supports_check_mode
        self.mutually_exclusive = mutually_exclusive
        self.required_together = required_together
        self.required_one_of = required_one_of
        self.required_if = required_if
        self.required_by = required_by
        self.no_log_values = set()
        self.cleanup_files = []
        self.run_command_environ_update = {}
        if add_file_common_args:
            for name, option in FILE_COMMON_ARGUMENTS.items():
                argument_spec.setdefault(name, option)

        self._load_params()
        self.__take_settings(no_log)
        self.validator = ModuleArgumentSpecValidator(
            argument_spec, mutually_exclusive, required_together, required_one_of, required_if, required_by
        )
        self.__validate()
        if self.check_mode and not supports_check_mode:
            self.exit_json(skipped=True, msg=f"remote module ({self._name}) does not support check mode")
        if not self.no_log:
            for name in self.validation_result._findings.unmarked_passwords:
                self.warn(f"Module did not set no_log for {name}")

    def _load_params(self) -> None:
        """A method of its own because subclasses override it."""
        self.params = _load_params()

    def __take_settings(self, no_log: bool) -> None:
        def take(name: str, default: Any = None) -> Any:
            return self.params.pop(f"_ansible_{name}", default)

        self.check_mode = take("check_mode", False)
        self.no_log = take("no_log", False) or no_log
        self.ansible_version = take("version", __version__)
        self._name = take("module_name", _invocation.current.name)
        self._diff = take("diff", False)
        self._debug = take("debug", False)
        self._verbosity = take("verbosity", 0)
        self._shell = take("shell_executable")
        self._socket_path = take("socket")
        self._tmpdir: str | None = take("tmpdir")
        self._selinux_special_fs = take("selinux_special_fs", ["fuse", "nfs", "vboxsf", "ramfs", "9p", "vfat"])

    def __validate(self) -> None:
        self.validation_result = result = self.validator.validate(self.params)
        self.params.update(result.validated_parameters)
        self.aliases = result._aliases
        self.no_log_values.update(result._no_log_values)
        register_secrets(self.no_log_values)
        if result.error_messages:
            unsupported = isinstance(result.errors[0], UnsupportedError)
            lead = f"Unsupported parameters for ({self._name}) module: " if unsupported else ""
            self.fail_json(msg=lead + result.errors.msg)

    @property
    def tmpdir(self) -> str:
        if self._tmpdir is None:
            if _invocation.current.scratch is None:
                raise RuntimeError("there is no temporary folder, because no module is running")
            self._tmpdir = _invocation.current.scratch()
        return self._tmpdir

    def boolean(self, arg: object) -> bool | None:
        try:
            return None if arg is None else boolean(arg)
        except TypeError as error:
            self.fail_json(msg=str(error))

    def fail_on_missing_params(self, required_params: Iterable[str] | None = None) -> None:
        try:
            check_missing_parameters(self.params, required_params)
        except TypeError as error:
            self.fail_json(msg=str(error))

    def jsonify(self, data: Any) -> str:
        return jsonify(data)

    def from_json(self, data: str | bytes) -> Any:
        return json.loads(data)

    @staticmethod
    def human_to_bytes(number: object, isbits: bool = False) -> int:
        return human_to_bytes(number, isbits=isbits)
