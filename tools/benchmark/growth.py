"""Whether time grows in step with the job, in each direction."""

import json
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from timing import Timing, play

# For ten times the size. The rest is for the processor's caches, and for noise.
MOST_GROWTH = 15
HOST = "one ansible_connection=local\n"

Task = dict[str, object]


def write(folder: Path, tasks: list[Task], inventory: str = HOST, **keywords: object) -> None:
    (folder / "inventory").write_text(inventory)
    steps = "".join(f"    - {json.dumps(task)}\n" for task in tasks)
    head = "".join(f"  {name}: {json.dumps(value)}\n" for name, value in keywords.items())
    (folder / "site.yml").write_text(f"- hosts: all\n  gather_facts: false\n{head}  tasks:\n{steps}")


def tasks(folder: Path, size: int) -> None:
    steps: list[Task] = []
    for number in range(size // 2):
        steps.append({"ping": {"data": f"{{{{ {number} }}}}"}, "register": f"reply{number}"})
        steps.append({"set_fact": {f"fact{number}": f"{{{{ reply{number}.ping }}}}"}})
    write(folder, steps)


def loop_over(size: int, action: Task) -> list[Task]:
    check: Task = {"assert": {"that": f"done.results | length == {size}"}}
    return [action | {"loop": f"{{{{ range({size}) | list }}}}", "register": "done"}, check]


def items(folder: Path, size: int) -> None:
    write(folder, loop_over(size, {"set_fact": {"sum": "{{ sum | default(0) + item }}"}}))


def calls(folder: Path, size: int) -> None:
    write(folder, loop_over(size, {"ping": {"data": "{{ item }}"}}))


def variables(folder: Path, size: int) -> None:
    entry = "  user{0:07}:\n    uid: {0:7}\n    groups: [staff, web]\n"
    entry += "    home: '/home/{{{{ inventory_hostname }}}}/{0:07}'\n"
    count = size * 1_000_000 // len(entry.format(0))
    with (folder / "users.yml").open("w") as file:
        file.write("users:\n")
        file.writelines(entry.format(number) for number in range(count))
    check: Task = {"assert": {"that": [f"users | length == {count}", "users.user0000007.home == '/home/one/0000007'"]}}
    write(folder, [check], vars_files=["users.yml"])


def hosts(folder: Path, size: int) -> None:
    lines = ["[all:vars]", "ansible_connection=local"]
    for group in range(size // 10):
        lines += [f"[group{group}]", f"node{group}-[0:9]", f"[group{group}:vars]", f"home=group{group}"]
    steps: list[Task] = [
        {"assert": {"that": "inventory_hostname in groups[home] and home in group_names", "quiet": True}},
        {"group_by": {"key": "new_{{ home }}"}},
        {"set_fact": {"neighbour": "{{ hostvars[groups['new_' ~ home][0]].home }}"}},
        {"ping": {}},
    ]
    write(folder, steps, "\n".join(lines))


def output(folder: Path, size: int) -> None:
    command: Task = {"shell": f"yes {'x' * 99} | head -c {size}000000", "register": "said"}
    write(folder, [command, {"assert": {"that": f"said.stdout_lines | length == {size * 10_000}"}}])


def copy(folder: Path, size: int) -> None:
    with (folder / "large").open("wb") as file:
        file.writelines(bytes([number % 251]) * 1_000_000 for number in range(size))
    destination = str(folder / "copied")
    steps: list[Task] = [
        {"file": {"path": destination, "state": "absent"}},
        {"copy": {"src": "large", "dest": destination}, "register": "copied"},
        {"shell": "awk '/VmHWM/ { print $2 }' /proc/$PPID/status", "register": "agent"},
        {"assert": {"that": [f"copied.size == {size}000000", "agent.stdout | int < 100 * 1024"]}},
    ]
    write(folder, steps)


@dataclass(frozen=True)
class Direction:
    title: str
    size: int
    prepare: Callable[[Path, int], None]
    most_mib: float = float("inf")


DIRECTIONS = {
    "tasks": Direction("{:,} tasks, half of them modules", 5_000, tasks),
    "items": Direction("A loop of {:,} `set_fact`", 100_000, items),
    "calls": Direction("A loop of {:,} modules", 100_000, calls),
    "variables": Direction("A vars file of {} MB", 50, variables),
    "hosts": Direction("{:,} hosts, in groups of ten", 10_000, hosts),
    "output": Direction("{} MB of a command's output", 100, output),
    "copy": Direction("A copy of {:,} MB", 2_000, copy, most_mib=100),
}


def measure(drover: Path, direction: Direction, size: int, cache: Path) -> Timing:
    """The best of three runs. A virtual machine can take seconds to lend memory that it hasn't lately."""
    with tempfile.TemporaryDirectory() as name:
        direction.prepare(Path(name), size)
        return min(play(drover, Path(name), cache) for _ in range(3))


def report(drover: Path, names: list[str]) -> bool:
    print("| Job | Time | Peak memory | Times as long as a tenth of it |\n| --- | --- | --- | --- |")
    holds = True
    with tempfile.TemporaryDirectory() as cache:
        for direction in (DIRECTIONS[name] for name in names):
            small = measure(drover, direction, direction.size // 10, Path(cache))
            large = measure(drover, direction, direction.size, Path(cache))
            title, growth = direction.title.format(direction.size), large.seconds / small.seconds
            print(f"| {title} | {large.seconds:.2f} s | {large.mib:.0f} MiB | {growth:.1f} |", flush=True)
            holds = holds and growth <= MOST_GROWTH and large.mib <= direction.most_mib
    return holds
