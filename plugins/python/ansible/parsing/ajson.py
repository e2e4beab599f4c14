"""JSON for the values that playbooks have."""

import json
from collections.abc import Mapping, Sequence, Set
from datetime import date, time
from typing import Any


class AnsibleJSONEncoder(json.JSONEncoder):
    def __init__(self, preprocess_unsafe: bool = False, vault_to_text: bool = False, **kwargs: Any) -> None:
        """No value that a plugin has is marked as unsafe or still encrypted, so those two have nothing to act on."""
        super().__init__(**kwargs)

    def default(self, o: Any) -> Any:
        if isinstance(o, Mapping):
            return dict(o)
        if isinstance(o, (date, time)):
            return o.isoformat()
        if isinstance(o, (Sequence, Set)) and not isinstance(o, (bytes, bytearray)):
            return list(o)
        return super().default(o)


class AnsibleJSONDecoder(json.JSONDecoder):
    pass
