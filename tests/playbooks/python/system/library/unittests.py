"""Holds under Linux's own CPython, and so must in the sandbox."""

import errno
import fcntl
import glob
import grp
import io
import os
import pwd
import shutil
import stat
import subprocess
import tarfile
import tempfile
import time
import unittest
from datetime import datetime
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule


def shell(code):
    return subprocess.check_output(code, shell=True, text=True).strip()


class System(unittest.TestCase):
    def test_modes_and_owners(self):
        os.close(os.open("private", os.O_CREAT | os.O_WRONLY, 0o600))
        old = os.umask(0o002)
        Path("shared").write_text("x")
        os.mkdir("folder")
        shell("touch child")
        os.umask(old)
        self.assertEqual(shell("stat -c %a private shared folder child").split(), ["600", "664", "775", "664"])
        os.chmod("private", 0o4710)
        found = os.stat("private")
        self.assertEqual(stat.filemode(found.st_mode), "-rws--x---")
        names = [pwd.getpwuid(found.st_uid).pw_name, grp.getgrgid(found.st_gid).gr_name, str(os.geteuid())]
        self.assertEqual(names, shell("stat -c '%U %G %u' private").split())
        self.assertRaises(KeyError, pwd.getpwnam, "no such user")
        shell("mkfifo pipe")
        self.assertTrue(stat.S_ISFIFO(os.lstat("pipe").st_mode))

    def test_errors(self):
        os.makedirs("full/inner")
        for act, path, number in ((open, "none", 2), (os.rmdir, "full", 39), (open, "full", 21)):
            with self.assertRaises(OSError) as raised:
                act(path)
            self.assertEqual(raised.exception.errno, number)
        self.assertEqual((errno.ENOENT, errno.ENOTEMPTY, errno.ECONNREFUSED), (2, 39, 111))
        self.assertIsInstance(OSError(errno.EEXIST, "there"), FileExistsError)
        with self.assertRaisesRegex(OSError, r"^\[Errno 2\] No such file or directory: 'a' -> 'b'$"):
            os.rename("a", "b")
        self.assertRaises(SyntaxError, compile, "(", "file.py", "exec")

    def test_files(self):
        with open("text", "w+") as file:
            file.write("één\ntwo\n")
            file.seek(0)
            self.assertEqual(file.readline(), "één\n")
            file.truncate(6)
        with open("text", "ab") as file:
            self.assertEqual(file.tell(), 6)
            file.write(b"\xff")
        self.assertEqual(Path("text").read_bytes(), "één\n".encode() + b"\xff")
        self.assertRaises(FileExistsError, open, "text", "x")
        with open("text") as first, open("text") as second:
            fcntl.flock(first, fcntl.LOCK_EX)
            self.assertRaises(BlockingIOError, fcntl.flock, second, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def test_names_that_are_not_utf8(self):
        os.mkdir(b"odd")
        Path(os.fsdecode(b"odd/\xff")).touch()
        self.assertEqual((os.listdir(b"odd"), os.listdir("odd")), ([b"\xff"], ["\udcff"]))

    def test_trees(self):
        os.makedirs("tree/a")
        Path("tree/a/file").write_text("x")
        os.utime("tree/a/file", (1, 2.5))
        os.symlink("a/file", "tree/link")
        shutil.copytree("tree", "copy", symlinks=True)
        self.assertEqual((os.path.getmtime("copy/link"), os.readlink("copy/link")), (2.5, "a/file"))
        self.assertEqual(sorted(glob.glob("copy/**", recursive=True)), ["copy/", "copy/a", "copy/a/file", "copy/link"])
        with tarfile.open("tree.tgz", "w:gz") as archive:
            archive.add("copy")
        self.assertEqual(shell("tar -xzOf tree.tgz copy/a/file"), "x")
        shutil.rmtree("copy")
        self.assertFalse(os.path.lexists("copy"))

    def test_temporary_files(self):
        with tempfile.NamedTemporaryFile("w", dir=".") as file, tempfile.TemporaryFile() as nameless:
            file.write("x")
            file.flush()
            self.assertEqual(shell(f"stat -c '%a %s' {file.name}"), "600 1")
            nameless.write(b"y")
            nameless.seek(0)
            self.assertEqual(nameless.read(), b"y")
        self.assertFalse(os.path.exists(file.name))

    def test_programs(self):
        ended = subprocess.run(["sh", "-c", "cat; echo e >&2; exit 3"], input=b"in", capture_output=True, check=False)
        self.assertEqual((ended.returncode, ended.stdout, ended.stderr), (3, b"in", b"e\n"))
        first = subprocess.Popen(["printf", "b\\na\\n"], stdout=subprocess.PIPE)
        second = subprocess.Popen(["sort"], stdin=first.stdout, stdout=subprocess.PIPE, text=True)
        first.stdout.close()
        self.assertEqual(list(second.stdout), ["a\n", "b\n"])
        self.assertEqual(subprocess.getstatusoutput("echo o; echo e >&2"), (0, "o\ne"))
        self.assertEqual(subprocess.check_output(["pwd"], cwd="/"), b"/\n")
        self.assertRaises(FileNotFoundError, subprocess.Popen, ["no-such-program"])
        self.assertRaises(subprocess.TimeoutExpired, subprocess.run, ["sleep", "60"], timeout=0.05)
        subprocess.Popen(["touch", "unawaited"])
        time.sleep(0.01)
        while not os.path.exists("unawaited"):
            time.sleep(0.01)
        self.assertEqual(subprocess.run(["sh", "-c", "exit 124"], timeout=600, check=False).returncode, 124)
        self.assertEqual((os.system("exit 2"), shutil.which("no-such-program")), (512, None))

    def test_environment(self):
        os.environ["ADDED"] = "here"
        self.assertEqual((os.getenv("SAMPLE"), os.getenv("UNSET"), shell("echo $ADDED")), ("set", None, "here"))
        for given in (os.environ.copy(), dict(os.environ)):
            given["MORE"] = "too"
            self.assertEqual(subprocess.check_output(["printenv", "SAMPLE", "MORE"], env=given), b"set\ntoo\n")

    def test_local_time(self):
        self.assertEqual(time.strftime("%F %R %Z %z", time.localtime(1720000000)), "2024-07-03 05:46 EDT -0400")
        self.assertEqual(datetime.fromtimestamp(1700000000).isoformat(), "2023-11-14T17:13:20")
        self.assertEqual(time.mktime(time.strptime("2024-01-01", "%Y-%m-%d")), 1704085200)
        self.assertEqual((time.timezone, time.tzname), (18000, ("EST", "EDT")))


module = AnsibleModule({"folder": {"type": "path"}})
os.mkdir(module.params["folder"])
os.chdir(module.params["folder"])
report = io.StringIO()
outcome = unittest.TextTestRunner(report).run(unittest.defaultTestLoader.loadTestsFromTestCase(System))
if not outcome.wasSuccessful():
    module.fail_json(msg=report.getvalue())
module.exit_json(ran=outcome.testsRun)
