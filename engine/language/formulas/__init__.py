"""Designers' formulas.

Python's parser reads them, and a compiler that knows only our own names turns them into closures, once.
Nothing is ever passed to `eval`, and no name or attribute is looked up in Python.
"""
