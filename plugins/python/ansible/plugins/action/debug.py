from collections.abc import Mapping
from typing import Any

from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase, Result
from ansible.template import trust_as_template


class ActionModule(ActionBase):
    """The engine's `debug`, for actions that build on it."""

    _VALID_ARGS = frozenset(("msg", "var", "verbosity"))

    def run(self, tmp: object = None, task_vars: Mapping[str, Any] | None = None) -> Result:
        result, arguments = super().run(tmp, task_vars), self._task.args
        if "msg" in arguments and "var" in arguments:
            raise AnsibleActionFail("parameters are mutually exclusive: msg|var")
        if int(arguments.get("verbosity", 0)) > self._display.verbosity:
            return result | {"skipped": True, "skipped_reason": "Verbosity threshold not met."}
        if expression := arguments.get("var"):
            result[expression] = self._templar.evaluate_expression(trust_as_template(expression))
        else:
            result["msg"] = arguments.get("msg", "Hello world!")
        return result | {"_ansible_verbose_always": True}
