"""The options that file modules share: owner, group, mode and chattr's flags."""

from __future__ import annotations

import grp
import os
import pwd
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Literal

from ansible.module_utils._module.labels import Diff, Labels, record
from ansible.module_utils._module.modes import apply_symbolic
from ansible.module_utils._module.path_info import expanded
from ansible.module_utils.common.file import format_attributes

_LABEL_PARTS = ("seuser", "serole", "setype", "selevel")


class Attributes(Labels):
    """Each `set_…_if_different` returns true if it made a change, or would have in check mode, and else `changed`."""

    _symbolic_mode_to_octal = staticmethod(apply_symbolic)

    def load_file_common_arguments(self, params: Mapping[str, Any], path: str | None = None) -> dict[str, Any]:
        if path is None:
            path = params.get("path", params.get("dest"))
        if path is None:
            return {}
        path = expanded(path)
        if params.get("follow") and os.path.islink(path):
            path = os.path.realpath(path)
        context = [params.get(part) for part in _LABEL_PARTS[: len(self.selinux_initial_context())]]
        if "_default" in context:
            defaults = self.selinux_default_context(path)
            context = [default if part == "_default" else part for part, default in zip(context, defaults)]
        given = {name: params.get(name) for name in ("mode", "owner", "group", *_LABEL_PARTS)}
        return {"path": path, **given, "secontext": context, "attributes": params.get("attributes")}

    def set_fs_attributes_if_different(
        self, file_args: Mapping[str, Any], changed: bool, diff: Diff = None, expand: bool = True
    ) -> bool:
        path = file_args["path"]
        changed = self.set_context_if_different(path, file_args["secontext"], changed, diff)
        changed = self.set_owner_if_different(path, file_args["owner"], changed, diff, expand)
        changed = self.set_group_if_different(path, file_args["group"], changed, diff, expand)
        changed = self.set_mode_if_different(path, file_args["mode"], changed, diff, expand)
        return self.set_attributes_if_different(path, file_args["attributes"], changed, diff, expand)

    set_directory_attributes_if_different = set_fs_attributes_if_different
    set_file_attributes_if_different = set_fs_attributes_if_different

    def user_and_group(self, path: str, expand: bool = True) -> tuple[int, int]:
        status = os.lstat(expanded(path, expand))
        return status.st_uid, status.st_gid

    def set_owner_if_different(
        self, path: str, owner: str | int | None, changed: bool, diff: Diff = None, expand: bool = True
    ) -> bool:
        return (owner is not None and self.__hand_over(expanded(path, expand), "owner", owner, diff)) or changed

    def set_group_if_different(
        self, path: str, group: str | int | None, changed: bool, diff: Diff = None, expand: bool = True
    ) -> bool:
        return (group is not None and self.__hand_over(expanded(path, expand), "group", group, diff)) or changed

    def __hand_over(self, path: str, key: Literal["owner", "group"], name: str | int, diff: Diff) -> bool:
        """Says whether that is a change."""
        if self.check_file_absent_if_check_mode(path):
            return True
        is_owner = key == "owner"
        failure, noun = ("chown failed", "user") if is_owner else ("chgrp failed", "group")
        look_up = pwd.getpwnam if is_owner else grp.getgrnam
        wanted = self.__number(name, look_up, path, f"{failure}: failed to look up {noun}")
        status = os.lstat(path)
        current = status.st_uid if is_owner else status.st_gid
        if current == wanted:
            return False
        record(diff, key, current, wanted)
        if not self.check_mode:
            try:
                os.lchown(path, *((wanted, -1) if is_owner else (-1, wanted)))
            except OSError as error:
                self.fail_json(path=path, msg=failure, exception=error)
        return True

    def __number(self, name: str | int, look_up: Callable[[str], Any], path: str, failure: str) -> int:
        with suppress(ValueError):
            return int(name)
        try:
            return int(look_up(str(name))[2])
        except KeyError:
            self.fail_json(path=path, msg=f"{failure} {name}")

    def set_mode_if_different(
        self, path: str, mode: str | int | None, changed: bool, diff: Diff = None, expand: bool = True
    ) -> bool:
        if mode is None:
            return changed
        path = expanded(path, expand)
        if self.check_file_absent_if_check_mode(path):
            return True
        status = os.lstat(path)
        current, wanted = stat.S_IMODE(status.st_mode), self.__parse_mode(path, status, mode)
        if current == wanted:
            return changed
        record(diff, "mode", f"0{current:03o}", f"0{wanted:03o}")
        if self.check_mode:
            return True
        if stat.S_ISLNK(status.st_mode):
            # A link has no mode of its own on Linux, and chmod would change its target.
            return changed
        os.chmod(path, stat.S_IMODE(wanted))
        return os.lstat(path).st_mode != status.st_mode or changed

    def __parse_mode(self, path: str, status: os.stat_result, mode: str | int) -> int:
        if isinstance(mode, int):
            return mode
        with suppress(ValueError):
            return int(str(mode), 8)
        try:
            return apply_symbolic(status, str(mode))
        except ValueError as error:
            self.fail_json(path=path, msg="mode must be in octal or symbolic form", details=str(error))

    def get_file_attributes(self, path: str, include_version: bool = True) -> dict[str, Any]:
        program = self.get_bin_path("lsattr")
        if not program:
            return {}
        command = [program, "-vd" if include_version else "-d", path]
        status, listing, _ = self.run_command(command, expand_user_and_vars=False)
        if status != 0:
            return {}
        columns = listing.split()
        version = {"version": columns.pop(0)} if include_version else {}
        flags = columns[0].replace("-", "")
        return {**version, "attr_flags": flags, "attributes": format_attributes(flags)}

    def set_attributes_if_different(
        self, path: str, attributes: str | None, changed: bool, diff: Diff = None, expand: bool = True
    ) -> bool:
        if attributes is None:
            return changed
        path = expanded(path, expand)
        if self.check_file_absent_if_check_mode(path):
            return True
        current = self.get_file_attributes(path, include_version=False).get("attr_flags", "")
        operator, flags = (attributes[0], attributes[1:]) if attributes[:1] in ("+", "-") else ("=", attributes)
        # Ansible compares the whole set of flags even for `+`, and always reports a change for `-`.
        if flags == current and operator != "-":
            return changed
        command = [self.get_bin_path("chattr", required=True), operator + flags, path]
        record(diff, "attributes", current, operator + flags)
        if not self.check_mode:
            status, output, complaint = self.run_command(command, expand_user_and_vars=False)
            if status != 0 or complaint:
                details = f"Error while setting attributes: {output}{complaint}"
                self.fail_json(path=path, msg="chattr failed", details=details)
        return True
