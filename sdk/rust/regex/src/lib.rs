//! Regular expressions in Python's syntax.
