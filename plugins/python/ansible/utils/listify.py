from collections.abc import Iterable
from typing import Any


def listify_lookup_plugin_terms(terms: Any, templar: object = None, fail_on_undefined: bool = True) -> Any:
    """A lookup's terms are templated before it has them."""
    if isinstance(terms, str):
        return [terms.strip()]
    return terms if isinstance(terms, Iterable) else [terms]
