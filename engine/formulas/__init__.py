"""Designers' formulas.

Python's parser reads them, and a compiler that knows only our own names turns them into closures, once.
Nothing is ever passed to `eval`, and no name or attribute is looked up in Python.
"""

from hexwright.engine.formulas.compiler import Compiler
from hexwright.engine.formulas.values import NUMBER, SIDE, TRUTH, UNIT, FormulaError, Getter, Scope, Value

__all__ = ["NUMBER", "SIDE", "TRUTH", "UNIT", "Compiler", "FormulaError", "Getter", "Scope", "Value"]
