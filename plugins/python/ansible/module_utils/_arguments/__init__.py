"""The steps of argument validation."""
