"""The options of Ansible's own documentation fragments, as far as callbacks and lookups extend them."""

from typing import Any


def _setting(kind: str, default: object, variable: str, key: str, **more: object) -> dict[str, Any]:
    sources = {"env": [{"name": f"ANSIBLE_{variable}"}], "ini": [{"section": "defaults", "key": key}]}
    return {"type": kind, "default": default} | sources | more


_SWITCHES = {
    "display_skipped_hosts": True,
    "display_ok_hosts": True,
    "display_included_hosts": True,
    "display_failed_stderr": False,
    "show_custom_stats": False,
    "show_per_host_start": False,
    "check_mode_markers": False,
    "show_task_path_on_failure": False,
}

BUILT_IN: dict[str, dict[str, dict[str, Any]]] = {
    "default_callback": {name: _setting("bool", default, name.upper(), name) for name, default in _SWITCHES.items()},
    "result_format_callback": {
        "result_format": _setting(
            "str", "json", "CALLBACK_RESULT_FORMAT", "callback_result_format", choices=["json", "yaml"]
        ),
        "pretty_results": _setting("bool", None, "CALLBACK_FORMAT_PRETTY", "callback_format_pretty"),
        "result_indentation": _setting("int", 4, "CALLBACK_RESULT_INDENTATION", "callback_result_indentation"),
        "result_yaml_line_width": _setting(
            "str",
            "default",
            "CALLBACK_YAML_LINE_WIDTH",
            "callback_result_yaml_line_width",
            choices=["default", "no-break", "terminal-width"],
        ),
    },
    "url": {
        "url": {"type": "str"},
        "force": {"type": "bool", "default": False},
        "http_agent": {"type": "str", "default": "ansible-httpget"},
        "use_proxy": {"type": "bool", "default": True},
        "validate_certs": {"type": "bool", "default": True},
        "url_username": {"type": "str"},
        "url_password": {"type": "str"},
        "force_basic_auth": {"type": "bool", "default": False},
        "client_cert": {"type": "path"},
        "client_key": {"type": "path"},
        "use_gssapi": {"type": "bool", "default": False},
    },
}
