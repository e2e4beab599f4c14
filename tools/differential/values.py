"""Values of each kind, with more of the awkward ones than chance would give."""

import re
from collections.abc import Callable
from random import Random

WORDS = re.findall(
    r"\S+",
    """a b A web db Web01 nginx hello_world foo-bar é ß İ 日本 😀 0 1 42 -7 007 1.5 1e3 0x1f yes no true None null ~
    a.b a/b /etc/x.conf a=b a,b a:b it's "q" <b> a&b %s {} #x * [x] a\\b 10.0.0.1 2020-01-02 1.2.3 1.10""",
)
GAPS = [" ", " ", " ", "  ", ",", "-", "_", ".", "/", "\n", "\t", ": ", ""]
KEYS = ["a", "b", "c", "name", "port", "Z", "é", "x y"]
INTEGERS = [0, 0, 1, 1, 2, 3, -1, -2, 5, 7, 10, 12, 100, 255, -128, 1024, 65536, 2**31, 2**53 + 1, 2**64, -(2**130)]
FLOATS = [0.0, -0.0, 0.1, 0.5, 1.0, 1.5, 2.5, -2.5, 2.675, 3.14159, 100.0, 1234.5678, 1e-5, 1e16, 1.5e22, -0.001]
ADDRESSES = re.findall(
    r"\S+",
    """192.168.1.5 192.168.1.5/24 10.0.0.0/8 10.0.0.1/30 172.16.0.0/255.255.0.0 8.8.8.8/32 10.0.0.0/31 127.0.0.1
    224.0.0.1 0.0.0.0/0 ::1 fe80::1/10 2001:db8::/32 2001:db8::5/64 2600::1 ::ffff:1.2.3.4 host 1.2.3 3232235777""",
)


def text(random: Random) -> str:
    pieces = [random.choice(WORDS) + random.choice(GAPS) for _ in range(random.choice([0, 0, 0, 1, 1, 2, 5, 24]))]
    return random.choice(["", "", "", "", " "]) + "".join(pieces) + random.choice([*WORDS, "", "", "", "\n"])


def several(random: Random, item: Callable[[Random], object]) -> list[object]:
    return [item(random) for _ in range(random.choice([0, 1, 2, 3, 3, 4, 6]))]


def anything(random: Random) -> object:
    kind = random.choice(["str", "str", "int", "int", "float", "bool", "none", "none", "ints", "strs", "dict"])
    return None if kind == "none" else value(random, kind)


def record(random: Random) -> object:
    extra = {"tags": several(random, lambda _: random.choice(WORDS))} if random.random() < 0.8 else {}
    return {"name": random.choice(WORDS[:8]), "port": random.choice(INTEGERS[:12]), "on": random.random() < 0.5} | extra


MAKERS: dict[str, Callable[[Random], object]] = {
    "str": text,
    "int": lambda random: random.choice(INTEGERS),
    "float": lambda random: random.choice([random.choice(FLOATS), round(random.uniform(-999, 999), 3)]),
    "bool": lambda random: random.random() < 0.5,
    "ints": lambda random: several(random, lambda _: random.choice(INTEGERS[:17])),
    "strs": lambda random: several(random, lambda _: random.choice(WORDS)),
    "list": lambda random: several(random, anything),
    "dict": lambda random: {random.choice(KEYS): anything(random) for _ in range(random.choice([0, 1, 2, 3]))},
    "records": lambda random: several(random, record),
    "address": lambda random: random.choice(ADDRESSES),
}
KINDS = list(MAKERS)


def value(random: Random, kind: str) -> object:
    return MAKERS[kind](random)


def literal(data: object) -> str:
    """As Jinja. Braces are kept apart, where two would end the expression."""
    match data:
        case dict():
            return "{ " + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in data.items()) + " }"
        case list():
            return "[" + ", ".join(map(literal, data)) + "]"
        case int() | float() if repr(data).startswith("-"):
            return f"({data!r})"
        case _:
            return repr(data)
