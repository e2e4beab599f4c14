"""Reads YAML with Ansible's tags."""

from typing import Any, NoReturn

import yaml

from ansible.utils.unsafe_proxy import wrap_var
from drover_ansible.running import unsupported
from drover_ansible.trust import TrustedText


class AnsibleLoader(yaml.SafeLoader):
    def __init__(self, stream: Any, file_name: str | None = None, vault_secrets: object = None) -> None:
        super().__init__(stream)
        self.is_trusted = isinstance(stream, TrustedText)


def _text(loader: AnsibleLoader, node: Any) -> str:
    text = str(loader.construct_scalar(node))
    return TrustedText(text) if loader.is_trusted else text


def _unsafe(loader: AnsibleLoader, node: Any) -> Any:
    if isinstance(node, yaml.MappingNode):
        return wrap_var(loader.construct_mapping(node, deep=True))
    if isinstance(node, yaml.SequenceNode):
        return wrap_var(loader.construct_sequence(node, deep=True))
    return loader.construct_scalar(node)


def _vault(loader: AnsibleLoader, node: Any) -> NoReturn:
    raise unsupported("`!vault` in YAML that a Python plugin parses")


AnsibleLoader.add_constructor("tag:yaml.org,2002:str", _text)
AnsibleLoader.add_constructor("!unsafe", _unsafe)
AnsibleLoader.add_constructor("!vault", _vault)
