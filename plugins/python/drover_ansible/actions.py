"""Calls action plugins, each as the controller half of a module."""

import traceback
from collections.abc import Mapping
from types import ModuleType
from typing import Any

import drover
from ansible import constants
from ansible.errors import AnsibleAction, AnsibleConnectionFailure, AnsibleError
from ansible.parsing.dataloader import DataLoader
from ansible.playbook.play_context import PlayContext
from ansible.playbook.task import Task
from ansible.plugins import loader as plugin_loaders
from ansible.plugins.action import ActionBase
from ansible.template import Templar
from drover_ansible.connection import Connection
from drover_ansible.instances import instantiate
from drover_ansible.running import Plugin, calling, unsupported
from drover_ansible.values import to_engine
from drover_ansible.variables import Variables

_KEYWORDS = """
    name become become_method become_user collections connection delegate_facts delegate_to environment ignore_errors
    loop module_defaults no_log register remote_user run_once tags timeout vars when _role
"""


class ActionTask(Task):
    _withheld = frozenset(_KEYWORDS.split())

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._withheld:
            raise unsupported(f"an action that sets its task's `{name}`")
        super().__setattr__(name, value)

    def __getattr__(self, name: str) -> Any:
        # It matters only with `async`, which the engine refuses for an action.
        return constants.DEFAULT_POLL_INTERVAL if name == "poll" else super().__getattr__(name)


def run(module: ModuleType, call: drover.Call, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    task = ActionTask(
        action=drover.project.task_action() or name,
        resolved_action=name,
        args=arguments,
        check_mode=call.check_mode,
        diff=call.diff_mode,
        async_val=0,
    )
    play_context = PlayContext(call.check_mode, call.diff_mode, call.verbosity)
    connection = Connection(call, play_context)
    variables, loader = Variables(), DataLoader()
    with calling(Plugin("action", flags={"verbosity": call.verbosity})):
        action = instantiate(
            module,
            "ActionModule",
            ActionBase,
            name,
            task=task,
            connection=connection,
            play_context=play_context,
            loader=loader,
            templar=Templar(loader, variables),
            shared_loader_obj=plugin_loaders,
        )
        try:
            result = _result(action, variables)
        finally:
            action.cleanup()
            connection.remove_temporaries()
        if not isinstance(result, Mapping):
            raise drover.Error(f"an action must return a dict, not {type(result).__name__}")
        return dict(to_engine(result))


def _result(action: ActionBase, variables: Variables) -> object:
    if action.BYPASS_HOST_LOOP:
        raise unsupported("`BYPASS_HOST_LOOP`, by which an action runs once for all hosts")
    try:
        return action.run(task_vars=variables)
    except AnsibleAction as ending:
        return ending.result
    except AnsibleConnectionFailure as error:
        return {"unreachable": True, "msg": f"Task failed: {error}"}
    except (AnsibleError, drover.Error):
        raise
    except Exception as error:
        return {"failed": True, "msg": f"Task failed: {error}", "exception": traceback.format_exc()}
