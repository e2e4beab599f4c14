"""Drives a callback's `v2_*` methods from drover's events."""

from contextlib import AbstractContextManager
from types import ModuleType
from typing import Any

from ansible.executor.stats import AggregateStats
from ansible.executor.task_result import CallbackTaskResult
from ansible.inventory.host import Host
from ansible.playbook import Playbook
from ansible.playbook.handler import Handler
from ansible.playbook.included_file import IncludedFile
from ansible.playbook.play import Play
from ansible.playbook.play_context import PlayContext
from ansible.plugins.callback import CallbackBase
from drover import events
from drover_ansible.instances import instantiate
from drover_ansible.options import split_configured
from drover_ansible.outcomes import Tasks
from drover_ansible.running import Plugin, calling


def importing(modes: events.RunModes, options: dict[str, Any]) -> AbstractContextManager[None]:
    """For importing the plugin's file, whose top level may read the verbosity or a setting."""
    return calling(_plugin(modes, options))


def start(module: ModuleType, name: str, modes: events.RunModes, options: dict[str, Any]) -> object:
    plugin = _plugin(modes, options)
    with calling(plugin):
        callback = instantiate(module, "CallbackModule", CallbackBase, name)
        callback.set_options()
    return Relay(callback, plugin, modes)


def _plugin(modes: events.RunModes, options: dict[str, Any]) -> Plugin:
    flags = {"verbosity": modes.verbosity, "check": modes.check_mode, "diff": modes.diff_mode}
    return Plugin("callback", flags=flags, configured=split_configured(options)[1])


class Relay:
    def __init__(self, callback: CallbackBase, plugin: Plugin, modes: events.RunModes) -> None:
        self._callback = callback
        self._plugin = plugin
        self._modes = modes
        self._tasks = Tasks()

    def on_playbook_start(self, event: events.PlaybookStart) -> None:
        self._send("v2_playbook_on_start", Playbook(event.path))

    def on_play_start(self, event: events.Play) -> None:
        self._tasks = Tasks()
        with calling(self._plugin):
            self._callback.set_play_context(PlayContext(event.check_mode, self._modes.diff_mode, self._modes.verbosity))
        self._send("v2_playbook_on_play_start", Play(event))

    def on_no_hosts_matched(self, event: events.Event) -> None:
        self._send("v2_playbook_on_no_hosts_matched")

    def on_no_hosts_remaining(self, event: events.Event) -> None:
        self._send("v2_playbook_on_no_hosts_remaining")

    def on_task_start(self, event: events.TaskStart) -> None:
        task = self._tasks.start(event)
        if event.task.handler:
            self._send("v2_playbook_on_handler_task_start", task)
        else:
            self._send("v2_playbook_on_task_start", task, is_conditional=False)

    def on_host_start(self, event: events.HostTask) -> None:
        if event.task.kind != "meta":
            self._send("v2_runner_on_start", Host(event.host), self._tasks.task(event.task))

    def on_retry(self, event: events.Retry) -> None:
        result = self._tasks.result(event.outcome)
        result.result.setdefault("retries", result.result.setdefault("attempts", 1) + event.retries_left)
        self._send("v2_runner_retry", result)

    def on_async_poll(self, event: events.JobPoll) -> None:
        result = self._tasks.result(event.outcome)
        result.result.setdefault("ansible_job_id", event.job)
        if event.outcome.status in ("failed", "unreachable"):
            self._send("v2_runner_on_async_failed", result)
        else:
            self._send("v2_runner_on_async_ok" if event.finished else "v2_runner_on_async_poll", result)

    def on_diff(self, event: events.Difference) -> None:
        self._send("v2_on_file_diff", self._tasks.difference(event))

    def on_item_result(self, event: events.Outcome) -> None:
        ending = {"changed": "ok", "unreachable": "failed"}.get(event.status, event.status)
        self._send(f"v2_runner_item_on_{ending}", self._tasks.result(event, is_item=True))

    def on_host_result(self, event: events.Outcome) -> None:
        result = self._tasks.result(event)
        if event.status == "failed":
            self._send("v2_runner_on_failed", result, ignore_errors=event.ignored)
        elif event.status in ("skipped", "unreachable"):
            self._send(f"v2_runner_on_{event.status}", result)
        elif event.task.kind != "meta":
            self._send("v2_runner_on_ok", result)

    def on_included(self, event: events.Inclusion) -> None:
        hosts = [Host(name) for name in event.hosts]
        self._send(
            "v2_playbook_on_include", IncludedFile(event.source, self._tasks.task(event.task), hosts, event.label)
        )

    def on_notified(self, event: events.Notification) -> None:
        self._send("v2_playbook_on_notify", Handler(name=event.handler, _role=None), Host(event.host))

    def on_stats(self, event: events.Stats) -> None:
        self._send("v2_playbook_on_stats", AggregateStats(event))

    def _send(self, method: str, *arguments: object, **keywords: object) -> None:
        callback = self._callback
        if callback.disabled:
            return
        first = arguments[0] if arguments else None
        callback._current_task_result = first if isinstance(first, CallbackTaskResult) else None
        with calling(self._plugin):
            getattr(callback, method)(*arguments, **keywords)
            callback.v2_on_any(*arguments, **keywords)
