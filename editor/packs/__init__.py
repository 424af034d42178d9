"""Packs in the window: building one, and opening one."""
