"""Parsing of loosely typed values."""
