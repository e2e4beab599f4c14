from ansible.errors import AnsibleActionFail, AnsibleActionSkip
from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    """Sends a script and its input, runs it, and keeps what it prints."""

    TRANSFERS_FILES = True
    _VALID_ARGS = frozenset({"script", "dest", "copies"})

    def run(self, tmp=None, task_vars=None):
        result = super().run(tmp, task_vars)
        _, arguments = self.validate_argument_spec(
            {"script": {"required": True}, "dest": {"type": "path"}, "copies": {"type": "int", "default": 1}}
        )
        if arguments["copies"] == 0:
            raise AnsibleActionSkip("nothing to deliver")
        if arguments["copies"] < 0:
            raise AnsibleActionFail("too few copies", result={"least": 0})

        shell = self._connection._shell
        folder = shell.tmpdir
        script = self._transfer_file(self._find_needle("files", arguments["script"]), shell.join_path(folder, "run"))
        note = self._transfer_data(shell.join_path(folder, "note"), task_vars["note"])
        self._fixup_perms2([folder, script])
        ran = self._low_level_execute_command(f"{script} {note}", in_data=b"by post")

        sent = self._transfer_data(shell.join_path(folder, "parcel"), ran["stdout"] * arguments["copies"])
        existed = self._execute_remote_stat(arguments["dest"], task_vars, follow=False)["exists"]
        copied = self._execute_module("ansible.legacy.copy", {"src": sent, "dest": arguments["dest"]}, task_vars=task_vars)
        self._remove_tmp_path(folder)
        return result | {
            "changed": copied["changed"],
            "existed": existed,
            "status": ran["rc"],
            "is_tidy": not self._remote_file_exists(folder),
        }
