"""The default output, for callbacks to derive from. A run that names `default` gets the bundled callback."""

from ansible import constants
from ansible.context import CLIARGS
from ansible.executor.stats import AggregateStats
from ansible.executor.task_result import CallbackTaskResult as Result
from ansible.inventory.host import Host
from ansible.playbook import Playbook
from ansible.playbook.handler import Handler
from ansible.playbook.included_file import IncludedFile
from ansible.playbook.play import Play
from ansible.playbook.task import Task
from ansible.playbook.task_include import TaskInclude
from ansible.plugins.callback import CallbackBase
from drover_ansible.recap import custom_lines, host_lines

_FACT_GATHERERS = ("ansible.builtin.setup", "ansible.builtin.gather_facts")


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "stdout"
    CALLBACK_NAME = "default"

    _play: Play | None = None
    _last_task_banner: str | None = None

    def v2_playbook_on_start(self, playbook: Playbook) -> None:
        if self._display.verbosity > 1:
            self._display.banner(f"PLAYBOOK: {playbook._file_name.rpartition('/')[2]}")
        self._mark_dry_run()

    def v2_playbook_on_play_start(self, play: Play) -> None:
        self._play = play
        name = play.get_name().strip()
        self._display.banner((f"PLAY [{name}]" if name else "PLAY") + self._check_marker(play.check_mode))

    def v2_playbook_on_no_hosts_matched(self) -> None:
        self._display.display("skipping: no hosts matched", color=constants.COLOR_SKIP)

    def v2_playbook_on_no_hosts_remaining(self) -> None:
        self._display.banner("NO MORE HOSTS LEFT")

    def v2_playbook_on_task_start(self, task: Task, is_conditional: bool) -> None:
        self._task_start(task)

    def v2_playbook_on_handler_task_start(self, task: Task) -> None:
        self._task_start(task)

    def v2_runner_on_start(self, host: Host, task: Task) -> None:
        if self.get_option("show_per_host_start"):
            self._display.display(f" [started {task} on {host}]", color=constants.COLOR_OK)

    def v2_runner_on_ok(self, result: Result) -> None:
        if isinstance(result.task, TaskInclude):
            self._announce(result.task)
        elif not result.task.loop:
            self._show_success(result, "")

    def v2_runner_item_on_ok(self, result: Result) -> None:
        if not isinstance(result.task, TaskInclude):
            self._show_success(result, f" => {self._item(result)}")

    def v2_runner_on_skipped(self, result: Result) -> None:
        self._process_items(result)
        self._show_skip(result, "")

    def v2_runner_item_on_skipped(self, result: Result) -> None:
        self._show_skip(result, f" => {self._item(result)} ")

    def v2_runner_on_failed(self, result: Result, ignore_errors: bool = False) -> None:
        # The items have said it all. Ansible still sums up a loop of `debug`.
        if not result.task.loop or result.task.resolved_action == "ansible.builtin.debug":
            self._announce(result.task)
            self._handle_warnings_and_exception(result)
            if self.get_option("show_task_path_on_failure") and self._display.verbosity < 2:
                self._print_task_path(result.task)
            self._show_failure(result, f"fatal: [{self.host_label(result)}]: FAILED!", constants.COLOR_ERROR)
        if ignore_errors:
            self._display.display("...ignoring", color=constants.COLOR_SKIP)

    def v2_runner_item_on_failed(self, result: Result) -> None:
        self._show_failure(result, f"failed: [{self.host_label(result)}] {self._item(result)}", constants.COLOR_ERROR)

    def v2_runner_on_unreachable(self, result: Result) -> None:
        self._show_failure(result, f"fatal: [{self.host_label(result)}]: UNREACHABLE!", constants.COLOR_UNREACHABLE)
        if result.task.ignore_errors:
            self._display.display("...ignoring", color=constants.COLOR_SKIP)

    def v2_runner_retry(self, result: Result) -> None:
        left = result.result["retries"] - result.result["attempts"]
        line = f"FAILED - RETRYING: [{self.host_label(result)}]: {result.task_name} ({left} retries left)."
        if self._run_is_verbose(result, verbosity=2):
            line += f"Result was: {self._dump_results(result.result)}"
        self._display.display(line, color=constants.COLOR_DEBUG)

    def v2_runner_on_async_poll(self, result: Result) -> None:
        self._show_job(result, "POLL", f" started={result.result.get('started', True)} finished=False")

    def v2_runner_on_async_ok(self, result: Result) -> None:
        self._show_job(result, "OK", "")

    def v2_runner_on_async_failed(self, result: Result) -> None:
        self._show_job(result, "FAILED", "")

    def v2_on_file_diff(self, result: Result) -> None:
        if diff := self._get_diff(result.result.get("diff") or []):
            self._announce(result.task)
            self._display.display(diff)

    def v2_playbook_on_include(self, included_file: IncludedFile) -> None:
        if self.get_option("display_included_hosts"):
            line = f"included: {included_file._filename} for {', '.join(host.name for host in included_file._hosts)}"
            label = self._get_item_label(included_file._vars)
            self._display.display(f"{line} => (item={label})" if label else line, color=constants.COLOR_INCLUDED)

    def v2_playbook_on_notify(self, handler: Task, host: Host) -> None:
        self._display.vv(f"NOTIFIED HANDLER {handler.get_name()} for {host}")

    def v2_playbook_on_stats(self, stats: AggregateStats) -> None:
        self._display.banner("PLAY RECAP")
        for line in host_lines(stats):
            self._display.display(line)
        if stats.custom and self.get_option("show_custom_stats"):
            self._display.banner("CUSTOM STATS: ")
            for line in custom_lines(stats, self._dump_results):
                self._display.display(line)
        self._mark_dry_run()

    def _task_start(self, task: Task, prefix: str | None = None) -> None:
        """Where a task may turn out to show nothing, its banner waits for its first result."""
        if self._play and self._play.strategy.rpartition(".")[2] in ("free", "host_pinned"):
            return
        self._last_task_banner = None
        if self.get_option("display_ok_hosts") and self.get_option("display_skipped_hosts"):
            self._print_task_banner(task)

    def _print_task_banner(self, task: Task) -> None:
        title = task.get_name().strip()
        if constants.DISPLAY_ARGS_TO_STDOUT and task.args:
            title += " " + ", ".join(f"{name}={value}" for name, value in task.args.items())
        kind = "RUNNING HANDLER" if isinstance(task, Handler) else "TASK"
        self._display.banner(f"{kind} [{title}]{self._check_marker(task.check_mode)}")
        if self._display.verbosity > 1:
            self._print_task_path(task)
        self._last_task_banner = task._uuid

    def _announce(self, task: Task) -> None:
        if self._last_task_banner != task._uuid:
            self._print_task_banner(task)

    def _check_marker(self, check_mode: bool) -> str:
        return " [CHECK MODE]" if check_mode and self.get_option("check_mode_markers") else ""

    def _mark_dry_run(self) -> None:
        if CLIARGS["check"] and self.get_option("check_mode_markers"):
            self._display.banner("DRY RUN")

    def _item(self, result: Result) -> str:
        return f"(item={self._get_item_label(result.result)})"

    def _show_success(self, result: Result, item: str) -> None:
        word, color = ("changed", constants.COLOR_CHANGED) if result.is_changed() else ("ok", constants.COLOR_OK)
        if result.is_changed() or self.get_option("display_ok_hosts"):
            is_shown = self._run_is_verbose(result) and result.task.resolved_action not in _FACT_GATHERERS
            self._show(result, f"{word}: [{self.host_label(result)}]{item}", color, with_result=is_shown)

    def _show_skip(self, result: Result, item: str) -> None:
        if self.get_option("display_skipped_hosts"):
            line = f"skipping: [{result.host.name}]{item}"
            self._show(result, line, constants.COLOR_SKIP, with_result=self._run_is_verbose(result))

    def _show_failure(self, result: Result, line: str, color: str) -> None:
        self._show(result, line, color, with_result=True, stderr=self.get_option("display_failed_stderr"))

    def _show(self, result: Result, line: str, color: str, *, with_result: bool, stderr: bool = False) -> None:
        self._announce(result.task)
        self._handle_warnings_and_exception(result)
        if with_result:
            self._clean_results(result.result, result.task.action)
            line += f" => {self._dump_results(result.result)}"
        self._display.display(line, color=color, stderr=stderr)

    def _show_job(self, result: Result, state: str, details: str) -> None:
        line = f"ASYNC {state} on {result.host.name}: jid={result.result.get('ansible_job_id')}{details}"
        self._display.display(line, color=constants.COLOR_DEBUG)
