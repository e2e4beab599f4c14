"""Names that once bridged Python versions."""
