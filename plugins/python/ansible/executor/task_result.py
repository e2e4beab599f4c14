from functools import cached_property
from typing import Any

from ansible.inventory.host import Host
from ansible.playbook.task import Task
from drover.events import Diagnostic
from drover_ansible.running import Partial


class CallbackTaskResult(Partial):
    def __init__(
        self, host: Host, task: Task, result: dict[str, Any], status: str, error: Diagnostic | None = None
    ) -> None:
        self.host = self._host = host
        self.task = self._task = task
        self.result = self._result = result
        self.exception = error
        self.warnings = list(result.get("warnings") or [])
        self.deprecations = list(result.get("deprecations") or [])
        self._status = status

    @property
    def task_name(self) -> str:
        return self.task.name or self.task.get_name()

    @cached_property
    def task_fields(self) -> dict[str, Any]:
        """Only the keywords that drover tells a callback."""
        return {name: value for name, value in vars(self.task).items() if not name.startswith("_")}

    @property
    def _task_fields(self) -> dict[str, Any]:
        return self.task_fields

    def is_changed(self) -> bool:
        return self._status == "changed" or bool(self.result.get("changed"))

    def is_skipped(self) -> bool:
        return self._status == "skipped"

    def is_failed(self) -> bool:
        return self._status == "failed"

    def is_unreachable(self) -> bool:
        return self._status == "unreachable"


TaskResult = CallbackTaskResult
