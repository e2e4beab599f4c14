"""The base of every lookup."""

from collections.abc import Iterable, Mapping
from typing import Any

import drover
from ansible.parsing.dataloader import DataLoader
from ansible.plugins import AnsiblePlugin
from ansible.template import Templar
from ansible.utils.display import Display


class LookupBase(AnsiblePlugin):
    plugin_type = "lookup"
    accept_args_markers = False
    accept_lazy_markers = False
    _display = Display()

    def __init__(self, loader: DataLoader | None = None, templar: Templar | None = None, **kwargs: Any) -> None:
        self._loader = loader
        self._templar = templar

    def run(self, terms: list[Any], variables: Mapping[str, Any], **kwargs: Any) -> list[Any]:
        raise NotImplementedError(f"the lookup '{self._load_name}' has no method `run`")

    def get_basedir(self, variables: Mapping[str, Any]) -> str:
        return str(variables.get("role_path") or drover.project.base_directory())

    def find_file_in_search_path(
        self, myvars: Mapping[str, Any], subdir: str, needle: str, ignore_missing: bool = False
    ) -> str | None:
        try:
            return drover.project.find_file(subdir, needle)
        except FileNotFoundError as error:
            if not ignore_missing:
                self._display.warning(f"Unable to find '{needle}' in expected paths (use -vvvvv to see paths)")
            self._display.vvvvv(str(error))
            return None

    def _deprecate_inline_kv(self) -> None:
        """Ansible says nothing either."""

    @staticmethod
    def _flatten(terms: Iterable[Any]) -> list[Any]:
        return [item for term in terms for item in (term if isinstance(term, (list, tuple)) else [term])]

    @staticmethod
    def _combine(a: Iterable[Any], b: Iterable[Any]) -> list[Any]:
        return [LookupBase._flatten([first, second]) for first in a for second in b]

    @staticmethod
    def _flatten_hash_to_list(terms: Mapping[Any, Any]) -> list[dict[str, Any]]:
        return [{"key": key, "value": value} for key, value in terms.items()]
