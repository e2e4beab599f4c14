"""`subprocess`. The host runs a program from start to end, so one starts only once its outcome is needed."""

import errno
import io
import os
import shlex
import shutil
import subprocess
import time
from collections.abc import Callable, Mapping
from typing import Any, Self

from drover_wit.imports import process

from drover_system import descriptors, environment, files, paths, state
from drover_system.environment import Environment, environ
from drover_system.errors import call, failure, from_host, to_host

_TIMED_OUT = 124
# These change nothing where no descriptor is inherited.
_HARMLESS = {"bufsize", "close_fds", "restore_signals", "pipesize", "start_new_session"}

_waiting: list["Popen"] = []


class _Output(descriptors.MemoryFile):
    def __init__(self, run: Callable[[], object]) -> None:
        self._run = run

    def read(self, size: int | None = -1, /) -> bytes:
        self._run()
        return super().read(size)


class _Input(descriptors.MemoryFile):
    def close(self) -> None:
        """What was written is still to be sent."""


def _whole(wanted: Mapping[Any, Any]) -> dict[Any, Any]:
    """Of the variables that the plugin has listed, those that it has left out count as removed."""
    kept = {os.fsdecode(name): value for name, value in wanted.items()}
    return {**dict.fromkeys(environment.listed), "PATH": os.defpath, **kept}


class Popen:
    returncode: int | None
    _text: dict[str, Any]

    def __class_getitem__(cls, _: object) -> type[Self]:
        return cls

    def __init__(
        self,
        args: Any,
        bufsize: int = -1,
        executable: Any = None,
        stdin: Any = None,
        stdout: Any = None,
        stderr: Any = None,
        *,
        shell: bool = False,
        cwd: Any = None,
        env: Mapping[Any, Any] | None = None,
        universal_newlines: bool | None = None,
        text: bool | None = None,
        encoding: str | None = None,
        errors: str | None = None,
        umask: int = -1,
        **others: Any,
    ) -> None:
        for name in (name for name, value in others.items() if value and name not in _HARMLESS):
            raise NotImplementedError(f"Popen's '{name}' is not supported in drover's sandbox")
        self.args, self.returncode, self.pid = args, None, os.getpid() + 1
        words = [args] if isinstance(args, (str, bytes, os.PathLike)) else list(args)
        words = ["/bin/sh", "-c", *words] if shell else words
        self._words = [to_host(word) for word in (executable or words[0], *words[1:])]
        env = environ if env is None else env
        changes = env.changes if isinstance(env, Environment) else _whole(env)
        # The host only adds to its environment, so a variable that was removed is left empty.
        self._environment = [(to_host(name), to_host(value or "")) for name, value in changes.items()]
        self._directory = paths.locate(cwd) if cwd else state.directory
        self._umask = state.umask if umask < 0 else umask
        if "/" not in self._words[0] or self._words[0].startswith("/"):
            call(process.find, self._words[0], dict(self._environment).get("PATH"), names=(executable or words[0],))
        self._text = (
            {"encoding": encoding, "errors": errors} if text or universal_newlines or encoding or errors else {}
        )
        self._source, self.stdin = self._connect(stdin, "w", _Input())
        self._sink, self.stdout = self._connect(1 if stdout is None else stdout, "r", _Output(self.wait))
        self._error_sink, self.stderr = self._connect(2 if stderr is None else stderr, "r", _Output(self.wait))
        _waiting.append(self)

    def _connect(self, wanted: Any, mode: str, pipe: descriptors.MemoryFile) -> tuple[Any, Any]:
        """The program's end, and the plugin's."""
        if wanted == subprocess.PIPE:
            return pipe, files.open(descriptors.keep(pipe), mode + ("" if self._text else "b"), **self._text)
        if wanted == subprocess.STDOUT:
            return self._sink, None
        if wanted is None or wanted == subprocess.DEVNULL:
            return descriptors.Void(), None
        # A copy stays open even if the plugin closes its own, as it does in a pipeline.
        return descriptors.get(descriptors.keep(descriptors.get(wanted))), None

    def _input(self) -> bytes:
        if self.stdin is None:
            return b"".join(iter(lambda: self._source.read(1 << 20), b""))
        self.stdin.close()
        return bytes(self._source.getvalue())

    def wait(self, timeout: float | None = None) -> int:
        if self.returncode is not None:
            return self.returncode
        while _waiting[0] is not self:
            _waiting[0].wait()
        _waiting.pop(0)
        words, state.has_acted, self.returncode = self._words, True, 127
        if self._umask is not None:
            words = ["/bin/sh", "-c", 'umask "$0" && exec "$@"', f"{self._umask:o}", *words]
        if timeout is not None:
            words = ["timeout", f"{max(timeout, 0.001):f}", *words]
        command = process.Command(words[0], words[1:], self._directory, self._environment, self._input(), False)
        start = time.monotonic()
        output = call(process.run, command, names=(self._directory or from_host(words[0]),))
        self.returncode = output.status
        for sink, data in ((self._sink, output.stdout), (self._error_sink, output.stderr)):
            if not getattr(sink, "closed", False):
                sink.write(data)
        for pipe in (sink for sink in (self._sink, self._error_sink) if isinstance(sink, _Output)):
            if pipe._run == self.wait and not pipe.closed:
                pipe.seek(0)
        if timeout is not None and output.status == _TIMED_OUT and time.monotonic() - start >= timeout:
            raise subprocess.TimeoutExpired(self.args, timeout, output.stdout, output.stderr)
        return output.status

    def poll(self) -> int:
        return self.wait()

    def communicate(self, input: Any = None, timeout: float | None = None) -> tuple[Any, Any]:
        if input and self.stdin:
            self.stdin.write(input)
        self.wait(timeout)
        return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()

    def kill(self) -> None:
        if self.returncode is None:
            raise NotImplementedError("a program can't run in the background in drover's sandbox")

    terminate = kill

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.wait()


