"""File modes in the symbolic notation of chmod."""

from __future__ import annotations

import os
import re
import stat

_CLAUSE = re.compile(r"(a|[ugo]*)((?:[-+=][rwxXstugo]*)*)")
_ACTION = re.compile(r"([-+=])([^-+=]*)")
_SHIFTS = {"u": 6, "g": 3, "o": 0}
_SPECIAL = {"u": ("s", stat.S_ISUID), "g": ("s", stat.S_ISGID), "o": ("t", stat.S_ISVTX)}


def current_umask() -> int:
    umask = os.umask(0o077)
    os.umask(umask)
    return umask


def _bits(who: str, letters: str, mode: int, is_folder: bool, umask: int) -> int:
    triples = {"r": 4, "w": 2, "x": 1, "X": int(is_folder or bool(mode & 0o111))}
    triples.update({other: mode >> shift & 7 for other, shift in _SHIFTS.items()})
    special_letter, special_bit = _SPECIAL[who]
    bits = special_bit if special_letter in letters else 0
    for letter in letters:
        bits |= triples.get(letter, 0) << _SHIFTS[who] & ~(umask if letter in "rwx" else 0)
    return bits


def apply_symbolic(status: os.stat_result, symbolic: str) -> int:
    """Return the permission bits that a file would have after `chmod SYMBOLIC`."""
    mode = stat.S_IMODE(status.st_mode)
    for text in symbolic.split(","):
        clause = _CLAUSE.fullmatch(text)
        if not clause:
            raise ValueError(f"bad symbolic permission for mode: {text}")
        umask = 0 if clause[1] else current_umask()
        for operator, letters in _ACTION.findall(clause[2]):
            for who in clause[1].strip("a") or "ugo":
                bits = _bits(who, letters, mode, stat.S_ISDIR(status.st_mode), umask)
                if operator == "=":
                    mode &= ~(7 << _SHIFTS[who] | _SPECIAL[who][1])
                mode = mode & ~bits if operator == "-" else mode | bits
    return mode
