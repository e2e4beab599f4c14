"""The checks of argument validation, for use one at a time."""

from ansible.module_utils._arguments.conversions import (
    check_type_bits,
    check_type_bool,
    check_type_bytes,
    check_type_dict,
    check_type_float,
    check_type_int,
    check_type_jsonarg,
    check_type_list,
    check_type_path,
    check_type_raw,
    check_type_str,
)
from ansible.module_utils._arguments.rules import (
    check_missing_parameters,
    check_mutually_exclusive,
    check_required_arguments,
    check_required_by,
    check_required_if,
    check_required_one_of,
    check_required_together,
    count_terms,
)

__all__ = [
    "check_missing_parameters",
    "check_mutually_exclusive",
    "check_required_arguments",
    "check_required_by",
    "check_required_if",
    "check_required_one_of",
    "check_required_together",
    "check_type_bits",
    "check_type_bool",
    "check_type_bytes",
    "check_type_dict",
    "check_type_float",
    "check_type_int",
    "check_type_jsonarg",
    "check_type_list",
    "check_type_path",
    "check_type_raw",
    "check_type_str",
    "count_terms",
]
