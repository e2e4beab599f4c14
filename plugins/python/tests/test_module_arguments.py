"""Argument validation. The expected values and messages are ansible-core 2.22's."""

from __future__ import annotations

import unittest
from typing import Any

from running import run_main

from ansible.module_utils.basic import AnsibleModule

UNABLE = "and we were unable to convert to"
NESTED = {"type": "dict", "options": {"x": {"type": "int", "aliases": ["xx"]}, "y": {"default": "d", "choices": ["d"]}}}
NESTED_LIST = {**NESTED, "type": "list", "elements": "dict"}

CONVERSIONS: list[tuple[dict[str, Any], Any, Any]] = [
    ({}, 1, "1"),
    ({}, None, None),
    ({"default": "x"}, None, ""),
    ({"type": "int"}, "1e3", 1000),
    ({"type": "int"}, " 010 ", 10),
    ({"type": "bool"}, " Yes ", True),
    ({"type": "list"}, "a, b", ["a", " b"]),
    ({"type": "list", "elements": int}, ["1"], [1]),
    ({"type": "dict"}, 'a=1, b="x y" c=\\,d', {"a": "1", "b": "x y", "c": ",d"}),
    ({"type": "dict"}, "{'a':1}", {"a": 1}),
    ({"type": "json"}, {"a": 1}, '{"a": 1}'),
    ({"type": "bytes"}, "1.5K", 1536),
    ({"choices": ["yes", "no"]}, True, "yes"),
    (NESTED, {"xx": "1"}, {"xx": "1", "x": 1, "y": "d"}),
    ({**NESTED, "apply_defaults": True}, None, {"x": None, "y": "d"}),
    (NESTED_LIST, "x=1", [{"x": 1, "y": "d"}]),
]

REFUSALS: list[tuple[dict[str, Any], Any, str]] = [
    ({"type": "int"}, 1.5, f"argument 'a' is of type float {UNABLE} int: \"1.5\" cannot be converted to an int"),
    ({"type": "dict"}, "{x", f"argument 'a' is of type str {UNABLE} dict: unable to evaluate string as dictionary"),
    ({"choices": ["b", "c"]}, None, "value of a must be one of: b, c, got: None"),
    ({"choices": ["off", "no"]}, False, "value of a must be one of: off, no, got: False"),
    ({"type": "list", "choices": ["b"]}, "x,b,y", "value of a must be one or more of: b. Got no match for: x, y"),
    ({"required": True, "default": "b"}, "c", "internal error: required and default are mutually exclusive for a"),
    (NESTED, {"y": "q"}, "value of y must be one of: d, got: q found in a"),
    (NESTED, {"q": 1}, "Unsupported parameters for (mod) module: a.q. Supported parameters include: x, y (xx)."),
    (NESTED_LIST, [1], "Value '1' in the sub parameter field 'a' must be a list, not 'int'"),
]

RULES: list[tuple[dict[str, Any], dict[str, Any], str | None]] = [
    ({"mutually_exclusive": [["a", "b"]]}, {"a": 1, "b": None}, "parameters are mutually exclusive: a|b"),
    ({"mutually_exclusive": [["a", "d"]]}, {"a": 1}, None),
    ({"required_together": [["a", "d"]]}, {}, "parameters are required together: a, d"),
    ({"required_one_of": [["a", "b"]]}, {}, "one of the following is required: a, b"),
    ({"required_one_of": [["a", "b"]]}, {"a": None}, None),
    ({"required_if": [["d", "x", ["a", "b"]]]}, {"a": 1}, "d is x but all of the following are missing: b"),
    ({"required_if": [["d", "x", ["a", "b"], True]]}, {}, "d is x but any of the following are missing: a, b"),
    ({"required_if": [["d", "x", ["a", "b"], True]]}, {"a": 1}, None),
    ({"required_by": {"a": "b"}}, {"a": 1, "b": None}, "missing parameter(s) required by 'a': b"),
    ({"required_by": {"a": "b"}}, {"a": None}, None),
]


def validate(spec: dict[str, Any], arguments: dict[str, Any], **rules: Any) -> dict[str, Any]:
    def main() -> None:
        module = AnsibleModule(spec, **rules)
        module.exit_json(params=module.params)

    return run_main(main, arguments)


class Arguments(unittest.TestCase):
    def test_conversions(self) -> None:
        for option, given, expected in CONVERSIONS:
            with self.subTest(option=option, given=given):
                self.assertEqual(validate({"a": option}, {"a": given}), {"params": {"a": expected}})

    def test_refusals(self) -> None:
        for option, given, message in REFUSALS:
            with self.subTest(option=option, given=given):
                self.assertEqual(validate({"a": option}, {"a": given}), {"failed": True, "msg": message})

    def test_rules(self) -> None:
        for rules, given, message in RULES:
            with self.subTest(rules=rules, given=given):
                result = validate({"a": {}, "b": {}, "d": {"default": "x"}}, given, **rules)
                self.assertEqual(result.get("msg"), message)

    def test_warnings(self) -> None:
        result = validate({"a": NESTED_LIST, "password": {}}, {"a": [{"x": 1, "xx": 2}]})
        expected = ["Both option a[0].x and its alias a[0].xx are set.", "Module did not set no_log for password"]
        self.assertEqual(result["warnings"], expected)

    def test_deprecation(self) -> None:
        result = validate({"a": {"removed_in_version": "9.0", "removed_from_collection": "b.c"}}, {"a": 1})
        expected = {
            "msg": "Param 'a' is deprecated. See the module docs for more information",
            "collection_name": "b.c",
            "version": "9.0",
            "deprecator": {"resolved_name": "b.c", "type": None},
        }
        self.assertEqual(result["deprecations"], [expected])

    def test_check_mode_skips_a_module_without_support(self) -> None:
        expected = {"skipped": True, "msg": "remote module (mod) does not support check mode"}
        self.assertEqual(run_main(lambda: AnsibleModule({}), check=True), expected)

    def test_secrets_are_listed_wherever_they_come_from(self) -> None:
        spec = {"a": {"no_log": True}, "b": {"no_log": True, "fallback": (lambda: "found",)}}
        expected = {"params": {"a": "given", "b": "found"}, "_secrets": ["found", "given"]}
        self.assertEqual(validate(spec, {"a": "given"}), expected)

    def test_nested_secrets_are_listed_when_validation_fails(self) -> None:
        spec = {"a": {**NESTED_LIST, "options": {"p": {"no_log": True}}}}
        result = validate(spec, {"a": [{"p": "first"}, "p=second", 3]})
        self.assertEqual((result["failed"], result["_secrets"]), (True, ["first", "second"]))
