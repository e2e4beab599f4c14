"""An action's connection to its target. All that it does there, it does by running a bundled module."""

import posixpath
import shlex
from typing import Any

import drover
from ansible.errors import AnsibleError
from ansible.playbook.play_context import PlayContext
from drover_ansible.running import Partial, unsupported
from drover_ansible.values import to_engine


class Shell(Partial):
    SHELL_FAMILY = "sh"
    _IS_WINDOWS = False
    tmpdir: str | None = None
    join_path = staticmethod(posixpath.join)
    quote = staticmethod(shlex.quote)

    def path_has_trailing_slash(self, path: str) -> bool:
        return path.endswith("/")


class Connection(Partial):
    _withheld = frozenset({"become", "get_option"})
    has_native_async = False
    socket_path = None

    def __init__(self, call: drover.Call, play_context: PlayContext) -> None:
        self._call = call
        self._play_context = play_context
        self._shell = Shell()
        self._temporary: set[str] = set()

    @property
    def transport(self) -> str:
        return (
            "local"
            if drover.target.is_local()
            else str(drover.vars.get("ansible_connection", "ssh")).rpartition(".")[2]
        )

    def reset(self) -> None:
        drover.target.reconnect()

    def put_file(self, in_path: str, out_path: str) -> None:
        self._require("send a file", "copy", src=posixpath.abspath(in_path), dest=out_path, mode="0600", decrypt=False)

    def fetch_file(self, in_path: str, out_path: str) -> None:
        drover.target.receive(in_path, out_path)

    def run_module(self, name: str, arguments: dict[str, Any], *, check_mode: bool) -> dict[str, Any]:
        if bool(check_mode) != self._call.check_mode:
            raise unsupported("an action that changes its task's `check_mode`")
        return drover.target.run_module(name, to_engine(arguments))

    def put_data(self, data: bytes, path: str) -> None:
        self._require("send a file", "copy", content=data, dest=path, mode="0600")

    def make_executable(self, path: str) -> None:
        self._require("set a file's mode", "file", path=path, mode="u+x")

    def run_command(self, command: str, stdin: str | None, executable: str | None, chdir: str | None) -> dict[str, Any]:
        """A status other than zero is the plugin's to judge."""
        given = {"cmd": command, "stdin": stdin, "executable": executable, "chdir": chdir}
        arguments = {name: value for name, value in given.items() if value is not None}
        result = self._attempt("run a command", "shell", **arguments, stdin_add_newline=False, strip_empty_ends=False)
        if result.get("rc") is None:
            raise AnsibleError(f"Failed to run a command: {result.get('msg')}")
        output = {pipe: result.get(pipe, "") for pipe in ("stdout", "stderr")}
        return {"rc": result["rc"]} | output | {f"{pipe}_lines": text.splitlines() for pipe, text in output.items()}

    def make_temporary(self) -> str:
        if self._call.check_mode:
            # Many actions ask for one before they know if they need it. An attempt to fill it is an error.
            return "/nonexistent/ansible-tmp/"
        path = self._require("make a temporary directory", "tempfile", state="directory", prefix="ansible-tmp-")["path"]
        self._temporary.add(f"{path}/")
        return f"{path}/"

    def remove_temporary(self, path: str) -> None:
        """Leaves alone any path that it didn't make."""
        path = posixpath.join(path, "")
        if path in self._temporary:
            self._temporary.remove(path)
            self._require("remove a temporary directory", "file", path=path, state="absent")

    def remove_temporaries(self) -> None:
        for path in list(self._temporary):
            self.remove_temporary(path)

    def _attempt(self, purpose: str, module: str, **arguments: Any) -> dict[str, Any]:
        if self._call.check_mode:
            raise drover.Error(
                f"in check mode, drover doesn't let an action {purpose} on the target",
                hint="give the task `check_mode: false`, or `when: not ansible_check_mode`",
            )
        return drover.target.run_module(f"ansible.builtin.{module}", arguments)

    def _require(self, purpose: str, module: str, **arguments: Any) -> dict[str, Any]:
        result = self._attempt(purpose, module, **arguments)
        if result.get("failed"):
            raise AnsibleError(f"Failed to {purpose}: {result.get('msg')}")
        return result
