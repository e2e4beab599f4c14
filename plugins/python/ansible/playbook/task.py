from copy import copy
from typing import Any, Self

from ansible.playbook.base import Base
from ansible.playbook.role import Role


class Task(Base):
    """An action is told other things about its task than a callback is, so each sets what it knows."""

    name: str
    action: str
    resolved_action: str
    args: dict[str, Any]
    check_mode: bool
    diff: bool
    async_val: int
    loop: object
    ignore_errors: bool
    _role: Role | None

    def __init__(self, **known: Any) -> None:
        vars(self).update(known)

    def get_name(self, include_role_fqcn: bool = True) -> str:
        name = self.name or self.action
        return f"{self._role.get_name(include_role_fqcn)} : {name}" if self._role else name

    def copy(self, exclude_parent: bool = False, exclude_tasks: bool = False) -> Self:
        twin = copy(self)
        if "args" in vars(self):
            twin.args = dict(self.args)
        return twin

    def __repr__(self) -> str:
        return f"TASK: {self.get_name() if 'name' in vars(self) else self.action}"
