"""Has one program evaluate a batch of templates."""

import hashlib
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

from generator import Batch

FAILED = "<failed>"
LOOP_SIZE = 50
RESULT = re.compile(r"^(ok|failed): \[localhost\](?: =>)? \(item=case_(\d+)\) => ", re.MULTILINE)


def playbook(cases: Batch) -> str:
    """Each template is a variable that a loop reads. Ansible forks for each task, and is slow with many variables."""
    named = [(f"case_{number}", template) for number, template in enumerate(cases.templates)]
    chunks = [dict(named[start : start + LOOP_SIZE]) for start in range(0, len(named), LOOP_SIZE)]
    debug = {"msg": {"value": "{{ lookup('vars', item) }}"}}
    tasks = [{"debug": debug, "vars": chunk, "loop": list(chunk), "ignore_errors": True} for chunk in chunks]
    return json.dumps([{"hosts": "localhost", "gather_facts": False, "vars": cases.variables, "tasks": tasks}])


def play(command: list[str], cases: Batch) -> list[str]:
    """Each template's value as JSON, or `FAILED`."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "play.json").write_text(playbook(cases))
        Path(folder, "ansible.cfg").touch()
        run = subprocess.run(
            [*command, "play.json"],
            cwd=folder,
            env=os.environ | {"TZ": "UTC", "LC_ALL": "C.UTF-8", "ANSIBLE_CONFIG": f"{folder}/ansible.cfg"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
    output = run.stdout.replace(folder, "<folder>").replace(Path(folder).name, "<name>")
    results = []
    for found in RESULT.finditer(output):
        if found[1] == "failed":
            results.append(FAILED)
        else:
            shown = json.JSONDecoder().raw_decode(output, found.end())[0]["msg"]
            results.append(json.dumps(shown.get("value", "<omitted>"), sort_keys=True))
    if len(results) != len(cases.templates):
        raise SystemExit(
            f"{command[0]} stopped near {cases.templates[len(results)]}\n{output[-999:]}{run.stderr[-999:]}"
        )
    return results


def play_remembered(command: list[str], cases: Batch, cache: Path | None) -> list[str]:
    def key(template: str) -> str:
        return hashlib.sha256(json.dumps([template, cases.variables_of(template)]).encode()).hexdigest()

    known: dict[str, str] = json.loads(cache.read_text()) if cache and cache.exists() else {}
    if unknown := [template for template in cases.templates if key(template) not in known]:
        known.update(zip(map(key, unknown), play(command, Batch(cases.variables, unknown)), strict=True))
        if cache:
            cache.write_text(json.dumps(known))
    return [known[key(template)] for template in cases.templates]
