"""Reads keys from a project's .env file. No error quotes the file, which holds secrets."""

import re
from collections.abc import Iterator

import drover
from drover import project

# A blank line, a comment or an assignment. A quoted value may run over several lines.
STATEMENT = re.compile(
    r"""
    [ \t]*+
    (?:
        (?:export[ \t]+)? (?P<key>[A-Za-z_][\w.-]*) [ \t]* = [ \t]*+
        (?: '(?P<single>[^']*)' | "(?P<double>(?:[^"\\]|\\[\s\S])*)" | (?!['"])(?P<bare>.*?) )
        [ \t]*
    )?
    (?: (?<!\S)\#.* )?
    (?: \n | \Z )
    """,
    re.VERBOSE,
)
ESCAPE = re.compile(r"\\(.)")
ESCAPES = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "$": "$", "\\": "\\"}


@drover.lookup
def dotenv(keys: list[str], *, file: str, default: object = None) -> Iterator[object]:
    path = project.find_file("files", file)
    assignments = {statement["key"]: statement for statement in parse(path) if statement["key"]}
    for key in keys:
        if key in assignments:
            yield value_of(assignments[key])
        elif default is not None:
            yield default
        else:
            raise drover.Error(f"{path} doesn't set {key}", hint="add it there, or pass default=")


def parse(path: str) -> Iterator[re.Match[str]]:
    try:
        text = project.read_file(path).decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise drover.Error(f"{path} is not UTF-8") from None
    position = 0
    while position < len(text):
        statement = STATEMENT.match(text, position)
        if not statement:
            line = text.count("\n", 0, position) + 1
            raise drover.Error(f"line {line} of {path} is malformed", hint="write KEY=value, and close any quote")
        yield statement
        position = statement.end()


def value_of(assignment: re.Match[str]) -> str:
    single, double, bare = assignment.group("single", "double", "bare")
    if "${" in (bare or ESCAPE.sub("", double or "")):
        hint = "write the value out, or put it in single quotes if it is meant as it stands"
        raise drover.Error(f"{assignment['key']} refers to a variable, which is not supported", hint=hint)
    if double:
        return ESCAPE.sub(lambda escape: ESCAPES.get(escape[1], escape[0]), double)
    return single or bare or ""
