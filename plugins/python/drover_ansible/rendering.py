"""Renders a plugin's own template text: by the engine where there is a project, and otherwise by Jinja."""

import itertools
from collections.abc import Callable, Mapping
from typing import Any

import jinja2
from jinja2 import nodes

import drover
from ansible.errors import AnsibleTemplateError, AnsibleTemplateSyntaxError, AnsibleUndefinedVariable
from drover_ansible.jinja import Environment
from drover_ansible.running import current, unsupported
from drover_ansible.values import to_engine
from drover_ansible.variables import Variables

_DELIMITERS = [f"{tag}_{end}_string" for tag in ("block", "variable", "comment") for end in ("start", "end")]
SYNTAX = frozenset([*_DELIMITERS, "trim_blocks", "lstrip_blocks", "newline_sequence"])
_GLOBALS = frozenset(
    ["lookup", "query", "q", "now", "undef", "omit", "range", "dict", "lipsum", "cycler", "joiner", "namespace"]
)
_INCLUSIONS = (nodes.Include, nodes.Import, nodes.FromImport, nodes.Extends)
_HEADER = "#jinja2:"
_file_numbers = itertools.count()


def render(
    text: str,
    variables: Mapping[str, Any],
    settings: Mapping[str, Any],
    *,
    keep_backslashes: bool,
    resolve: Callable[[Any], Any],
) -> Any:
    """`resolve` templates the value of a variable that the plugin gave."""
    syntax = {name: value for name, value in settings.items() if name != "searchpath"}
    if unknown := sorted(syntax.keys() - SYNTAX):
        raise unsupported(f"the template option `{unknown[0]}` in a Python plugin")
    environment = Environment(keep_trailing_newline=True, **syntax)
    try:
        if keep_backslashes and "\\" in text:
            text = _double_backslashes(text, environment)
        tree = environment.parse(text)
    except jinja2.TemplateSyntaxError as error:
        raise AnsibleTemplateSyntaxError(f"Syntax error in template: {error.message}") from None
    if settings.get("searchpath") and tree.find(_INCLUSIONS):  # type: ignore[arg-type]
        raise unsupported("`searchpath` for a template that includes another")

    given = variables.known() if isinstance(variables, Variables) else dict(variables)
    used = {node.name for node in tree.find_all(nodes.Name) if node.ctx == "load"}
    given |= {name: resolve(given[name]) for name in used & given.keys()}
    if not current().has_project:
        return _by_jinja(text, environment, given)
    # The engine lays these over the task's variables, which the plugin may have left out on purpose.
    hidden = variables.removed if isinstance(variables, Variables) else used - given.keys() - _GLOBALS
    given |= {name: drover.Marker(f"'{name}' is undefined") for name in hidden}
    return _by_engine(text, environment, given)


def check(value: Any) -> Any:
    """Raises the error of a marker that a value is or holds, so that the plugin can catch it."""
    if isinstance(value, drover.Marker):
        raise (AnsibleUndefinedVariable if value.is_undefined else AnsibleTemplateError)(value.reason)
    if type(value) in (list, dict):
        for item in value.values() if type(value) is dict else value:
            check(item)
    return value


def _double_backslashes(text: str, environment: Environment) -> str:
    """Between `{{ }}`, Ansible takes a backslash in a string as it is. A template file reads it as an escape."""
    pieces = []
    in_expression = False
    for _, token, piece in environment.overlay(trim_blocks=False, lstrip_blocks=False).lex(text):
        if token in ("variable_begin", "variable_end"):
            in_expression = token == "variable_begin"
        pieces.append(piece.replace("\\", "\\\\") if in_expression and token == "string" else piece)
    return "".join(pieces)


def _by_jinja(text: str, environment: Environment, variables: Mapping[str, Any]) -> Any:
    if text.startswith(_HEADER):
        raise unsupported(f"a `{_HEADER}` header in the template of a {current().kind} plugin")
    try:
        body = text.removesuffix("\n")
        value = environment.from_string(body).render(variables)
        # A last line end doesn't turn a lone value into text.
        return value + text[len(body) :] if type(value) is str else check(to_engine(value))
    except jinja2.UndefinedError as error:
        raise AnsibleUndefinedVariable(error.message) from None
    except jinja2.TemplateError as error:
        raise AnsibleTemplateError(error.message) from None


def _by_engine(text: str, syntax: Environment, variables: Mapping[str, Any]) -> Any:
    path = f"{drover.fs.scratch_directory()}/template-{next(_file_numbers)}"
    drover.fs.write(path, text)
    try:
        value = drover.project.render_file(
            path,
            variables=to_engine(variables),
            trim_blocks=syntax.trim_blocks,
            lstrip_blocks=syntax.lstrip_blocks,
            newline=syntax.newline_sequence,
            block_delimiters=(syntax.block_start_string, syntax.block_end_string),
            variable_delimiters=(syntax.variable_start_string, syntax.variable_end_string),
            comment_delimiters=(syntax.comment_start_string, syntax.comment_end_string),
        )
    except drover.Error as error:
        raise AnsibleTemplateError(error.message, help_text=error.hint) from None
    return check(value)
