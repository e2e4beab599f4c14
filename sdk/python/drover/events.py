"""What callbacks are told.

A callback subscribes to an event by having its method, which takes the event as its one argument. Each event's
docstring names the methods that get it.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal


@dataclass(frozen=True, kw_only=True, slots=True)
class RunModes:
    """The flags of a run."""

    verbosity: int
    check_mode: bool
    diff_mode: bool
    live: bool
    """`--live`: the user wants to see `Output`."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Location:
    path: str
    line: int
    """From 1, or 0 where it is not known."""
    column: int


@dataclass(frozen=True, kw_only=True, slots=True)
class Task:
    id: int
    """Unique in the run, and the same for every host."""
    name: str
    """As a banner shows it."""
    action: str
    """The full name, such as `ansible.builtin.copy`."""
    written_action: str
    kind: Literal["action", "inclusion", "meta"]
    handler: bool
    role: str | None
    loop_lookup: str | None
    """The `X` of `with_X`."""
    check_mode: bool
    location: Location


@dataclass(frozen=True, kw_only=True, slots=True)
class Delegate:
    name: str
    address: str | None
    """`ansible_host`, where the connection uses it and it differs from the name."""


@dataclass(frozen=True, kw_only=True, slots=True)
class HostStats:
    host: str
    ok: int
    changed: int
    unreachable: int
    failed: int
    skipped: int
    rescued: int
    ignored: int


@dataclass(frozen=True, kw_only=True, slots=True)
class Event:
    """`on_no_hosts_matched` and `on_no_hosts_remaining`, and the base of every other event."""

    time: datetime
    """When it happened, in UTC. Events wait in a queue, so that may be long before a callback has it."""


@dataclass(frozen=True, kw_only=True, slots=True)
class PlaybookStart(Event):
    """`on_playbook_start`."""

    path: str


@dataclass(frozen=True, kw_only=True, slots=True)
class Play(Event):
    """`on_play_start`. With `serial`, each batch starts the same play again."""

    id: int
    name: str
    patterns: list[str]
    strategy: str
    check_mode: bool
    hosts: list[str]
    """The hosts of this batch."""
    location: Location


@dataclass(frozen=True, kw_only=True, slots=True)
class TaskStart(Event):
    """`on_task_start`: a task, handler, include or meta task."""

    task: Task
    arguments: dict[str, Any]
    """Templates are not evaluated. Under `no_log` it is empty."""
    tags: list[str]


@dataclass(frozen=True, kw_only=True, slots=True)
class HostTask(Event):
    """`on_host_start`."""

    host: str
    task: Task


@dataclass(frozen=True, kw_only=True, slots=True)
class Output(Event):
    """`on_output`: whole lines that a running program wrote. Only its last may lack a line end."""

    host: str
    task: Task
    pipe: Literal["stdout", "stderr"]
    text: str


@dataclass(frozen=True, kw_only=True, slots=True)
class Diagnostic(Event):
    """`on_warning` and `on_error`."""

    message: str
    location: Location | None
    report: str
    """The message with its origin, the quoted line and a hint: ready to print."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Outcome(Event):
    """`on_host_result` and `on_item_result`: how a task, or one item of its loop, went on one host."""

    host: str
    task: Task
    status: Literal["ok", "changed", "skipped", "failed", "unreachable"]
    delegate: Delegate | None
    label: Any
    """For an item: `loop_control.label`, or else the item."""
    result: dict[str, Any]
    """Without `failed`, `skipped` and `exception`. Under `no_log` it is censored."""
    looped: bool
    """It sums up a loop whose items were each reported."""
    verbose: bool
    """The action asks that its result be shown at any verbosity, as `debug` does."""
    ignored: bool
    """`ignore_errors` or `ignore_unreachable` applies."""
    error: Diagnostic | None


@dataclass(frozen=True, kw_only=True, slots=True)
class Retry(Event):
    """`on_retry`."""

    outcome: Outcome
    retries_left: int


@dataclass(frozen=True, kw_only=True, slots=True)
class JobPoll(Event):
    """`on_async_poll`: one look at the job of a task with `async`."""

    outcome: Outcome
    job: str
    finished: bool


@dataclass(frozen=True, kw_only=True, slots=True)
class Difference(Event):
    """`on_diff`, before the result that it belongs to."""

    host: str
    task: Task
    diff: Any
    """A dict with `before` and `after`, or a list of those."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Inclusion(Event):
    """`on_included`."""

    task: Task
    source: str
    """A file's path, or a role's name."""
    hosts: list[str]
    label: Any


@dataclass(frozen=True, kw_only=True, slots=True)
class Notification(Event):
    """`on_notified`."""

    host: str
    handler: str


@dataclass(frozen=True, kw_only=True, slots=True)
class Denial(Event):
    """`on_denial`: a plugin tried something that it was not granted."""

    host: str | None
    task: Task | None
    plugin: str
    action: str
    """A capability's key, such as `read` or `net`, or `look` for asking what a file is."""
    subject: str


@dataclass(frozen=True, kw_only=True, slots=True)
class Log(Event):
    """`on_log`: what a plugin wrote to its log, at a level that the verbosity asks for."""

    message: str


@dataclass(frozen=True, kw_only=True, slots=True)
class Stats(Event):
    """`on_stats`: the end of a playbook."""

    hosts: list[HostStats]
    custom: dict[str, Any]
    """What `set_stats` gathered for the whole run."""
    custom_by_host: dict[str, dict[str, Any]]


@dataclass(frozen=True, kw_only=True, slots=True)
class RunEnd(Event):
    """`on_run_end`: the last event."""

    exit_code: int


@dataclass(frozen=True, kw_only=True, slots=True)
class Extension(Event):
    """`on_other`: an event that is newer than this SDK. Pass over a name that you don't know."""

    name: str
    details: Any
