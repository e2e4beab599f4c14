"""Arguments in the `key=value` form."""

import re
from collections.abc import Iterable

from ansible.errors import AnsibleParserError
from ansible.parsing.quoting import unquote

_TOKEN = re.compile(r"""\\["']|\{[{%#]|[}%#]\}|.""", re.DOTALL)
_ESCAPE = re.compile(r"""\\(?:U[0-9a-fA-F]{8}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|N\{[^}]+\}|[\\'"abfnrtv])""")
_PAIR = re.compile(r"(.+?)(?<!\\)=(.*)", re.DOTALL)
_COMMAND_OPTIONS = frozenset(
    ["creates", "removes", "chdir", "executable", "warn", "stdin", "stdin_add_newline", "strip_empty_ends"]
)


def split_args(args: str) -> list[str]:
    """Splits outside quotes and templates. A word keeps the line ends and the spare spaces that follow it."""
    words: list[str] = []
    word, quote, depth = "", "", 0
    for token in _TOKEN.findall(args):
        if token in (" ", "\n") and not quote and not depth:
            if word:
                words.append(word + token.strip(" "))
            elif words:
                words[-1] += token
            word = ""
            continue
        word += token
        if token in ("'", '"') and quote in ("", token):
            quote = "" if quote else token
        elif token in ("{{", "{%", "{#"):
            depth += 1
        elif token in ("}}", "%}", "#}"):
            depth = max(0, depth - 1)
    if quote or depth:
        raise AnsibleParserError(f"failed at splitting arguments, either an unbalanced jinja2 block or quotes: {args}")
    return [*words, word] if word else words


def join_args(s: Iterable[str]) -> str:
    text = ""
    for word in s:
        text += word if not text or text.endswith("\n") else f" {word}"
    return text


def parse_kv(args: str | None, check_raw: bool = False) -> dict[str, str]:
    options = {}
    free = []
    for word in split_args(args or ""):
        pair = _PAIR.fullmatch(_ESCAPE.sub(lambda escape: escape[0].encode().decode("unicode-escape"), word))
        if pair is None:
            free.append(word.replace("\\=", "="))
        elif check_raw and pair[1] not in _COMMAND_OPTIONS:
            free.append(word)
        else:
            options[pair[1].strip()] = unquote(pair[2].strip())
    return options | ({"_raw_params": join_args(free)} if free else {})
