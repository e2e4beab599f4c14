"""Runs a module, and reads its result from what it prints, as ansible-core's controller does."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from ansible.module_utils import _invocation, basic
from ansible.module_utils._masking import PLACEHOLDER, mask, strings_in
from ansible.module_utils._module.results import format_traceback
from ansible.module_utils._plain import describe, json_default
from ansible.release import __version__

Result = dict[str, Any]

# Covering a shorter secret, such as a default of "0", would mangle unrelated text.
_SHORTEST_SECRET = 4
_REPLACED = "A secret that can't be masked in the output was replaced in the module's result itself."


class _Capture(io.TextIOWrapper):
    """A text stream with a `buffer`, as `sys.stdout` has, that stays readable if the module closes it."""

    def __init__(self) -> None:
        self._written = io.BytesIO()
        super().__init__(self._written, encoding="utf-8", errors="surrogateescape", write_through=True)

    def close(self) -> None:
        self.flush()

    def text(self) -> str:
        return self._written.getvalue().decode("utf-8", "replace")


def run(
    load: Callable[[], None],
    name: str,
    arguments: dict[str, Any],
    *,
    check_mode: bool,
    diff_mode: bool,
    verbosity: int,
    scratch: Callable[[], str],
    hide: Callable[[str], bool] | None = None,
) -> Result:
    """Call `load`, which executes the module's file, and return the module's result.

    `hide` asks that a secret be masked in all output. One that won't be is masked in the result here. Without `hide`,
    the result lists them under `_secrets`. `_missing_library` names the library whose absence failed the module.
    """
    settings = {
        "_ansible_module_name": name,
        "_ansible_check_mode": check_mode,
        "_ansible_diff": diff_mode,
        "_ansible_verbosity": verbosity,
        "_ansible_version": __version__,
    }
    invocation = _invocation.Invocation(name, scratch, hide)
    outer = _invocation.current, basic._ANSIBLE_ARGS
    encoded = json.dumps({"ANSIBLE_MODULE_ARGS": {**arguments, **settings}}, default=json_default).encode()
    _invocation.current, basic._ANSIBLE_ARGS = invocation, encoded
    try:
        result = _execute(load)
    finally:
        _invocation.current, basic._ANSIBLE_ARGS = outer
    # A module that respawned has printed a result that has its own list.
    secrets = invocation.secrets.union(strings_in(result.pop("_secrets", None)))
    if hide:
        result = _masked(result, [secret for secret in secrets if not hide(secret)])
    elif secrets:
        result["_secrets"] = sorted(secrets)
    if result.get("failed") and invocation.missing_library:
        result["_missing_library"] = invocation.missing_library
    return result


def _execute(load: Callable[[], None]) -> Result:
    stdout, stderr = _Capture(), _Capture()
    try:
        with redirect_stdout(stdout), redirect_stderr(stderr):
            status = _exit_status(load)
    except Exception as error:
        if isinstance(error, ImportError):
            _invocation.current.missing_library = error.name or _invocation.current.missing_library or str(error)
        message = describe(error, "Task failed: Module failed")
        return {"failed": True, "msg": message, "exception": format_traceback(error)}
    return _read_result(stdout.text(), stderr.text(), status)


def _exit_status(load: Callable[[], None]) -> int | None:
    """Return the status that a process would have ended with, or `None` if the module did not exit."""
    try:
        load()
    except SystemExit as ending:
        if ending.code is None or isinstance(ending.code, int):
            return ending.code or 0
        print(ending.code, file=sys.stderr)
        return 1
    return None


def _split_json(output: str) -> tuple[str, str]:
    """Return the lines from the first that opens an object to the last that closes one, and what follows them."""
    lines = output.split("\n")
    starts = [number for number, line in enumerate(lines) if line.lstrip().startswith("{")]
    if not starts:
        raise ValueError("No start of json char found")
    ends = [number + 1 for number in range(starts[0], len(lines)) if lines[number].rstrip().endswith("}")]
    if not ends:
        raise ValueError("No end of json char found")
    return "\n".join(lines[starts[0] : ends[-1]]), "\n".join(lines[ends[-1] :]).strip()


def _read_result(stdout: str, stderr: str, status: int | None) -> Result:
    try:
        document, junk = _split_json(stdout)
        result: Result = json.loads(document)
    except ValueError as error:
        if status is None:
            return {"failed": True, "msg": "Task failed: Module failed: New-style module did not handle its own exit."}
        message = f"Module result deserialization failed: {error}"
        return {"failed": True, "msg": message, "module_stdout": stdout, "module_stderr": stderr, "rc": status}
    try:
        for text in strings_in([result, list(result)]):
            text.encode()
    except UnicodeEncodeError as error:
        return {"failed": True, "msg": f"Task failed: Refusing to deserialize an invalid UTF8 string value: {error}"}
    warnings = [f"Module invocation had junk after the JSON data: {junk}"] if junk else []
    warnings += map(str, _take_list(result, "warnings"))
    deprecations = [_deprecation(notice) for notice in _take_list(result, "deprecations")]
    notices = {"warnings": warnings, "deprecations": deprecations}
    return {**result, **{key: found for key, found in notices.items() if found}}


def _take_list(result: Result, key: str) -> list[Any]:
    value = result.pop(key, None) or []
    return value if isinstance(value, list) else [value]


def _deprecation(notice: Any) -> dict[str, Any]:
    given = notice if isinstance(notice, dict) else {"msg": str(notice)}
    return {"msg": "", "collection_name": None, "deprecator": None, **given}


def _masked(result: Result, secrets: list[str]) -> Result:
    foreign = [secret for secret in secrets if len(secret.strip()) >= _SHORTEST_SECRET]

    def masked(value: Any) -> Any:
        if isinstance(value, dict):
            return {masked(key): masked(item) for key, item in value.items()}
        if isinstance(value, list):
            return [masked(item) for item in value]
        if isinstance(value, str):
            return mask(value, foreign)
        return PLACEHOLDER if any(text in foreign for text in strings_in(value)) else value

    covered = {key: masked(value) for key, value in result.items()} if foreign else result
    if covered != result:
        covered.setdefault("warnings", []).append(_REPLACED)
    return covered
