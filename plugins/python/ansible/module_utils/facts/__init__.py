"""Helpers for modules that gather facts."""
