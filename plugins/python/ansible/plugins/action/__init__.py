"""The base of every action plugin."""

import json
import posixpath
from collections.abc import Iterable, Mapping
from typing import Any

import drover
from ansible.errors import AnsibleActionFail, AnsibleActionSkip, AnsibleError, AnsibleFileNotFound
from ansible.module_utils.common.arg_spec import ArgumentSpecValidator
from ansible.module_utils.common.text.converters import to_bytes, to_text
from ansible.parsing.dataloader import DataLoader
from ansible.playbook.play_context import PlayContext
from ansible.playbook.task import Task
from ansible.plugins import AnsiblePlugin
from ansible.template import Templar
from ansible.utils.display import Display
from drover_ansible.connection import Connection
from drover_ansible.running import Partial, unsupported

type Result = dict[str, Any]

_COPY = ("copy", "ansible.legacy.copy", "ansible.builtin.copy")


class ActionBase(AnsiblePlugin, Partial):
    plugin_type = "action"
    BYPASS_HOST_LOOP = False
    TRANSFERS_FILES = False
    _VALID_ARGS: frozenset[str] = frozenset()
    _supports_check_mode = True
    _supports_async = False
    _display = Display()

    def __init__(
        self,
        task: Task,
        connection: Connection,
        play_context: PlayContext,
        loader: DataLoader,
        templar: Templar,
        shared_loader_obj: Any = None,
    ) -> None:
        self._task = task
        self._connection = connection
        self._play_context = play_context
        self._loader = loader
        self._templar = templar
        self._shared_loader_obj = shared_loader_obj

    def run(self, tmp: object = None, task_vars: Mapping[str, Any] | None = None) -> Result:
        if self._task.check_mode and not self._supports_check_mode:
            raise AnsibleActionSkip(f"This action ({self._task.action}) does not support check mode.")
        if self._VALID_ARGS and (invalid := [name for name in self._task.args if name not in self._VALID_ARGS]):
            raise AnsibleActionFail(f"Invalid options for {self._task.action}: {','.join(invalid)}")
        if self.TRANSFERS_FILES and self._connection._shell.tmpdir is None:
            self._make_tmp_path()
        return {}

    def cleanup(self, force: bool = False) -> None:
        self._remove_tmp_path(self._connection._shell.tmpdir)

    def validate_argument_spec(self, argument_spec: Any = None, *rules: Any, **named_rules: Any) -> tuple[Any, Result]:
        outcome = ArgumentSpecValidator(argument_spec or {}, *rules, **named_rules).validate(dict(self._task.args))
        if outcome.error_messages:
            message = outcome.error_messages[0]
            if type(outcome.errors[0]).__name__ == "UnsupportedError":
                message = f"Unsupported parameters for ({self._load_name}) module: {message}"
            raise AnsibleActionFail(message)
        return outcome, self._task.args | outcome.validated_parameters

    def _execute_module(
        self,
        module_name: str | None = None,
        module_args: Mapping[str, Any] | None = None,
        tmp: object = None,
        task_vars: Mapping[str, Any] | None = None,
        persist_files: bool = False,
        delete_remote_tmp: object = None,
        wrap_async: bool = False,
        ignore_unknown_opts: bool = False,
    ) -> Result:
        if wrap_async:
            raise unsupported("`wrap_async` in a Python action")
        name = module_name or self._task.action
        arguments = dict(self._task.args if module_args is None else module_args)
        if name in _COPY:
            arguments = self._copying_on_target(arguments)
        return self._connection.run_module(name, arguments, check_mode=self._task.check_mode)

    def _copying_on_target(self, arguments: Result) -> Result:
        """To Ansible's module, unlike its action, `src` is a file that has been sent already."""
        name = arguments.pop("_original_basename", None)
        dest = arguments.get("dest")
        if (
            name
            and dest
            and (dest.endswith("/") or self._execute_remote_stat(dest, {}, True, checksum=False).get("isdir"))
        ):
            arguments["dest"] = posixpath.join(dest, name)
        return arguments | {"remote_src": True} if arguments.get("src") else arguments

    def _low_level_execute_command(
        self,
        cmd: str,
        sudoable: bool = True,
        in_data: str | bytes | None = None,
        executable: str | None = None,
        encoding_errors: str = "surrogate_then_replace",
        chdir: str | None = None,
    ) -> Result:
        if not sudoable:
            raise unsupported("`sudoable=False`: an action's commands run as the task's user")
        return self._connection.run_command(cmd, None if in_data is None else to_text(in_data), executable, chdir)

    def _make_tmp_path(self, remote_user: str | None = None) -> str:
        path = self._connection._shell.tmpdir = self._connection.make_temporary()
        return path

    def _remove_tmp_path(self, tmp_path: str | None, force: bool = False) -> None:
        shell = self._connection._shell
        if path := tmp_path or shell.tmpdir:
            self._connection.remove_temporary(path)
        if path == shell.tmpdir:
            shell.tmpdir = None

    def _transfer_file(self, local_path: str, remote_path: str) -> str:
        self._connection.put_file(to_text(local_path), to_text(remote_path))
        return remote_path

    def _transfer_data(self, remote_path: str, data: str | bytes | dict[str, Any]) -> str:
        self._connection.put_data(to_bytes(json.dumps(data) if isinstance(data, dict) else data), remote_path)
        return remote_path

    def _fixup_perms2[T: Iterable[str]](self, remote_paths: T, remote_user: object = None, execute: bool = True) -> T:
        """The files belong to the user that runs the modules already."""
        for path in remote_paths if execute else ():
            if path != self._connection._shell.tmpdir:
                self._connection.make_executable(path)
        return remote_paths

    def _execute_remote_stat(
        self, path: str, all_vars: object, follow: bool, tmp: object = None, checksum: bool = True
    ) -> Result:
        arguments = {
            "path": path,
            "follow": follow,
            "get_checksum": checksum,
            "get_mime": False,
            "get_attributes": False,
        }
        result = drover.target.run_module("ansible.builtin.stat", arguments)
        if result.get("failed"):
            raise AnsibleError(f"Failed to get information on remote file ({path}): {result.get('msg')}")
        status: Result = result["stat"]
        # Ansible's actions tell a missing file by this checksum.
        return {"checksum": "" if status["exists"] else "1"} | status

    def _remote_file_exists(self, path: str) -> bool:
        return bool(self._execute_remote_stat(path, {}, follow=True, checksum=False)["exists"])

    def _remote_expand_user(self, path: str, sudoable: bool = True, pathsep: str | None = None) -> str:
        if not path.startswith("~"):
            return path
        if not sudoable:
            raise unsupported("`sudoable=False`: `~` is the home of the task's user")
        home, slash, rest = path.partition("/")
        # `stat` gives the path as it expanded it, and works in check mode too.
        return str(self._execute_remote_stat(home, {}, follow=False, checksum=False).get("path", home)) + slash + rest

    def _find_needle(self, dirname: str, needle: str) -> str:
        try:
            return drover.project.find_file(dirname, needle)
        except FileNotFoundError as error:
            tried = str(error.strerror).partition("(tried ")[2].removesuffix(")")
            raise AnsibleFileNotFound(file_name=needle, paths=tried.split(", ") if tried else None) from None
