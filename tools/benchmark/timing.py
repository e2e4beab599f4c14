"""Runs a playbook, and measures it."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, order=True)
class Timing:
    seconds: float
    mib: float


def play(drover: Path, folder: Path, cache: Path) -> Timing:
    """Runs the folder's site.yml on its inventory. The memory is drover's own peak."""
    command = [str(drover), "playbook", "--inventory", "inventory", "--forks", "20", "site.yml"]
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "DROVER_CACHE_DIR": str(cache)}
    with (folder / "log").open("wb") as log:
        start = time.monotonic()
        child = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.monotonic() - start
    if status != 0:
        sys.exit((folder / "log").read_text()[-2000:])
    return Timing(seconds, usage.ru_maxrss / 1024)
