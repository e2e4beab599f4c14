"""The conformance suite's plugins, on the Python SDK. The manifest says what each does."""

import contextlib
import logging
from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import Any

import drover
from drover import display, events, fs

KINDS: dict[type, str] = {
    type(None): "null",
    bool: "bool",
    int: "int",
    float: "float",
    str: "str",
    bytes: "bytes",
    date: "time",
    list: "list",
    dict: "map",
}


@drover.filter
def echo(value: object) -> object:
    return value


@drover.filter
def kind_of(value: object) -> str:
    return next(name for kind, name in KINDS.items() if isinstance(value, kind))


@drover.filter
def literals(_ignored: object) -> dict[str, object]:
    return {
        "nothing": None,
        "flag": True,
        "integer": -3,
        "float": 1.5,
        "text": "é",
        "list": [1, "a"],
        "map": {"key": "value"},
    }


@drover.filter
def bound(first: object, second: object, third: object = "three") -> list[object]:
    return [first, second, third]


@drover.filter
def keys_of(mapping: Mapping[object, object]) -> list[object]:
    return list(mapping)


@drover.filter
def loud_entry(mapping: Mapping[str, str], key: str) -> str:
    return mapping[key].upper()


@drover.filter
def refuse(message: str, hint: str) -> None:
    raise drover.Error(message, hint=hint)


@drover.filter
def crash(_ignored: object) -> None:
    raise RuntimeError("on purpose")


@drover.filter
def say(text: str) -> str:
    print(text)
    logging.warning("careful")
    return text


@drover.test
def even_length(items: list[object]) -> bool:
    return len(items) % 2 == 0


@drover.lookup
def mirror(terms: list[object], **options: object) -> list[object]:
    return [*terms, options]


def try_read(path: str) -> str:
    try:
        return fs.read_text(path)
    except FileNotFoundError:
        return "missing"
    except OSError:
        return "other"


def run(program: str) -> list[object]:
    output = drover.process.run([program, "a b", "c"])
    return [output.status, output.stdout.decode()]


def post(url: str) -> list[object]:
    response = drover.http.send("POST", url, headers={"x-probe": "yes"}, body="ping")
    return [response.status, response.body.decode(), response.header("X-Reply")]


ACTIONS: dict[str, Callable[[str], object]] = {
    "read": fs.read_text,
    "try_read": try_read,
    "list": lambda path: [entry.name for entry in fs.list_directory(path)],
    "env": drover.env.get,
    "variable": drover.vars.get,
    "render": lambda name: drover.project.render_file(drover.project.find_file("templates", name)),
    "run": run,
    "post": post,
    "native_read": lambda path: Path(path).read_text(),
    "native_write": lambda path: Path(path).write_text("x"),
}


@drover.lookup
def reach(terms: list[str]) -> list[object]:
    action, subject = terms
    return [ACTIONS[action](subject)]


@drover.module
def put(call: drover.Call, *, path: str, content: str) -> dict[str, object]:
    before = fs.read_text(path) if fs.exists(path) else None
    if before != content and not call.check_mode:
        fs.replace(path, content)
    result: dict[str, object] = {"changed": before != content, "diff": {"before": before or "", "after": content}}
    if fs.exists(path):
        result["mode"] = fs.stat(path).mode
    return result


@drover.module
def report(call: drover.Call, **arguments: object) -> dict[str, object]:
    user = drover.system.find_user(0)
    return {"arguments": arguments, "diff_mode": call.diff_mode, "user": user and user.name}


@drover.module
def give_up(_call: drover.Call) -> dict[str, object]:
    raise drover.Error("it gave up", result={"rc": 3})


@drover.module
def trespass(_call: drover.Call, *, path: str) -> dict[str, object]:
    with contextlib.suppress(BaseException):
        fs.write(path, "x")
    return {"changed": True}


@drover.controller
def relay(_call: drover.Call, *, path: str, content: str) -> dict[str, Any]:
    return drover.target.run_module("put", {"path": path, "content": content.upper()})


@drover.callback("narrate")
class Narrator:
    def __init__(self, _modes: events.RunModes, *, prefix: str) -> None:
        self.prefix = prefix
        self.results = 0

    def say(self, text: str) -> None:
        display.line(f"{self.prefix} {text}")

    def on_play_start(self, play: events.Play) -> None:
        self.say(f"play {play.name} on {','.join(play.hosts)}")

    def on_task_start(self, start: events.TaskStart) -> None:
        self.say(f"task {start.task.name} with {len(start.arguments)} arguments")

    def on_output(self, output: events.Output) -> None:
        self.say("output " + output.text.removesuffix("\n"))

    def on_item_result(self, outcome: events.Outcome) -> None:
        if isinstance(outcome.label, str):
            self.say(f"item {outcome.label}")

    def on_host_result(self, outcome: events.Outcome) -> None:
        self.results += 1
        message = outcome.result.get("msg", "-")
        self.say(f"{outcome.status} {outcome.host} {outcome.task.action} {message}")
        if message == "trip":
            raise drover.Error("it tripped")

    def on_denial(self, denial: events.Denial) -> None:
        self.say(f"denied {denial.plugin} {denial.action}")

    def on_stats(self, stats: events.Stats) -> None:
        self.say(f"saw {self.results} results, ok={stats.hosts[0].ok}")
        if stats.time.year > 2020:
            self.say("time is sane")

    def on_run_end(self, end: events.RunEnd) -> None:
        self.say(f"exit {end.exit_code}")
