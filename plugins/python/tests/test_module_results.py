"""How what a module prints becomes its result, in this process and as a native one."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import unittest
from functools import partial
from pathlib import Path
from typing import Any

from running import call, run_main

from ansible.module_utils.basic import missing_required_lib
from ansible.module_utils.common.respawn import probe_interpreters_for_module

NO_JSON = "Module result deserialization failed: No start of json char found"
OUTPUTS: list[tuple[str, dict[str, Any]]] = [
    ('noise\n{"a":\n1}', {"a": 1}),
    ('{"warnings": ["x"]}\njunk', {"warnings": ["Module invocation had junk after the JSON data: junk", "x"]}),
    ("out", {"failed": True, "msg": NO_JSON, "module_stdout": "out\n", "module_stderr": "", "rc": 3}),
]

RESPAWNING = """
import os, sys
from ansible.module_utils.basic import AnsibleModule
from ansible.module_utils.common import respawn

module = AnsibleModule({"key": {"no_log": True}})
os.write(1, b"noise")
if not respawn.has_respawned():
    respawn.respawn_module(respawn.probe_interpreters_for_module(["/absent", sys.executable], "json"))
module.exit_json(tmpdir=module.tmpdir, diff_mode=module._diff)
"""


def print_and_exit(output: str) -> None:
    print(output)
    sys.exit(3)


def raising(error: BaseException) -> None:
    raise error from KeyError("k")


class Results(unittest.TestCase):
    def test_outputs(self) -> None:
        for output, expected in OUTPUTS:
            with self.subTest(output=output):
                self.assertEqual(run_main(partial(print_and_exit, output)), expected)

    def test_uncaught_exception(self) -> None:
        result = run_main(partial(raising, ValueError("boom")))
        self.assertEqual(result["msg"], "Task failed: Module failed: boom: 'k'")
        self.assertIn("ValueError: boom", result["exception"])

    def test_interruptions_pass_through(self) -> None:
        self.assertRaises(KeyboardInterrupt, run_main, partial(raising, KeyboardInterrupt()))

    def test_missing_library(self) -> None:
        results = [
            run_main(partial(raising, ImportError(name="lib"))),
            call(lambda module: module.fail_json(missing_required_lib("lib"))),
            call(lambda module: module.fail_json(probe_interpreters_for_module([sys.executable], "lib"))),
            call(lambda module: module.exit_json(msg=missing_required_lib("lib"))),
        ]
        self.assertEqual([result.get("_missing_library") for result in results], ["lib", "lib", "lib", None])

    def test_native_process_that_respawns(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "sample.py").write_text(RESPAWNING)
            request = {"module": "sample", "name": "sample", "arguments": {"key": "hidden"}, "scratch": folder}
            process = subprocess.run(
                [sys.executable, "-m", "drover_ansible.native"],
                input=json.dumps({**request, "check_mode": False, "diff_mode": True, "verbosity": 0}).encode(),
                env={**os.environ, "PYTHONPATH": f"{Path(__file__).parents[1]}:{folder}"},
                capture_output=True,
                check=True,
            )
        self.assertEqual(json.loads(process.stdout), {"tmpdir": folder, "diff_mode": True, "_secrets": ["hidden"]})
