"""The small functions of `module_utils`. The expected values are ansible-core 2.22's."""

from __future__ import annotations

import importlib
import unittest
from typing import Any

CASES: list[tuple[str, tuple[Any, ...], Any]] = [
    ("common.text.converters.to_bytes", ("\udcff",), b"\xff"),
    ("common.text.converters.to_bytes", ("é\udcff", "ascii"), b"??"),
    ("common.text.converters.to_text", (None,), "None"),
    ("common.text.converters.jsonify", ({"a": b"x", "s": {1}},), '{"a": "x", "s": [1]}'),
    ("common.text.formatters.human_to_bytes", ("1 kilobyte",), 1024),
    ("common.text.formatters.bytes_to_human", (2**20, True), "1.00 Mb"),
    (
        "common.dict_transformations.camel_dict_to_snake_dict",
        ({"TargetGroupARNs": [{"HTTPEndpoint": 1}]},),
        {"target_group_arns": [{"http_endpoint": 1}]},
    ),
    ("common.dict_transformations.snake_dict_to_camel_dict", ({"a_b": 1}, True), {"AB": 1}),
    ("common.dict_transformations.dict_merge", ({"a": {"b": 1}}, {"a": {"d": 1}}), {"a": {"b": 1, "d": 1}}),
    (
        "common.dict_transformations.recursive_diff",
        ({"a": {"b": 1, "x": 1}}, {"a": {"x": 1}}),
        ({"a": {"b": 1}}, {"a": {}}),
    ),
    ("common.network.to_subnet", ("10.1.2.3", "255.255.0.0"), "10.1.0.0/16"),
    ("common.network.is_netmask", ("255.0.255.0",), False),
    ("common.network.is_mac", ("aa:bb-cc:dd:ee:ff",), False),
    (
        "common.parameters.remove_values",
        (["xaby", 123], ["ab", "12"]),
        ["x********y", "VALUE_SPECIFIED_IN_NO_LOG_PARAMETER"],
    ),
    ("compat.version.LooseVersion", ("1.02a",), "1.2a"),
    ("compat.version.StrictVersion", ("1.2.0b1",), "1.2b1"),
    ("six.moves.urllib.parse.quote", ("a b",), "a%20b"),
    ("urls.mask_url", ("http://u:p@h/x",), "http://****:****@h/x"),
]


class Helpers(unittest.TestCase):
    def test_cases(self) -> None:
        for path, arguments, expected in CASES:
            with self.subTest(path=path, arguments=arguments):
                module, _, name = f"ansible.module_utils.{path}".rpartition(".")
                self.assertEqual(getattr(importlib.import_module(module), name)(*arguments), expected)
