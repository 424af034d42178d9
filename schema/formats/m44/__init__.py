"""Scenarios in the .m44 format of the Memoir '44 editor."""
