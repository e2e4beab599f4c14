"""Helpers that modules and controller plugins share."""
