"""Writes the values that playbooks have as YAML."""

from collections.abc import Mapping, Sequence
from typing import Any

import yaml


class AnsibleDumper(yaml.SafeDumper):
    def represent_undefined(self, data: Any) -> Any:
        if isinstance(data, str):
            return self.represent_str("".join(data))
        if isinstance(data, Mapping):
            return self.represent_dict(data)
        if isinstance(data, Sequence):
            return self.represent_list(data)
        return super().represent_undefined(data)

    def write_plain(self, text: str, split: bool = True) -> None:
        super().write_plain(text, split)
        # Ansible writes with libyaml, which puts no `...` after a lone scalar.
        self.open_ended = False


AnsibleDumper.add_representer(None, AnsibleDumper.represent_undefined)
