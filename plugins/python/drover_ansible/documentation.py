"""Reads a plugin's `DOCUMENTATION`, which is also where its options are declared."""

import ast
import importlib
import warnings
from typing import Any

import yaml

import drover
from drover_ansible.fragments import BUILT_IN

type Document = dict[str, Any]


def constants(source: str) -> dict[str, Any]:
    """The literals that the file assigns at its top level or in a class, found without running it."""
    with warnings.catch_warnings(action="ignore"):
        statements = ast.parse(source).body
    members = [member for statement in statements if isinstance(statement, ast.ClassDef) for member in statement.body]
    found = {}
    for statement in members + statements:
        match statement:
            case ast.Assign(targets=[ast.Name(name)], value=ast.Constant(value)):
                found[name] = value
            case ast.AnnAssign(target=ast.Name(name), value=ast.Constant(value)):
                found[name] = value
    return found


def parse(text: object) -> Document:
    try:
        document = yaml.safe_load(text) if isinstance(text, str) else None
    except yaml.YAMLError as error:
        raise drover.Error(f"its DOCUMENTATION is not YAML: {error}") from None
    return document if isinstance(document, dict) else {}


def options(document: Document, *, lenient: bool = False) -> dict[str, Document]:
    """With those of its fragments. The plugin's own keys win."""
    merged = _own_options(document)
    for name in as_list(document.get("extends_documentation_fragment")):
        fragment = _fragment(str(name))
        if fragment is None and not lenient:
            raise drover.Error(f"drover can't find the documentation fragment '{name}', which declares its options")
        for option, definition in (fragment or {}).items():
            merged[option] = definition | merged.get(option, {})
    return merged


def as_list(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    return [] if value is None else [value]


def _own_options(document: Document) -> dict[str, Document]:
    declared = document.get("options")
    if not isinstance(declared, dict):
        return {}
    return {str(name): definition if isinstance(definition, dict) else {} for name, definition in declared.items()}


def _fragment(name: str) -> dict[str, Document] | None:
    name = name.removeprefix("ansible.builtin.").removeprefix("ansible.legacy.")
    if name.count(".") < 2:
        return BUILT_IN.get(name)
    namespace, collection, *path = name.split(".")
    # The last part is either the file or one of its sections.
    for file, section in (path, "DOCUMENTATION"), (path[:-1], path[-1].upper()):
        try:
            module = importlib.import_module(
                ".".join(["ansible_collections", namespace, collection, "plugins", "doc_fragments", *file])
            )
        except ImportError:
            continue
        if text := getattr(getattr(module, "ModuleDocFragment", None), section, None):
            return _own_options(parse(text))
    return None
