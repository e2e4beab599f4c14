"""JSON with the extra types that a result may hold."""

from __future__ import annotations

import json
from typing import Any

from ansible.module_utils._plain import json_default


class AnsibleJSONEncoder(json.JSONEncoder):
    """The two extra options concern unsafe and vaulted strings, which reach a plugin as plain text."""

    def __init__(self, preprocess_unsafe: bool = False, vault_to_text: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)

    def default(self, o: object) -> Any:
        return json_default(o)
