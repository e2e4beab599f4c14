"""Running programs."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ansible.module_utils._module.path_info import expanded
from ansible.module_utils._module.results import Results
from ansible.module_utils.common.process import get_bin_path
from ansible.module_utils.common.text.converters import to_bytes, to_text

# The `rc` that Ansible reports where no program gave one.
_NO_STATUS = 257
_PROMPTED = "A prompt was encountered while running a command, but no input data was specified"


def _words(args: str | bytes | list[Any], expand: bool) -> list[str]:
    words = args if isinstance(args, list) else shlex.split(to_text(args))
    return [expanded(word, expand) for word in words if word is not None]


def _script(args: str | bytes | list[Any]) -> str:
    return shlex.join(map(to_text, args)) if isinstance(args, list) else os.fsdecode(args)


class Commands(Results):
    run_command_environ_update: dict[str, str]
    _shell: str | None

    def get_bin_path(self, arg: str, required: bool = False, opt_dirs: Iterable[str] | None = None) -> str | None:
        try:
            return get_bin_path(arg, opt_dirs)
        except ValueError as error:
            if required:
                self.fail_json(msg=str(error))
            return None

    def run_command(
        self,
        args: str | bytes | list[Any],
        check_rc: bool = False,
        close_fds: bool = True,
        executable: str | None = None,
        data: str | bytes | None = None,
        binary_data: bool = False,
        path_prefix: str | None = None,
        cwd: str | None = None,
        use_unsafe_shell: bool = False,
        prompt_regex: str | bytes | None = None,
        environ_update: Mapping[str, str] | None = None,
        umask: int | None = None,
        encoding: str | None = "utf-8",
        errors: str = "surrogate_or_strict",
        expand_user_and_vars: bool = True,
        pass_fds: Sequence[int] | None = None,
        before_communicate_callback: Callable[[subprocess.Popen[bytes]], object] | None = None,
        ignore_invalid_cwd: bool = True,
        handle_exceptions: bool = True,
    ) -> tuple[int, Any, Any]:
        """Return the status, output and error output of a program. Without an `encoding`, the last two are bytes.

        `prompt_regex` is matched once the program has ended. One that prompts meets the end of its input.
        """
        if not isinstance(args, (str, bytes, list)):
            self.fail_json(msg="Argument 'args' to run_command must be list or string", rc=_NO_STATUS, cmd=args)
        shown: str | list[str]
        if use_unsafe_shell:
            shown = _script(args)
            argv, executable = [executable or self._shell or "/bin/sh", "-c", shown], None
        else:
            shown = argv = _words(args, expand_user_and_vars)
        prompt = self.__compile_prompt(prompt_regex)
        feed = to_bytes(data) + (b"" if binary_data else b"\n") if data else None
        settings: dict[str, Any] = {
            "executable": executable,
            "env": self.__environment(environ_update, path_prefix),
            "cwd": self.__working_folder(cwd, ignore_invalid_cwd),
            "umask": umask or None,
            "pass_fds": pass_fds or None,
            "close_fds": close_fds,
            "stdin": subprocess.PIPE if feed else subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        try:
            process = subprocess.Popen(argv, **{key: value for key, value in settings.items() if value is not None})
            if before_communicate_callback:
                before_communicate_callback(process)
            stdout, stderr = process.communicate(feed)
        except Exception as error:
            if not handle_exceptions:
                raise
            status = error.errno if isinstance(error, OSError) else _NO_STATUS
            self.fail_json(msg="Error executing command.", rc=status, stdout="", stderr="", cmd=shown, exception=error)

        status = process.returncode
        if prompt and not feed and prompt.search(stdout):
            status, stderr = _NO_STATUS, _PROMPTED.encode()
        elif status != 0 and check_rc:
            self.fail_json(msg=to_text(stderr).rstrip(), rc=status, stdout=stdout, stderr=stderr, cmd=shown)
        if encoding is None:
            return status, stdout, stderr
        return status, to_text(stdout, encoding, errors), to_text(stderr, encoding, errors)

    def __compile_prompt(self, pattern: str | bytes | None) -> re.Pattern[bytes] | None:
        try:
            return re.compile(to_bytes(pattern), re.MULTILINE) if pattern else None
        except re.error:
            self.fail_json(msg="invalid prompt regular expression given to run_command")

    def __environment(self, update: Mapping[str, str] | None, path_prefix: str | None) -> Mapping[str, str] | None:
        changes = {**(self.run_command_environ_update or {}), **(update or {})}
        if path_prefix:
            path = changes["PATH"] if "PATH" in changes else os.environ.get("PATH")
            changes["PATH"] = f"{path_prefix}:{path}" if path else path_prefix
        return os.environ | changes if changes else None

    def __working_folder(self, cwd: str | None, ignore_invalid: bool) -> str | None:
        if not cwd:
            return None
        folder = os.path.abspath(os.path.expanduser(os.fsdecode(cwd)))
        if os.path.isdir(folder):
            return folder
        if not ignore_invalid:
            self.fail_json(msg=f"Provided cwd is not a valid directory: {os.fsencode(folder)!r}")
        return None
