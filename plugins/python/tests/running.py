"""Runs a function as though it were a module's file."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from typing import Any

from ansible.module_utils.basic import AnsibleModule
from drover_ansible.modules import run


def run_main(main: Callable[[], Any], arguments: dict[str, Any] | None = None, check: bool = False) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        return run(main, "mod", arguments or {}, check_mode=check, diff_mode=False, verbosity=0, scratch=lambda: folder)


def call(action: Callable[[AnsibleModule], Any], check: bool = False) -> Any:
    """Return what `action` returns, or the result if it ends the module."""

    def main() -> None:
        module = AnsibleModule({}, supports_check_mode=True)
        module.exit_json(returned=action(module))

    result = run_main(main, check=check)
    return result.get("returned", result)
