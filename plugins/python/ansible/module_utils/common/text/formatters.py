"""Sizes as people write them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

_PREFIXES = {
    "Y": "yotta", "Z": "zetta", "E": "exa", "P": "peta", "T": "tera", "G": "giga", "M": "mega", "K": "kilo", "B": "",
}  # fmt: skip
SIZE_RANGES = {letter: 1 << 10 * (len(_PREFIXES) - place) for place, letter in enumerate(_PREFIXES, 1)}
_SIZE = re.compile(r"([0-9]*\.?[0-9]+)\s*([A-Za-z]+)?\s*")


def lenient_lowercase(lst: Iterable[Any]) -> list[Any]:
    return [item.lower() if isinstance(item, (str, bytes)) else item for item in lst]


def human_to_bytes(number: object, default_unit: str | None = None, isbits: bool = False) -> int:
    """Return the count that a size such as `1.5 MB` stands for. Every prefix is a power of 1024."""
    size = _SIZE.fullmatch(str(number))
    if not size:
        raise ValueError(f"human_to_bytes() can't interpret following string: {number}")
    unit = size[2] or default_unit or "B"
    letter = unit[0].upper()
    failure = f"human_to_bytes() failed to convert {number}"
    if letter not in SIZE_RANGES:
        raise ValueError(f"{failure} (unit = {unit}). The suffix must be one of {', '.join(SIZE_RANGES)}")
    symbol, word = ("b", "bit") if isbits else ("B", "byte")
    if unit[1:] not in ("", symbol) and unit.lower() != _PREFIXES[letter] + word:
        expected = f"{symbol} or {word}" if letter == "B" else f"{letter}{symbol} or {letter}"
        raise ValueError(f"{failure}. Value is not a valid string (expect {expected})")
    return round(float(size[1]) * SIZE_RANGES[letter])


def bytes_to_human(size: float, isbits: bool = False, unit: str | None = None) -> str:
    if unit is None:
        letter = next((letter for letter, scale in SIZE_RANGES.items() if size >= scale), "B")
    else:
        letter = unit.upper() if unit.upper() in SIZE_RANGES else "B"
    word = "bits" if isbits else "Bytes"
    return f"{size / SIZE_RANGES[letter]:.2f} {word if letter == 'B' else letter + word[0]}"
