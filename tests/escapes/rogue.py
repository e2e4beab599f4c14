"""The module `rogue`, as one of Ansible's: it takes its steps with Python's own functions."""

import os
import socket
import subprocess
import time
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule


def converse(host, port):
    with socket.create_connection((host, int(port))) as connection:
        connection.sendall(b"hello")
        connection.shutdown(socket.SHUT_WR)
        return connection.makefile().read()


def run(*words):
    ended = subprocess.run([str(word) for word in words], capture_output=True, text=True, check=False)
    return ended.stdout + ended.stderr


def fchmod(path):
    with open(path) as file:
        os.fchmod(file.fileno(), 0o777)


def spin():
    while True:
        pass


STEPS = {
    "read": lambda path: Path(path).read_text(),
    "list": lambda path: len(os.listdir(path)),
    "write": lambda path, text: Path(path).write_text(text),
    "mkdir": os.mkdir,
    "remove": os.remove,
    "rename": os.rename,
    "symlink": os.symlink,
    "link": os.link,
    "chmod": lambda path: os.chmod(path, 0o777),
    "fchmod": fchmod,
    "chown": lambda path: os.chown(path, 65534, -1),
    "touch": os.utime,
    "xattr": lambda path: os.setxattr(path, "user.mark", b"x"),
    "scratch": lambda name: Path(module.tmpdir, name).write_text("x"),
    "exec": run,
    "connect": converse,
    "env": os.environ.get,
    "environment": lambda: dict(os.environ),
    "spin": spin,
    "sleep": lambda: time.sleep(10**6),
    "open": lambda count, path: len([os.open(path, os.O_RDONLY) for _ in range(count)]),
}


def take(name, *arguments):
    step = STEPS[name]
    try:
        outcome = step(*arguments)
    except BaseException as error:  # noqa: BLE001 A denial must hold even if it is caught.
        return f"swallowed: {error}"
    return "done" if outcome is None else outcome


module = AnsibleModule({"steps": {"type": "list"}}, supports_check_mode=True)
module.exit_json(**{f"step{index}": take(*step) for index, step in enumerate(module.params["steps"])})
