"""Makes templates from `grammar.txt`, and values for their variables."""

import re
from dataclasses import dataclass
from pathlib import Path
from random import Random

from values import KINDS, literal, value

# The share of holes that get an expression of any type, to try the errors and coercions.
MISFITS = 0.04
VARIABLES_OF_A_KIND = 6
HOLE = re.compile(r"<([a-z_]+)>")


@dataclass
class Batch:
    variables: dict[str, object]
    templates: list[str]

    def variables_of(self, template: str) -> dict[str, object]:
        words = set(re.findall(r"\w+", template))
        return {name: data for name, data in self.variables.items() if name in words}


def read_grammar() -> dict[str, list[str]]:
    rules: dict[str, list[str]] = {}
    for line in Path(__file__).with_name("grammar.txt").read_text(encoding="utf-8").splitlines():
        if heading := re.fullmatch(r"== (\w+)", line):
            section = rules.setdefault(heading[1], [])
        elif line and not line.startswith("#"):
            section.extend(line.split(" ¦ "))
    return rules


RULES = read_grammar()


def expression(random: Random, kind: str, depth: int) -> str:
    if kind == "any" or (kind in KINDS and random.random() < MISFITS):
        kind = random.choice(KINDS)
    if kind not in KINDS:
        return fill(random, random.choice(RULES[kind]), depth)
    if depth > 0:
        return f"({fill(random, random.choice(RULES[kind] + RULES['every']).replace('<same>', f'<{kind}>'), depth)})"
    if random.random() < 0.5:
        return f"{kind}{random.randrange(VARIABLES_OF_A_KIND)}"
    return literal(value(random, kind))


def fill(random: Random, rule: str, depth: int) -> str:
    def hole(found: re.Match[str]) -> str:
        is_word = found[1] not in (*KINDS, "any")
        return expression(random, found[1], depth if is_word else random.choice([0, 0, depth - 1]))

    return HOLE.sub(hole, rule)


def template(random: Random) -> str:
    depth = random.choice([1, 1, 1, 2, 2, 3])
    if random.random() < 0.12:
        return fill(random, random.choice(RULES["statement"]), depth).replace("⏎", "\n")
    kind = random.choices(KINDS, [len(RULES[kind]) for kind in KINDS])[0]
    return random.choice(RULES["output"]).replace("<same>", expression(random, kind, depth))


def batch(seed: str, size: int, only: str) -> Batch:
    random = Random(seed)
    variables = {f"{kind}{number}": value(random, kind) for kind in KINDS for number in range(VARIABLES_OF_A_KIND)}
    templates: list[str] = []
    while len(templates) < size:
        if re.search(only, made := template(random)):
            templates.append(made)
    return Batch(variables, templates)
