from collections.abc import Mapping
from typing import Any

from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase, Result


class ActionModule(ActionBase):
    """The engine does `debug` itself, so there is no module to run."""

    _VALID_ARGS = frozenset({"msg", "var", "verbosity"})

    def run(self, tmp: object = None, task_vars: Mapping[str, Any] | None = None) -> Result:
        super().run(tmp, task_vars)
        arguments = self._task.args
        if "msg" in arguments and "var" in arguments:
            raise AnsibleActionFail("parameters are mutually exclusive: msg|var")
        if int(arguments.get("verbosity", 0)) > self._display.verbosity:
            return {"skipped": True, "skipped_reason": "Verbosity threshold not met."}
        if "var" in arguments:
            # The argument may have come from a host, so it can't be run as any expression.
            shown = {arguments["var"]: self._templar.resolve_variable_expression(arguments["var"])}
        else:
            shown = {"msg": arguments.get("msg", "Hello world!")}
        return shown | {"changed": False, "_ansible_verbose_always": True}
