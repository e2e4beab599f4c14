"""Replacing, copying and hashing files."""

from __future__ import annotations

import errno
import hashlib
import os
import shutil
import stat
from contextlib import suppress
from typing import Any

from ansible.module_utils import _paths
from ansible.module_utils._module.attributes import Attributes
from ansible.module_utils._module.modes import current_umask

AVAILABLE_HASH_ALGORITHMS = {
    name: getattr(hashlib, name) for name in sorted(hashlib.algorithms_guaranteed) if hasattr(hashlib, name)
}

# What a rename gives where the file itself may be writable, such as a bind mount in a container.
_RENAME_REFUSED = (errno.EPERM, errno.EACCES, errno.EBUSY, errno.ETXTBSY, errno.EROFS)


def _give_to(path: str, uid: int, gid: int) -> None:
    """Change the owner where the user is allowed to. Otherwise the file stays theirs, as under Ansible."""
    status = os.stat(path)
    if (status.st_uid, status.st_gid) == (uid, gid):
        return
    try:
        os.chown(path, uid, gid)
    except OSError as error:
        if error.errno != errno.EPERM:
            raise


def _copy_attributes(model: str, path: str) -> None:
    status = os.stat(model)
    # The owner goes first, because changing it clears the set-user-ID bit.
    _give_to(path, status.st_uid, status.st_gid)
    shutil.copystat(model, path)


def _apply_defaults(path: str) -> None:
    """Give a file the mode and owner that it would have if it had been created in place."""
    folder = os.stat(os.path.dirname(path) or ".")
    _give_to(path, os.geteuid(), folder.st_gid if folder.st_mode & stat.S_ISGID else os.getegid())
    os.chmod(path, 0o666 & ~current_umask())


def _rename(src: str, dest: str, model: str) -> None:
    try:
        os.rename(src, dest)
        return
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
    sibling = _paths.sibling_path(dest)
    try:
        shutil.copyfile(src, sibling)
        _copy_attributes(model, sibling)
        os.utime(sibling)
        os.rename(sibling, dest)
    except OSError:
        with suppress(OSError):
            os.unlink(sibling)
        raise
    with suppress(PermissionError):
        os.unlink(src)


class Files(Attributes):
    def atomic_move(self, src: str, dest: str, unsafe_writes: bool = False, keep_dest_attrs: bool = True) -> None:
        """Replace `dest` with `src` in one step. With `unsafe_writes`, write in place where that is refused."""
        src, dest = os.fsdecode(src), os.fsdecode(dest)
        existed = os.path.exists(dest)
        keep = existed and keep_dest_attrs
        context = self.selinux_context(dest) if keep else self.selinux_default_context(dest)
        try:
            if keep:
                with suppress(PermissionError):
                    _copy_attributes(dest, src)
                    os.utime(src)
            try:
                _rename(src, dest, model=dest if keep else src)
            except OSError as error:
                if not unsafe_writes or error.errno not in _RENAME_REFUSED:
                    raise
                shutil.copyfile(src, dest)
            if not existed:
                _apply_defaults(dest)
        except OSError as error:
            # Not an OSError, or modules that catch one around this call would act otherwise than under Ansible.
            raise Exception(f"Could not replace {dest!r} with {src!r}.") from error
        self.set_context_if_different(dest, context, False)

    def preserved_copy(self, src: str, dest: str) -> None:
        """Copy with mode, times, owner and label. chattr's flags are not copied: that would run two programs."""
        # Private at first, so that the copy of a secret is never open to more readers than the original.
        os.close(os.open(dest, os.O_WRONLY | os.O_CREAT, 0o600))
        shutil.copyfile(src, dest)
        _copy_attributes(src, dest)
        self.set_context_if_different(dest, self.selinux_context(src), False)

    def backup_local(self, fn: str) -> str:
        if not os.path.exists(fn):
            return ""
        path = os.fsdecode(fn)
        backup = _paths.backup_path(path)
        try:
            self.preserved_copy(path, backup)
        except OSError as error:
            self.cleanup(backup)
            raise Exception(f"Could not make backup of {path!r} to {backup!r}.") from error
        return backup

    def append_to_file(self, filename: str, str: str) -> None:
        with open(os.path.expandvars(os.path.expanduser(filename)), "a", encoding="utf-8") as file:
            file.write(str)

    def digest_from_file(self, filename: str, algorithm: Any) -> str | None:
        """`algorithm` is a name, or a hash object to feed. A file that doesn't exist has no digest."""
        if not os.path.exists(filename):
            return None
        if os.path.isdir(filename):
            self.fail_json(msg=f"attempted to take checksum of directory: {filename}")
        if not hasattr(algorithm, "hexdigest") and algorithm not in AVAILABLE_HASH_ALGORITHMS:
            available = f"Available algorithms: {', '.join(AVAILABLE_HASH_ALGORITHMS)}"
            self.fail_json(msg=f"Could not hash file '{filename}' with algorithm '{algorithm}'. {available}")
        digest = algorithm if hasattr(algorithm, "hexdigest") else AVAILABLE_HASH_ALGORITHMS[algorithm]()
        with open(filename, "rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
        return str(digest.hexdigest())

    def md5(self, filename: str) -> str | None:
        return self.digest_from_file(filename, "md5")

    def sha1(self, filename: str) -> str | None:
        return self.digest_from_file(filename, "sha1")

    def sha256(self, filename: str) -> str | None:
        return self.digest_from_file(filename, "sha256")
