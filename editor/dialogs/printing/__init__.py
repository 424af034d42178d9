"""Printing and publishing from the window. Only `commands` is loaded when the editor starts."""
