"""The types that Ansible's YAML parser once gave. As there, making one gives the plain type, and no value is one."""

from typing import Any

from drover_ansible.running import unsupported


class AnsibleBaseYAMLObject:
    pass


class AnsibleUnicode(str):
    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        return str(*args, **kwargs)


class AnsibleMapping(dict[Any, Any]):
    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        return dict(*args, **kwargs)


class AnsibleSequence(list[Any]):
    def __new__(cls, *args: Any) -> Any:
        return list(*args)


class AnsibleVaultEncryptedUnicode:
    def __init__(self, ciphertext: object) -> None:
        raise unsupported("making an `AnsibleVaultEncryptedUnicode`")
