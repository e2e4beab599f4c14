"""Turns the host's events into the SDK's, and hands each to a callback's method."""

from dataclasses import is_dataclass
from datetime import UTC, datetime, timedelta
from enum import Enum
from typing import Any

from drover_wit.imports import events as wire

from drover import _cbor, _host, events
from drover._errors import Error

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TOPICS = {f"on_{_host.word(topic)}": topic for topic in wire.Topic}
# The bindings have a class for each case of `event`: `Event_HostResult` for `on_host_result`.
_METHODS = {getattr(wire, "Event_" + topic.name.title().replace("_", "")): name for name, topic in _TOPICS.items()}


def topics(callback: object) -> list[wire.Topic]:
    if not isinstance(callback, type):
        raise Error("@drover.callback goes on a class")
    return subscriptions(callback)


def subscriptions(callback: object) -> list[wire.Topic]:
    names = [name for name in dir(callback) if name.startswith("on_") and callable(getattr(callback, name))]
    for name in names:
        if name not in _TOPICS:
            raise Error(
                f"{getattr(callback, '__name__', 'its')}.{name} is for no event: choose from {', '.join(_TOPICS)}"
            )
    return [_TOPICS[name] for name in names]


def deliver(callback: object, timed: wire.TimedEvent) -> None:
    time = _EPOCH + timedelta(seconds=timed.time.seconds, microseconds=timed.time.nanoseconds // 1000)
    getattr(callback, _METHODS[type(timed.event)])(_event(timed.event, time))


def _event(event: wire.Event, time: datetime) -> Any:
    match event:
        case wire.Event_NoHostsMatched() | wire.Event_NoHostsRemaining():
            return events.Event(time=time)
        case wire.Event_PlaybookStart(path):
            return events.PlaybookStart(time=time, path=path)
        case wire.Event_Log(message):
            return events.Log(time=time, message=message)
        case wire.Event_RunEnd(exit_code):
            return events.RunEnd(time=time, exit_code=exit_code)
        case _:
            return convert(event.value, time)


def convert(value: object, time: datetime | None = None) -> Any:
    """Each of the contract's records has a class of the same name and fields in `events`."""
    if isinstance(value, bytes):
        return _cbor.decode(value)
    if isinstance(value, list):
        return [convert(item, time) for item in value]
    if isinstance(value, Enum):
        return _host.word(value)
    if not is_dataclass(value):
        return value
    public = getattr(events, type(value).__name__)
    fields = {name: convert(field, time) for name, field in vars(value).items()}
    return public(time=time, **fields) if issubclass(public, events.Event) else public(**fields)
