"""Runs programs on the machine that the plugin runs on."""

from collections.abc import Buffer, Sequence
from dataclasses import dataclass

from drover_wit.imports import process as _process

from drover import _errors, _host


@dataclass(frozen=True, kw_only=True, slots=True)
class Output:
    status: int
    """The exit code, or minus the number of the signal that ended it."""
    stdout: bytes
    stderr: bytes


def run(
    command: Sequence[_host.Path],
    *,
    cwd: _host.Path | None = None,
    env: _host.Pairs = (),
    input: str | Buffer = b"",
    live: bool = False,
    check: bool = False,
) -> Output:
    """Runs a program with its arguments, and no shell, and waits for it. One that can't start is an `OSError`.

    `env` is laid over the plugin's. With `live`, callbacks get a module's output while it runs. With `check`, any
    status but 0 is an `Error`, whose result has `rc`, `stdout` and `stderr`.
    """
    if isinstance(command, str) or not command:
        raise ValueError("a command is a list of a program and its arguments")
    program, *arguments = map(_host.path, command)
    directory = None if cwd is None else _host.path(cwd)
    request = _process.Command(program, arguments, directory, _host.pairs(env), _host.data(input), bool(live))
    output = _host.adopt(Output, _host.call(program, _process.run, request))
    if check and output.status != 0:
        stdout, stderr = output.stdout.decode(errors="replace"), output.stderr.decode(errors="replace")
        message = f"{program} ended with status {output.status}: {stderr.strip()}".removesuffix(": ")
        raise _errors.Error(message, result={"rc": output.status, "stdout": stdout, "stderr": stderr})
    return output
