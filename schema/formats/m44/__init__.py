"""Scenarios in the .m44 format of the Memoir '44 editor."""

from hexwright.schema.formats.m44.importing import import_m44

__all__ = ["import_m44"]
