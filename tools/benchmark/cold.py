"""What the first run on a controller costs, and the first contact with a target."""

import shutil
import sys
import tempfile
from pathlib import Path

from timing import play

HERE = Path(__file__).resolve().parent
PLAYS = HERE.parents[1] / "tests/tests/ssh/plays"
MOST_EXTRA_SECONDS = 2


def prepare(folder: Path, ssh: str) -> None:
    shutil.copy(PLAYS / "converge.yml", folder / "site.yml")
    shutil.copy(PLAYS / "site.conf.j2", folder)
    (folder / "ssh").write_text(f'#!/bin/sh\nfor command; do :; done\nexec {ssh} sh -c "$command"\n')
    (folder / "ssh").chmod(0o755)
    (folder / "inventory").write_text(
        f"one address=192.0.2.1 target={folder.parent}/target ansible_ssh_executable=./ssh\n"
    )


def forget(folder: Path, *names: str) -> None:
    for name in ("../target", *names):
        shutil.rmtree(folder / name, ignore_errors=True)


def report(drover: Path) -> bool:
    with tempfile.TemporaryDirectory() as name:
        # A loop that wrote inside the playbook's own folder would go one item at a time.
        folder, cache = Path(name) / "play", Path(name) / "play/controller"
        folder.mkdir()

        def run(*forgotten: str) -> float:
            forget(folder, *forgotten)
            return play(drover, folder, cache).seconds

        print("\n| Caches | Time | Sent | Round trips |\n| --- | --- | --- | --- |")
        seconds = []
        for title, forgotten in [
            ("Both empty", ("controller", ".cache")),
            ("The target's empty", (".cache",)),
            ("Both warm", ()),
        ]:
            prepare(folder, "")
            seconds.append(min(run(*forgotten) for _ in range(3)))
            prepare(folder, f"{sys.executable} {HERE}/meter.py {folder}/traffic")
            run(*forgotten)
            sent, trips = map(int, (folder / "traffic").read_text().split())
            print(f"| {title} | {seconds[-1]:.2f} s | {sent / 1000:,.0f} kB | {trips} |", flush=True)
    return seconds[0] - seconds[-1] <= MOST_EXTRA_SECONDS
