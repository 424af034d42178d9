"""Widgets, messages, the theme, and forms made from JSON Schemas."""
