"""Digests of text and files."""

import hashlib
import os
from collections.abc import Callable
from typing import Any

from ansible.errors import AnsibleError
from ansible.module_utils.common.text.converters import to_bytes


def secure_hash_s(data: object, hash_func: Callable[[], Any] = hashlib.sha1) -> str:
    digest = hash_func()
    digest.update(to_bytes(data, errors="surrogate_or_strict"))
    return str(digest.hexdigest())


def secure_hash(filename: str | bytes, hash_func: Callable[[], Any] = hashlib.sha1) -> str | None:
    if not os.path.exists(filename) or os.path.isdir(filename):
        return None
    try:
        with open(filename, "rb") as file:
            return str(hashlib.file_digest(file, hash_func).hexdigest())
    except OSError as error:
        raise AnsibleError(f"Error while accessing the file {filename!r}.") from error


checksum = secure_hash
checksum_s = secure_hash_s


def md5s(data: object) -> str:
    return secure_hash_s(data, hashlib.md5)


def md5(filename: str | bytes) -> str | None:
    return secure_hash(filename, hashlib.md5)
