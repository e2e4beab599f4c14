"""Constants and small helpers for file modes and attributes."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

S_IRANY = 0o444
S_IWANY = 0o222
S_IXANY = 0o111
S_IRWU_RWG_RWO = 0o666
S_IRWU_RG_RO = 0o644
S_IRWXU_RXG_RXO = 0o755

FILE_ATTRIBUTES = {
    "A": "noatime", "a": "append", "c": "compressed", "C": "nocow", "d": "nodump", "D": "dirsync", "e": "extents",
    "E": "encrypted", "h": "blocksize", "i": "immutable", "I": "indexed", "j": "journalled", "N": "inline",
    "s": "zero", "S": "synchronous", "t": "notail", "T": "blockroot", "u": "undelete", "X": "compressedraw",
    "Z": "compresseddirty",
}  # fmt: skip


def is_executable(path: str | bytes) -> int:
    """Return the execute bits that are set, for anyone."""
    return os.stat(path).st_mode & S_IXANY


def format_attributes(attributes: Iterable[str]) -> list[str]:
    return [FILE_ATTRIBUTES[flag] for flag in attributes if flag in FILE_ATTRIBUTES]


def get_flags_from_attributes(attributes: Iterable[str]) -> str:
    wanted = set(attributes)
    return "".join(flag for flag, name in FILE_ATTRIBUTES.items() if name in wanted)


def get_file_arg_spec() -> dict[str, dict[str, Any]]:
    plain = ("owner", "group", "seuser", "serole", "selevel", "setype")
    return {"mode": {"type": "raw"}, **{name: {} for name in plain}, "attributes": {"aliases": ["attr"]}}
