"""The older way to keep text from being templated. Plain text no longer is, so these only drop the trust."""

from typing import Any

from ansible.module_utils.common.text.converters import to_bytes, to_text
from drover_ansible.trust import TrustedText


class AnsibleUnsafe:
    """As in Ansible, no value is one."""


class AnsibleUnsafeText(str, AnsibleUnsafe):
    def __new__(cls, value: object = "") -> Any:
        return wrap_var(str(value))


class AnsibleUnsafeBytes(bytes, AnsibleUnsafe):
    def __new__(cls, value: bytes = b"") -> Any:
        return bytes(value)


NativeJinjaUnsafeText = AnsibleUnsafeText


def wrap_var(v: Any) -> Any:
    kind = type(v)
    if kind is TrustedText:
        return "".join(v)
    if kind is dict:
        return {wrap_var(key): wrap_var(item) for key, item in v.items()}
    return kind(map(wrap_var, v)) if kind in (list, tuple, set) else v


def to_unsafe_text(*args: Any, **kwargs: Any) -> Any:
    return wrap_var(to_text(*args, **kwargs))


def to_unsafe_bytes(*args: Any, **kwargs: Any) -> Any:
    return to_bytes(*args, **kwargs)
