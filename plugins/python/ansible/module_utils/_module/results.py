"""How a module ends, warns and logs."""

from __future__ import annotations

import json
import logging
import os
import sys
import traceback
from collections.abc import Mapping
from typing import Any, NoReturn

from ansible.module_utils._masking import strings_in
from ansible.module_utils._module.path_info import path_info
from ansible.module_utils._plain import json_default
from ansible.module_utils.common import warnings
from ansible.module_utils.common.text.converters import to_text
from ansible.module_utils.secrets import mask_secrets, register_secrets


def format_traceback(error: BaseException) -> str:
    return "".join(traceback.format_exception(type(error), error, error.__traceback__))


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


class Results:
    params: dict[str, Any]
    check_mode: bool
    no_log: bool
    no_log_values: set[str]
    cleanup_files: list[str]

    def warn(self, warning: str, *, help_text: str | None = None) -> None:
        warnings.warn(warning, help_text=help_text)

    def error_as_warning(self, msg: str | None, exception: BaseException, *, help_text: str | None = None) -> None:
        warnings.error_as_warning(msg, exception, help_text=help_text)

    def deprecate(
        self,
        msg: str,
        version: str | None = None,
        date: object = None,
        collection_name: str | None = None,
        *,
        deprecator: dict[str, Any] | None = None,
        help_text: str | None = None,
    ) -> None:
        warnings.deprecate(msg, version, date, collection_name, deprecator=deprecator, help_text=help_text)

    def log(self, msg: str | bytes, log_args: Mapping[str, Any] | None = None) -> None:
        if self.no_log:
            return
        if not isinstance(msg, (str, bytes)):
            raise TypeError(f"msg should be a string (got {type(msg)})")
        register_secrets(strings_in(self.no_log_values))
        fields = "".join(f" {key}={value}" for key, value in (log_args or {}).items())
        logging.getLogger("ansible").debug("%s", mask_secrets(to_text(msg) + fields))

    def debug(self, msg: object) -> None:
        self.log(f"[debug] {to_text(msg)}")

    def add_cleanup_file(self, path: str) -> None:
        if path not in self.cleanup_files:
            self.cleanup_files.append(path)

    def do_cleanup_files(self) -> None:
        for path in self.cleanup_files:
            self.cleanup(path)

    def cleanup(self, tmpfile: str) -> None:
        try:
            os.unlink(tmpfile)
        except FileNotFoundError:
            pass
        except OSError as error:
            print(f"could not cleanup {tmpfile}: {error}", file=sys.stderr)

    def add_path_info(self, kwargs: dict[str, Any]) -> dict[str, Any]:
        kwargs.update(path_info(kwargs.get("path", kwargs.get("dest"))))
        return kwargs

    def exit_json(self, **kwargs: Any) -> NoReturn:
        self.__finish(kwargs, status=0)

    def fail_json(self, msg: object, *, exception: BaseException | str | None = None, **kwargs: Any) -> NoReturn:
        cause = exception or sys.exc_info()[1]
        if cause is not None:
            kwargs["exception"] = format_traceback(cause) if isinstance(cause, BaseException) else str(cause)
        self.__finish({**kwargs, "failed": True, "msg": to_text(msg)}, status=1)

    def __finish(self, result: dict[str, Any], status: int) -> NoReturn:
        self.do_cleanup_files()
        self.add_path_info(result)
        self.__merge_notices(result)
        register_secrets(strings_in(self.no_log_values))
        print(f"\n{json.dumps(result, default=json_default)}")
        sys.exit(status)

    def __merge_notices(self, result: dict[str, Any]) -> None:
        for key in ("warnings", "deprecations"):
            if key in result:
                message = f"Passing `{key}` to `exit_json` or `fail_json` is deprecated."
                warnings.deprecate(message, "2.23", collection_name="ansible.builtin")
        for warning in _as_list(result.pop("warnings", None) or []):
            self.warn(warning)
        for notice in _as_list(result.pop("deprecations", None) or []):
            if isinstance(notice, Mapping):
                self.deprecate(notice["msg"], notice.get("version"), notice.get("date"), notice.get("collection_name"))
            elif isinstance(notice, (list, tuple)):
                self.deprecate(*notice)
            else:
                self.deprecate(notice)
        if collected := warnings.get_warning_messages():
            result["warnings"] = collected
        if deprecations := warnings.get_deprecation_messages():
            result["deprecations"] = deprecations
