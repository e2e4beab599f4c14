"""The base of every callback."""

from collections.abc import Mapping
from copy import deepcopy
from functools import cached_property
from typing import Any

from ansible import constants
from ansible.executor.task_result import CallbackTaskResult
from ansible.playbook.task import Task
from ansible.plugins import AnsiblePlugin
from ansible.utils.display import Display
from drover_ansible import result_text
from drover_ansible.callback_hooks import Hooks

_DEBUG = ("debug", "ansible.builtin.debug", "ansible.legacy.debug")
_DIFF_CONTEXT = 3


class CallbackBase(AnsiblePlugin, Hooks):
    plugin_type = "callback"
    disabled = False
    _display = Display()
    _current_task_result: CallbackTaskResult | None = None
    _copy_result = staticmethod(deepcopy)
    _hide_in_debug = (
        *("changed", "failed", "skipped", "invocation", "skip_reason"),
        *("ansible_loop_var", "ansible_index_var", "ansible_loop"),
    )

    def __init__(self, display: Display | None = None, options: Mapping[str, Any] | None = None) -> None:
        self._display = display or Display()
        if options is not None:
            self.set_options(options)

    @cached_property
    def _plugin_options(self) -> dict[str, Any]:
        return self._options

    @cached_property
    def _reported_errors(self) -> set[str]:
        return set()

    @staticmethod
    def host_label(result: CallbackTaskResult) -> str:
        delegate = result.result.get("_ansible_delegated_vars")
        if not delegate:
            return result.host.name
        name, address = delegate["ansible_delegated_host"], delegate["ansible_host"]
        return f"{result.host.name} -> {name}" + (f"({address})" if address != name else "")

    def _run_is_verbose(self, result: CallbackTaskResult, verbosity: int = 0) -> bool:
        is_wanted = self._display.verbosity > verbosity or result.result.get("_ansible_verbose_always")
        return bool(is_wanted) and not result.result.get("_ansible_verbose_override")

    def _dump_results(
        self,
        result: Mapping[str, Any],
        indent: int | None = None,
        sort_keys: bool = True,
        keep_invocation: bool = False,
        serialize: bool = True,
    ) -> Any:
        is_detailed = self._display.verbosity > 2
        hidden = ["exception", "warnings", "deprecations"]
        if not is_detailed:
            hidden += ["diff"] if keep_invocation else ["diff", "invocation"]
        shown = result_text.without_internal_keys({key: value for key, value in result.items() if key not in hidden})
        if not serialize:
            return shown
        expanded = is_detailed or bool(result.get("_ansible_verbose_always"))
        return self._result_format().result(shown, indent, sort_keys, expanded=expanded)

    def _result_format(self) -> result_text.Format:
        def option(name: str, default: Any) -> Any:
            return self.get_option(name) if self.has_option(name) else default

        return result_text.Format(
            language=option("result_format", "json"),
            pretty=option("pretty_results", None),
            indentation=option("result_indentation", 4),
            line_width=option("result_yaml_line_width", "default"),
            columns=self._display.columns,
        )

    def _handle_warnings(self, res: dict[str, Any]) -> None:
        """The engine shows them."""
        res.pop("warnings", None)
        res.pop("deprecations", None)

    def _handle_exception(self, result: dict[str, Any], use_stderr: bool = False) -> None:
        """An error that many hosts share is shown once."""
        result.pop("exception", None)
        error = self._current_task_result.exception if self._current_task_result else None
        if error and error.report not in self._reported_errors:
            self._reported_errors.add(error.report)
            report = error.report.rstrip()
            self._display.error(report + ("\n\n" if "\n" in report else ""), stderr=use_stderr)

    def _handle_warnings_and_exception(self, result: CallbackTaskResult) -> None:
        self._handle_warnings(result.result)
        use_stderr = self.has_option("display_failed_stderr") and self.get_option("display_failed_stderr")
        self._handle_exception(result.result, use_stderr=use_stderr)

    def _serialize_diff(self, diff: Any) -> str:
        return self._result_format().document(diff)

    def _get_diff(self, difflist: Any) -> str:
        diffs = difflist if isinstance(difflist, list) else [difflist]
        return "".join(
            line for diff in diffs for line in result_text.diff_lines(diff, self._serialize_diff, _DIFF_CONTEXT)
        )

    def _get_item_label(self, result: Mapping[str, Any]) -> Any:
        if result.get("_ansible_no_log"):
            return "(censored due to no_log)"
        return result.get("_ansible_item_label", result.get("item"))

    def _process_items(self, result: CallbackTaskResult) -> None:
        result.result.pop("results", None)

    def _clean_results(self, result: dict[str, Any], task_name: str) -> None:
        """Leaves of `debug` only what it was asked to show."""
        if task_name not in _DEBUG:
            return
        has_message = "msg" in result
        for key in list(result):
            if (key != "msg" and not key.startswith("_")) if has_message else key in self._hide_in_debug:
                del result[key]

    def _print_task_path(self, task: Task, color: str = constants.COLOR_DEBUG) -> None:
        if path := task.get_path():
            self._display.display(f"task path: {path}", color=color)
