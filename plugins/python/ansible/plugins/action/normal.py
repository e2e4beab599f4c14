from collections.abc import Mapping
from typing import Any

from ansible.plugins.action import ActionBase, Result


class ActionModule(ActionBase):
    """Runs the module of the task's own name."""

    def run(self, tmp: object = None, task_vars: Mapping[str, Any] | None = None) -> Result:
        return super().run(tmp, task_vars) | self._execute_module(task_vars=task_vars)
