"""Calls lookups."""

from types import ModuleType
from typing import Any

import drover
from ansible.errors import AnsibleUndefinedVariable
from ansible.parsing.dataloader import DataLoader
from ansible.plugins.lookup import LookupBase
from ansible.template import Templar
from drover._markers import MarkerUsed
from drover_ansible.instances import instantiate
from drover_ansible.options import split_configured
from drover_ansible.running import Plugin, calling
from drover_ansible.values import reveal_marker, to_engine
from drover_ansible.variables import Variables


def run(module: ModuleType, name: str, terms: list[Any], options: dict[str, Any]) -> list[Any]:
    keywords, configured = split_configured(options)
    variables = Variables()
    loader = DataLoader()
    with calling(Plugin("lookup", configured=configured)):
        lookup = instantiate(
            module, "LookupModule", LookupBase, name, loader=loader, templar=Templar(loader, variables)
        )
        if lookup.accept_args_markers:
            terms = [reveal_marker(term) for term in terms]
            keywords = {key: reveal_marker(value) for key, value in keywords.items()}
        try:
            items = lookup.run(terms, variables=variables, **keywords)
        except AnsibleUndefinedVariable as error:
            raise MarkerUsed(drover.Marker(error.message)) from None
        if not isinstance(items, (list, tuple)):
            raise drover.Error(f"returned {type(items)} instead of {list}")
        return [to_engine(item) for item in items]
