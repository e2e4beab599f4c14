"""Functions of `basic` that older modules call."""

from __future__ import annotations

import platform
import re
from collections.abc import Iterable
from typing import Any

from ansible.module_utils.common.parameters import remove_values
from ansible.module_utils.common.sys_info import get_platform_subclass
from ansible.module_utils.common.text.converters import to_text

_PASSWORD_BEFORE_HOST = re.compile(r"([^\s:/]+:)(?!//)\S+@")


def get_platform() -> str:
    return platform.system()


def load_platform_subclass(cls: type[Any], *args: Any, **kwargs: Any) -> Any:
    return object.__new__(get_platform_subclass(cls))


def heuristic_log_sanitize(data: str | bytes, no_log_values: Iterable[str] | None = None) -> str:
    """Cover what looks like the password of `user:password@host`, and `no_log_values`."""
    return str(remove_values(_PASSWORD_BEFORE_HOST.sub(r"\1********@", to_text(data)), no_log_values or ()))
