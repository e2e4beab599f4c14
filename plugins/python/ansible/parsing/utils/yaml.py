import json
from typing import Any

import yaml

from ansible.errors import AnsibleParserError
from ansible.parsing.yaml.loader import AnsibleLoader
from drover_ansible.trust import TrustedText


def from_yaml(
    data: str | bytes,
    file_name: str | None = None,
    show_content: bool = True,
    vault_secrets: object = None,
    json_only: bool = False,
) -> Any:
    """JSON is tried first, since YAML reads some of it differently."""
    try:
        value = json.loads(data)
        return _trusted(value) if isinstance(data, TrustedText) else value
    except ValueError as error:
        if json_only:
            raise AnsibleParserError("JSON parsing failed.") from error
    try:
        return yaml.load(data, AnsibleLoader)
    except yaml.YAMLError as error:
        raise AnsibleParserError("YAML parsing failed.") from error


def _trusted(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _trusted(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_trusted(item) for item in value]
    return TrustedText(value) if isinstance(value, str) else value
