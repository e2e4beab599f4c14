"""The methods that a callback overrides. By default, one with a forerunner in Ansible's first API calls that."""

from typing import Any

from ansible.executor.stats import AggregateStats
from ansible.executor.task_result import CallbackTaskResult as Result
from ansible.inventory.host import Host
from ansible.playbook import Playbook
from ansible.playbook.play import Play
from ansible.playbook.task import Task


class Hooks:
    def _ignore(self, *args: Any, **kwargs: Any) -> None:
        pass

    on_any = on_file_diff = set_play_context = _ignore
    playbook_on_start = playbook_on_play_start = playbook_on_task_start = playbook_on_notify = _ignore
    playbook_on_no_hosts_matched = playbook_on_no_hosts_remaining = playbook_on_stats = _ignore
    runner_on_ok = runner_on_failed = runner_on_skipped = runner_on_unreachable = _ignore
    runner_on_async_poll = runner_on_async_ok = runner_on_async_failed = _ignore

    def v2_on_any(self, *args: Any, **kwargs: Any) -> None:
        self.on_any(args, kwargs)

    def v2_playbook_on_start(self, playbook: Playbook) -> None:
        self.playbook_on_start()

    def v2_playbook_on_play_start(self, play: Play) -> None:
        self.playbook_on_play_start(play.name)

    def v2_playbook_on_no_hosts_matched(self) -> None:
        self.playbook_on_no_hosts_matched()

    def v2_playbook_on_no_hosts_remaining(self) -> None:
        self.playbook_on_no_hosts_remaining()

    def v2_playbook_on_task_start(self, task: Task, is_conditional: bool) -> None:
        self.playbook_on_task_start(task.name, is_conditional)

    def v2_playbook_on_handler_task_start(self, task: Task) -> None: ...

    def v2_playbook_on_include(self, included_file: Any) -> None: ...

    def v2_playbook_on_notify(self, handler: Task, host: Host) -> None:
        self.playbook_on_notify(host, handler)

    def v2_playbook_on_stats(self, stats: AggregateStats) -> None:
        self.playbook_on_stats(stats)

    def v2_runner_on_start(self, host: Host, task: Task) -> None: ...

    def v2_runner_on_ok(self, result: Result) -> None:
        self.runner_on_ok(result.host.name, result.result)

    def v2_runner_on_failed(self, result: Result, ignore_errors: bool = False) -> None:
        self.runner_on_failed(result.host.name, result.result, ignore_errors)

    def v2_runner_on_skipped(self, result: Result) -> None:
        self.runner_on_skipped(result.host.name, result.result.get("_ansible_item_label"))

    def v2_runner_on_unreachable(self, result: Result) -> None:
        self.runner_on_unreachable(result.host.name, result.result)

    def v2_runner_on_async_poll(self, result: Result) -> None:
        self.runner_on_async_poll(result.host.name, result.result, result.result.get("ansible_job_id"), 0)

    def v2_runner_on_async_ok(self, result: Result) -> None:
        self.runner_on_async_ok(result.host.name, result.result, result.result.get("ansible_job_id"))

    def v2_runner_on_async_failed(self, result: Result) -> None:
        self.runner_on_async_failed(result.host.name, result.result, result.result.get("ansible_job_id"))

    def v2_runner_item_on_ok(self, result: Result) -> None: ...

    def v2_runner_item_on_failed(self, result: Result) -> None: ...

    def v2_runner_item_on_skipped(self, result: Result) -> None: ...

    def v2_runner_retry(self, result: Result) -> None: ...

    def v2_on_file_diff(self, result: Result) -> None:
        self.on_file_diff(result.host.name, result.result["diff"])
