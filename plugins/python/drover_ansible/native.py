"""Runs one module under the machine's own Python: a JSON request on stdin, and its result as a line on stdout."""

from __future__ import annotations

import json
import os
import runpy
import subprocess
import sys
from functools import partial
from typing import Any

from ansible.module_utils import _invocation
from ansible.module_utils.common.respawn import get_env_with_pythonpath
from drover_ansible.modules import run


def _run_under(request: dict[str, Any], interpreter: str) -> str:
    command = [interpreter, "-m", "drover_ansible.native"]
    feed = json.dumps({**request, "respawned": True})
    environment = get_env_with_pythonpath()
    return subprocess.run(command, input=feed, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout


def main() -> None:
    request = json.load(sys.stdin.buffer)
    _invocation.native = _invocation.NativeProcess(request.get("respawned", False), partial(_run_under, request))

    def load() -> None:
        runpy.run_module(request["module"], run_name="__main__", alter_sys=True)

    with os.fdopen(os.dup(1), "w") as answer:
        # Programs and C libraries write to the descriptor, past `sys.stdout`, and would spoil the line.
        os.dup2(2, 1)
        result = run(
            load,
            request["name"],
            request["arguments"],
            check_mode=request["check_mode"],
            diff_mode=request["diff_mode"],
            verbosity=request["verbosity"],
            scratch=lambda: request["scratch"],
        )
        print(json.dumps(result), file=answer)


if __name__ == "__main__":
    main()
