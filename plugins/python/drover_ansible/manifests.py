"""Writes the manifest that a Python plugin lacks."""

import json
import re
from collections.abc import Callable
from types import ModuleType
from typing import Any, Literal

import drover
from drover_ansible import callbacks, documentation, filters
from drover_ansible.documentation import Document, as_list
from drover_ansible.options import CONFIGURED
from drover_ansible.settings import SETTINGS

type Kind = Literal["filter", "test", "lookup", "callback", "module"]
type Table = dict[str, Any]

_NAME = re.compile(r"[A-Za-z0-9_-]+")
_USUAL_MODES = drover.events.RunModes(verbosity=0, check_mode=False, diff_mode=False, live=False)
_MARKUP = re.compile(r"\b(?:[CIBOVEMPU]|RV)\(((?:\\.|[^)\\])*)\)")
_TYPES = frozenset(["str", "path", "bool", "int", "float", "list", "dict"])


def describe(kind: Kind, name: str, source: str, load: Callable[[], ModuleType]) -> str:
    constants = documentation.constants(source)
    try:
        document = documentation.parse(constants.get("DOCUMENTATION"))
    except drover.Error:
        if kind in ("lookup", "callback"):
            raise
        document = {}
    page = _page(document, constants.get("EXAMPLES"))
    match kind:
        case "filter" | "test":
            plugins = _functions(load(), kind, document.get("name", name), page)
        case "lookup":
            accepts = {"accepts_undeclared": True, "accepts_undefined": bool(constants.get("accept_args_markers"))}
            plugins = {name: page | accepts | {"parameters": _sources(documentation.options(document))}}
        case "callback":
            with callbacks.importing(_USUAL_MODES, {}):
                code = getattr(load(), "CallbackModule", None)
            is_stdout = getattr(code, "CALLBACK_TYPE", None) == "stdout"
            waits = getattr(code, "CALLBACK_NEEDS_ENABLED", getattr(code, "CALLBACK_NEEDS_WHITELIST", False))
            page |= {"automatic": code is not None and not is_stdout and not waits}
            options = documentation.options(document) | _settings(source)
            plugins = {name: page | {"stdout": is_stdout, "parameters": _sources(options)}}
        case "module":
            options = documentation.options(document, lenient=True)
            parameters = {option: _parameter(definition) for option, definition in options.items()}
            plugins = {name: page | {"accepts_undeclared": True, "parameters": parameters}}
    return "\n".join(_section(f"{kind}s", plugin, table) for plugin, table in plugins.items())


def _functions(module: ModuleType, kind: filters.Kind, documented: object, page: Table) -> dict[str, Table]:
    functions = filters.functions(module, kind)
    return {
        name: (page if name == documented or len(functions) == 1 else {})
        | {"accepts_undefined": filters.accepts_markers(function)}
        for name, function in functions.items()
        if isinstance(name, str) and _NAME.fullmatch(name)
    }


def _page(document: Document, examples: object) -> Table:
    summary = _prose(document.get("short_description"))
    paragraphs = [_prose(text) for key in ("description", "notes") for text in as_list(document.get(key))]
    return {
        "description": summary or (paragraphs.pop(0) if paragraphs else None),
        "notes": paragraphs,
        "examples": examples.strip("\n") if isinstance(examples, str) and examples.strip() else None,
    }


def _prose(paragraphs: object) -> str:
    return _MARKUP.sub(r"`\1`", " ".join(str(paragraph).strip() for paragraph in as_list(paragraphs)))


def _settings(source: str) -> dict[str, Document]:
    """A callback has no project to ask, so it is given those of `ansible.constants` that it may read."""
    return {
        name: {"env": [{"name": setting.variable}], "ini": [{"section": "defaults", "key": setting.key}]}
        for name, setting in SETTINGS.items()
        if re.search(rf"\b{name}\b", source) or (name == "DISPLAY_ARGS_TO_STDOUT" and "callback.default" in source)
    }


def _sources(options: dict[str, Document]) -> Table:
    """In Ansible the last source that is set wins, and in a manifest the first."""
    parameters = {}
    for name, definition in options.items():
        env = [source["name"] for source in reversed(as_list(definition.get("env")))]
        ini = [{key: source[key] for key in ("section", "key")} for source in reversed(as_list(definition.get("ini")))]
        if env or ini:
            description = _prose(definition.get("description"))
            parameters[CONFIGURED + name] = {"type": "raw", "description": description, "env": env, "ini": ini}
    return parameters


def _parameter(definition: Document) -> Table:
    """Defaults and choices go in the text, where one that contradicts its type can't spoil the manifest."""
    description = _prose(definition.get("description"))
    for key in "choices", "default", "aliases":
        if definition.get(key) not in (None, []):
            value = list(definition[key]) if key == "choices" and isinstance(definition[key], dict) else definition[key]
            description += f" {key.title()}: {json.dumps(value, default=str)}."
    kind = str(definition.get("type", "str"))
    return {
        "description": description.strip(),
        "type": kind if kind in _TYPES else "raw",
        "required": definition.get("required") is True,
    }


def _section(kinds: str, name: str, table: Table) -> str:
    parameters = table.get("parameters")
    lines = [f"[{kinds}.{_toml(name)}]", *_entries(table | {"parameters": None})]
    if parameters:
        lines += [f"[{kinds}.{_toml(name)}.parameters]", *_entries(parameters)]
    return "\n".join(lines) + "\n"


def _entries(table: Table) -> list[str]:
    """Whatever is empty or false is the manifest's default."""
    return [f"{_toml(key)} = {_toml(value)}" for key, value in table.items() if value]


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_entries(value)) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
