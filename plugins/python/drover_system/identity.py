"""Users, groups, and what the machine and the process are."""

import os
import sys
from collections import namedtuple
from functools import cache
from types import ModuleType
from typing import Any

from drover_wit.imports import system

from drover_system import state
from drover_system.errors import call, from_host

User = namedtuple("User", "pw_name pw_passwd pw_uid pw_gid pw_gecos pw_dir pw_shell")
Group = namedtuple("Group", "gr_name gr_passwd gr_gid gr_mem")


def _account(key: str | int) -> system.Account | None:
    if isinstance(key, str):
        return system.Account_Name(key)
    return system.Account_Id(key) if 0 <= key < 2**32 else None


def _not_found(function: str, key: str | int, number: str) -> KeyError:
    return KeyError(
        f"{function}nam(): name not found: {key!r}"
        if isinstance(key, str)
        else f"{function}{number}(): {number} not found: {key}"
    )


def _user(key: str | int) -> User:
    account = _account(key)
    found = account and call(system.find_user, account)
    if not found:
        raise _not_found("getpw", key, "uid")
    return User(found.name, "x", found.uid, found.gid, found.gecos, from_host(found.home), from_host(found.shell))


def _group(key: str | int) -> Group:
    account = _account(key)
    found = account and call(system.find_group, account)
    if not found:
        raise _not_found("getgr", key, "gid")
    return Group(found.name, "x", found.gid, found.members)


def _typed[T](key: object, wanted: type[T]) -> T:
    if not isinstance(key, wanted):
        raise TypeError(f"argument must be {wanted.__name__}, not {type(key).__name__}")
    return key


def getent(*words: str) -> list[str]:
    import subprocess

    return subprocess.run(["getent", *words], capture_output=True, text=True).stdout.splitlines()


def _all_users() -> list[User]:
    rows = (line.split(":") for line in getent("passwd"))
    return [User(row[0], row[1], int(row[2]), int(row[3]), *row[4:7]) for row in rows]


def _all_groups() -> list[Group]:
    rows = (line.split(":") for line in getent("group"))
    return [Group(row[0], row[1], int(row[2]), list(filter(None, row[3].split(",")))) for row in rows]


def _groups_of(user: str, group: int) -> list[int]:
    return list(dict.fromkeys([group, *(other.gr_gid for other in _all_groups() if user in other.gr_mem)]))


def _uname() -> Any:
    kernel = system.get_kernel()
    return os.uname_result((kernel.system, kernel.node_name, kernel.release, kernel.version, kernel.machine))


def _umask(mask: int) -> int:
    usual = system.get_identity().umask
    old = usual if state.umask is None else state.umask
    state.umask = None if mask & 0o777 == usual else mask & 0o777
    return old


@cache
def _made_up_process() -> int:
    """Plugins use it to make names unique, and the agent's is shared. No real process has so high a number."""
    return 2**22 + int.from_bytes(os.urandom(3))


def install() -> None:
    users, groups = sys.modules["pwd"], sys.modules["grp"] = ModuleType("pwd"), ModuleType("grp")
    vars(users).update(struct_passwd=User, getpwall=_all_users)
    vars(users).update(getpwnam=lambda name: _user(_typed(name, str)), getpwuid=lambda uid: _user(_typed(uid, int)))
    vars(groups).update(struct_group=Group, getgrall=_all_groups)
    vars(groups).update(getgrnam=lambda name: _group(_typed(name, str)), getgrgid=lambda gid: _group(_typed(gid, int)))
    vars(os).update(
        getuid=lambda: system.get_identity().uid,
        geteuid=lambda: system.get_identity().effective_uid,
        getgid=lambda: system.get_identity().gid,
        getegid=lambda: system.get_identity().effective_gid,
        getgroups=lambda: system.get_identity().groups,
        getgrouplist=_groups_of,
        getlogin=lambda: _user(os.getuid()).pw_name,
        getpid=lambda: _made_up_process() if state.is_running else 0,
        uname=_uname,
        umask=_umask,
    )
    os.__all__.extend(["getuid", "geteuid", "getgid", "getegid", "umask", "chown"])
