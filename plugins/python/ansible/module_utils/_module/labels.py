"""SELinux labels, as lists of user, role, type and level, in which `None` leaves a part as it is."""

from __future__ import annotations

import os
from typing import Any, Optional

from ansible.module_utils import _paths
from ansible.module_utils._module.commands import Commands
from ansible.module_utils._module.path_info import LABEL_ATTRIBUTE, selinux_label

Context = list[Optional[str]]
Diff = Optional[dict[str, Any]]


def record(diff: Diff, key: str, before: object, after: object) -> None:
    if diff is not None:
        diff.setdefault("before", {})[key] = before
        diff.setdefault("after", {})[key] = after


class Labels(Commands):
    _selinux_special_fs: list[str]

    def check_file_absent_if_check_mode(self, file_path: str) -> bool:
        return self.check_mode and not os.path.exists(file_path)

    def selinux_enabled(self) -> bool:
        return _paths.selinux_enabled()

    def selinux_mls_enabled(self) -> bool:
        """Assumed wherever SELinux is on. A level is never added to a label that has none."""
        return self.selinux_enabled()

    def selinux_initial_context(self) -> Context:
        return [None] * (4 if self.selinux_mls_enabled() else 3)

    def selinux_context(self, path: str) -> Context:
        if not self.selinux_enabled():
            return self.selinux_initial_context()
        try:
            return self.__parse_label(selinux_label(os.fsdecode(path)))
        except FileNotFoundError:
            self.fail_json(path=path, msg=f"path {path} does not exist")
        except OSError:
            self.fail_json(path=path, msg="failed to retrieve selinux context")

    def selinux_default_context(self, path: str, mode: int = 0) -> Context:
        """Ask `matchpathcon`, which takes the kind of file from the file itself and not from `mode`."""
        if not self.selinux_enabled():
            return self.selinux_initial_context()
        command = [self.get_bin_path("matchpathcon", required=True), "-n", os.path.abspath(path)]
        status, label, _ = self.run_command(command, expand_user_and_vars=False)
        return self.__parse_label(label.strip() if status == 0 and ":" in label else None)

    def __parse_label(self, label: str | None) -> Context:
        return [*label.split(":", 3)] if label else self.selinux_initial_context()

    def find_mount_point(self, path: Any) -> Any:
        folder = os.path.realpath(os.path.expanduser(os.path.expandvars(path)))
        while not os.path.ismount(folder):
            folder = os.path.dirname(folder)
        return folder

    def is_special_selinux_path(self, path: str) -> tuple[bool, Context | None]:
        """Say whether `path` is on a file system that has one label for all its files, and which."""
        try:
            with open("/proc/mounts", errors="surrogateescape") as table:
                mounts = [line.split()[1:3] for line in table]
        except OSError:
            return False, None
        mount_point = self.find_mount_point(os.fsdecode(path))
        for folder, kind in mounts:
            if folder == mount_point and any(special in kind for special in self._selinux_special_fs):
                return True, self.selinux_context(mount_point)
        return False, None

    def set_default_selinux_context(self, path: str, changed: bool) -> bool:
        return self.set_context_if_different(path, self.selinux_default_context(path), changed)

    def set_context_if_different(self, path: str, context: Context, changed: bool, diff: Diff = None) -> bool:
        if not any(context or ()) or not self.selinux_enabled():
            return changed
        if self.check_file_absent_if_check_mode(path):
            return True
        current = self.selinux_context(path)
        wanted = [new or old for old, new in zip(current, [*context, None])]
        if wanted == current or self.is_special_selinux_path(path)[0]:
            return changed
        record(diff, "secontext", current, wanted)
        if not self.check_mode:
            label = ":".join(part or "" for part in wanted)
            try:
                os.setxattr(path, LABEL_ATTRIBUTE, label.encode() + b"\0", follow_symlinks=False)
            except OSError as error:
                message = f"invalid selinux context: {error}"
                self.fail_json(path=path, msg=message, new_context=wanted, cur_context=current, input_was=context)
        return True
