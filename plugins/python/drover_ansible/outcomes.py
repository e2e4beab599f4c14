"""Makes Ansible's tasks and results of drover's."""

from typing import Any

from ansible.executor.task_result import CallbackTaskResult
from ansible.inventory.host import Host
from ansible.playbook.handler import Handler
from ansible.playbook.role import Role
from ansible.playbook.task import Task
from ansible.playbook.task_include import TaskInclude
from drover import events

_ITEM_FLAGS = ("ansible_parsed", "failed", "skipped")


class Tasks:
    """Only the event that starts a task has its arguments and tags, so they are kept for the later ones."""

    def __init__(self) -> None:
        self._started: dict[int, events.TaskStart] = {}

    def start(self, event: events.TaskStart) -> Task:
        self._started[event.task.id] = event
        return self.task(event.task)

    def task(self, task: events.Task, **more: Any) -> Task:
        name = task.name.removeprefix(f"{task.role} : ") if task.role else task.name
        known = {
            "name": "" if name == task.written_action else name,
            "action": task.written_action,
            "resolved_action": task.action,
            "check_mode": task.check_mode,
            # Whatever `no_log` hides is gone before a callback has the event.
            "no_log": False,
            "_role": Role(task.role) if task.role else None,
        }
        if start := self._started.get(task.id):
            known |= {"args": dict(start.arguments), "tags": list(start.tags)}
        kind = TaskInclude if task.kind == "inclusion" else Handler if task.handler else Task
        made = kind(**(known | more))
        made._place(task.id, task.location)
        return made

    def result(self, outcome: events.Outcome, *, is_item: bool = False) -> CallbackTaskResult:
        values = _values(outcome, is_item)
        known = {
            "no_log": "censored" in values,
            "delegate_to": outcome.delegate.name if outcome.delegate else None,
            "ignore_errors": outcome.ignored,
            "loop": _loop(outcome, is_item),
        }
        task = self.task(outcome.task, **known)
        return CallbackTaskResult(Host(outcome.host), task, values, outcome.status, outcome.error)

    def difference(self, event: events.Difference) -> CallbackTaskResult:
        """Each item of a loop has its own, so none is that of a loop."""
        task = self.task(event.task, loop=None)
        return CallbackTaskResult(Host(event.host), task, {"changed": True, "diff": event.diff}, "changed")


def _values(outcome: events.Outcome, is_item: bool) -> dict[str, Any]:
    values = dict(outcome.result)
    if "censored" in values:
        values["_ansible_no_log"] = True
    if outcome.looped and isinstance(values.get("results"), list):
        values["results"] = [_without_flags(item) for item in values["results"]]
    if outcome.status in ("failed", "unreachable") and not outcome.looped and "censored" not in values:
        values["exception"] = "(traceback unavailable)"
    if outcome.verbose and not outcome.looped:
        values["_ansible_verbose_always"] = True
    if is_item:
        values["_ansible_item_label"] = outcome.label
    if delegate := outcome.delegate:
        address = delegate.address or delegate.name
        values["_ansible_delegated_vars"] = {"ansible_delegated_host": delegate.name, "ansible_host": address}
    return values


def _without_flags(item: Any) -> Any:
    """They are for `register`, and Ansible's callbacks don't get them."""
    return {key: value for key, value in item.items() if key not in _ITEM_FLAGS} if type(item) is dict else item


def _loop(outcome: events.Outcome, is_item: bool) -> list[Any] | None:
    """The items that the outcome tells of. Callbacks mostly ask only whether there are any."""
    if is_item:
        return [outcome.label]
    if not outcome.looped:
        return None
    return [item.get(item.get("ansible_loop_var")) for item in outcome.result.get("results", [])] or [None]