def finish() -> None:
    """Runs the programs that nobody has waited for."""
    while _waiting:
        _waiting[0].wait()


def _catch_up() -> None:
    """The plugin may be about to look for what they have done."""
    while _waiting and (_waiting[0].stdin is None or _waiting[0].stdin.closed):
        _waiting[0].wait()


def _sleep(seconds: float, sleep: Callable[[float], None] = time.sleep) -> None:
    _catch_up()
    sleep(seconds)


def which(cmd: Any, mode: int = os.X_OK, path: Any = None) -> Any:
    """It needs the grant to run the program that it finds, and none to look along `PATH`."""
    if "/" in os.fsdecode(cmd):
        return cmd if os.access(cmd, mode) and not os.path.isdir(cmd) else None
    path = environ.changes.get("PATH") if path is None else path
    try:
        found = from_host(call(process.find, to_host(cmd), None if path is None else to_host(path)))
    except OSError:
        return None
    return os.fsencode(found) if isinstance(cmd, bytes) else found


def _system(command: Any) -> int:
    status = Popen(command, shell=True).wait()
    return status << 8 if status >= 0 else -status


class _Reading(io.StringIO):
    status = 0

    def close(self) -> int | None:  # type: ignore[override]
        super().close()
        return self.status << 8 or None


def _popen(command: str, mode: str = "r", buffering: int = -1) -> _Reading:
    if mode != "r":
        raise NotImplementedError("os.popen can only read in drover's sandbox")
    ended = subprocess.run(command, shell=True, stdout=subprocess.PIPE, text=True)
    output = _Reading(ended.stdout)
    output.status = ended.returncode
    return output


def _kill(pid: int, signal: int) -> None:
    script = shlex.join(["kill", f"-{int(signal)}", "--", str(pid)])
    ended = subprocess.run(script, shell=True, capture_output=True, env=environ | {"LC_ALL": "C"})
    if ended.returncode:
        raise failure(errno.EPERM if b"permitted" in ended.stderr else errno.ESRCH)


def install() -> None:
    vars(subprocess).update(Popen=Popen)
    vars(time).update(sleep=_sleep)
    state.catch_up = _catch_up
    vars(shutil).update(which=which)
    vars(os).update(system=_system, popen=_popen, kill=_kill)
    vars(os).update(WIFEXITED=lambda status: not status & 0x7F, WEXITSTATUS=lambda status: status >> 8 & 0xFF)
