"""The engine opens vaults, and a plugin has neither their passwords nor their encrypted text."""

from typing import NoReturn

from drover_ansible.running import unsupported

_HEADER = "$ANSIBLE_VAULT"


def is_encrypted(data: object) -> bool:
    if isinstance(data, bytes):
        return data.isascii() and data.startswith(_HEADER.encode())
    return isinstance(data, str) and data.isascii() and data.startswith(_HEADER)


class VaultLib:
    is_encrypted = staticmethod(is_encrypted)

    def __init__(self, secrets: object = None) -> None:
        raise unsupported("`VaultLib` in a Python plugin: use the filters `vault` and `unvault`")


class VaultHelper:
    @staticmethod
    def get_ciphertext(value: object, *, with_tags: bool) -> NoReturn:
        raise unsupported("asking whether a value came from a vault in a Python plugin")
