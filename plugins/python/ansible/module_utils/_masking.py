"""Finding secrets in values, and covering them."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping

from ansible.module_utils.common.text.converters import to_text

PLACEHOLDER = "$REDACTED$"


def strings_in(value: object) -> Iterator[str]:
    """Yield the text of each non-empty string and each number in `value`, at any depth."""
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, (str, bytes, int, float)):
        if not isinstance(value, bool) and (text := to_text(value)):
            yield text
    elif isinstance(value, Iterable):
        for item in value:
            yield from strings_in(item)


def _occurrences(text: str, secret: str) -> Iterator[tuple[int, int]]:
    for spelling in {secret, json.dumps(secret)[1:-1]} - {""}:
        start = text.find(spelling)
        while start >= 0:
            yield start, start + len(spelling)
            start = text.find(spelling, start + 1)


def mask(text: str, secrets: Iterable[str], placeholder: str = PLACEHOLDER) -> str:
    """Cover each secret, also in its JSON spelling. Secrets that overlap or touch get one placeholder."""
    spans = sorted(span for secret in secrets for span in _occurrences(text, secret.strip()))
    pieces: list[str] = []
    covered = 0
    for start, end in spans:
        if start > covered or not pieces:
            pieces += [text[covered:start], placeholder]
        covered = max(covered, end)
    return "".join(pieces) + text[covered:]
