"""Those of Ansible's tests that other plugins call as functions. Templates use the bundled ones."""

import re
from collections.abc import Callable
from typing import Any

from ansible.module_utils.common.text.converters import to_text


def regex(
    value: object = "", pattern: str = "", ignorecase: bool = False, multiline: bool = False, match_type: str = "search"
) -> bool:
    flags = (re.IGNORECASE if ignorecase else 0) | (re.MULTILINE if multiline else 0)
    return getattr(re.compile(pattern, flags), match_type)(to_text(value)) is not None


def match(value: object, pattern: str = "", ignorecase: bool = False, multiline: bool = False) -> bool:
    return regex(value, pattern, ignorecase, multiline, "match")


def search(value: object, pattern: str = "", ignorecase: bool = False, multiline: bool = False) -> bool:
    return regex(value, pattern, ignorecase, multiline, "search")


class TestModule:
    def tests(self) -> dict[str, Callable[..., Any]]:
        return {
            "regex": regex,
            "match": match,
            "search": search,
            "any": any,
            "all": all,
            "truthy": lambda value: bool(value),
            "falsy": lambda value: not value,
            "contains": lambda container, item: item in container,
            "subset": lambda first, second: set(first) <= set(second),
            "superset": lambda first, second: set(first) >= set(second),
        }
