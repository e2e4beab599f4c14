"""The methods of `AnsibleModule` that touch files and run programs. Expected values are ansible-core 2.22's."""

from __future__ import annotations

import errno
import os
import tempfile
import unittest
from operator import methodcaller
from pathlib import Path
from typing import Any
from unittest import mock

from running import call

MODES = [
    ("600", 0o600),
    (0o755, 0o755),
    ("u=rw", 0o640),
    ("+x", 0o4751),
    ("=rw", 0o644),
    ("a+X", 0o4640),
    ("u+x,g+X", 0o4750),
    ("u-w,o=u", 0o4444),
    ("u=,g+s", 0o2040),
    ("u+r-w+x", 0o4540),
    ("+t", 0o5640),
]

COMMANDS: list[tuple[Any, dict[str, Any], Any]] = [
    ('echo "a  b" c', {}, [0, "a  b c\n", ""]),
    (["echo", None, b"x"], {}, [0, "x\n", ""]),
    ("cat", {"data": "x"}, [0, "x\n", ""]),
    ("cat", {"data": "x", "binary_data": True}, [0, "x", ""]),
    (["echo", "$A;"], {"use_unsafe_shell": True}, [0, "$A;\n", ""]),
    ("echo $A; umask", {"use_unsafe_shell": True, "environ_update": {"A": "1"}, "umask": 0o77}, [0, "1\n0077\n", ""]),
    ("pwd", {"cwd": "/"}, [0, "/\n", ""]),
    ("false", {"check_rc": True}, {"failed": True, "msg": "", "rc": 1, "stdout": "", "stderr": "", "cmd": ["false"]}),
]


class Files(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.umask, os.umask(0o022))
        self.folder = Path(folder.name)

    def create(self, name: str, mode: int) -> str:
        (self.folder / name).write_text(name)
        (self.folder / name).chmod(mode)
        return str(self.folder / name)

    def listing(self) -> dict[str, tuple[str, int]]:
        return {path.name: (path.read_text(), path.stat().st_mode & 0o7777) for path in self.folder.iterdir()}

    def test_modes(self) -> None:
        for mode, expected in MODES:
            with self.subTest(mode=mode):
                changed = call(methodcaller("set_mode_if_different", self.create("f", 0o4640), mode, False))
                self.assertEqual((changed, self.listing()), (expected != 0o4640, {"f": ("f", expected)}))

    def test_check_mode_gives_a_diff_and_changes_nothing(self) -> None:
        diff: dict[str, Any] = {}
        self.assertIs(
            call(methodcaller("set_mode_if_different", self.create("f", 0o644), "600", False, diff), True), True
        )
        self.assertEqual(diff, {"before": {"mode": "0644"}, "after": {"mode": "0600"}})
        self.assertEqual(self.listing(), {"f": ("f", 0o644)})

    def test_a_failure_describes_its_path(self) -> None:
        result = call(methodcaller("set_mode_if_different", self.create("f", 0o644), "q+r", False))
        expected = ["mode must be in octal or symbolic form", "0644", "file", 1]
        self.assertEqual([result[key] for key in ("msg", "mode", "state", "size")], expected)

    def test_atomic_move_keeps_a_mode_or_applies_the_umask(self) -> None:
        call(methodcaller("atomic_move", self.create("a", 0o600), self.create("old", 0o751)))
        call(methodcaller("atomic_move", self.create("b", 0o600), str(self.folder / "new")))
        self.assertEqual(self.listing(), {"old": ("a", 0o751), "new": ("b", 0o644)})

    def test_atomic_move_between_file_systems(self) -> None:
        with mock.patch("os.rename", wraps=os.rename, side_effect=[OSError(errno.EXDEV, ""), mock.DEFAULT]):
            call(methodcaller("atomic_move", self.create("a", 0o600), self.create("old", 0o751)))
        self.assertEqual(self.listing(), {"old": ("a", 0o751)})

    def test_only_unsafe_writes_overwrites_a_busy_file(self) -> None:
        for unsafe, content in ((False, "old"), (True, "a")):
            with mock.patch("os.rename", side_effect=OSError(errno.EBUSY, "")):
                call(methodcaller("atomic_move", self.create("a", 0o600), self.create("old", 0o751), unsafe))
            self.assertEqual(self.listing()["old"], (content, 0o751))

    def test_backup(self) -> None:
        name = Path(call(methodcaller("backup_local", self.create("f", 0o640)))).name
        self.assertRegex(name, r"^f\.\d+\.[-\d]{10}@[:\d]{8}~$")
        self.assertEqual(self.listing()[name], ("f", 0o640))

    def test_a_label_keeps_the_parts_that_are_not_given(self) -> None:
        path = self.create("f", 0o644)
        with (
            mock.patch("ansible.module_utils._paths.selinux_enabled", return_value=True),
            mock.patch("os.getxattr", return_value=b"u:r:t:s0:c1\0"),
            mock.patch("os.setxattr") as write,
        ):
            self.assertIs(call(methodcaller("set_context_if_different", path, [None, None, "new", None], False)), True)
        write.assert_called_once_with(path, "security.selinux", b"u:r:new:s0:c1\0", follow_symlinks=False)

    def test_commands(self) -> None:
        for command, options, expected in COMMANDS:
            with self.subTest(command=command):
                self.assertEqual(call(methodcaller("run_command", command, **options)), expected)
