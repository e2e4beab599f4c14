"""What the target is, and who a module runs as."""

from dataclasses import dataclass

from drover_wit.imports import system as _system

from drover import _host


@dataclass(frozen=True, kw_only=True, slots=True)
class Kernel:
    """As `uname` gives them."""

    system: str
    node_name: str
    release: str
    version: str
    machine: str


@dataclass(frozen=True, kw_only=True, slots=True)
class Identity:
    uid: int
    effective_uid: int
    gid: int
    effective_gid: int
    groups: list[int]
    umask: int


@dataclass(frozen=True, kw_only=True, slots=True)
class User:
    name: str
    uid: int
    gid: int
    gecos: str
    home: str
    shell: str


@dataclass(frozen=True, kw_only=True, slots=True)
class Group:
    name: str
    gid: int
    members: list[str]


def kernel() -> Kernel:
    return _host.adopt(Kernel, _system.get_kernel())


def identity() -> Identity:
    return _host.adopt(Identity, _system.get_identity())


def find_user(name_or_id: str | int) -> User | None:
    """Asks the system's name service, so that LDAP and the like count."""
    user = _host.call(str(name_or_id), _system.find_user, _account(name_or_id))
    return None if user is None else _host.adopt(User, user)


def find_group(name_or_id: str | int) -> Group | None:
    group = _host.call(str(name_or_id), _system.find_group, _account(name_or_id))
    return None if group is None else _host.adopt(Group, group)


def _account(name_or_id: str | int) -> _system.Account:
    if isinstance(name_or_id, str):
        return _system.Account_Name(_host.text(name_or_id))
    return _system.Account_Id(_host.unsigned(name_or_id))
