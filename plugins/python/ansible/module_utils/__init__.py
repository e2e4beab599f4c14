"""The part of the API that modules import."""
