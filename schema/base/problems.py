"""What can be wrong with a file, in a designer's words."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from hexwright.schema.base.data import Data, KeyPath
from hexwright.schema.base.hexes import Hex

Severity = Literal["error", "warning", "note"]

COMMA_HINT = "Between { and }, YAML ends a value at a comma: put a value that holds one in quotation marks."


@dataclass(frozen=True)
class Fix:
    """An obvious remedy: put `value` at `path`, rename the key there, or with neither, remove it."""

    label: str
    path: KeyPath
    value: Data = None
    rename: str = ""


@dataclass(frozen=True)
class Elsewhere:
    """Where a problem is, if that is in a rules file that the scenario names."""

    file: str
    line: int
    message: str


@dataclass(frozen=True)
class Problem:
    """An error stops play. A warning is odd but playable."""

    severity: Severity
    code: str
    message: str
    path: KeyPath = ()
    hex: Hex | None = None
    line: int | None = None
    fix: Fix | None = None
    elsewhere: Elsewhere | None = None


def errors_in(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


class HexwrightError(Exception):
    """Something that the user can put right. Its text is fit to show as it is."""


class FileError(HexwrightError):
    """A file cannot be read or written at all."""

    def __init__(self, file: object, cause: str, line: int | None = None) -> None:
        super().__init__(file, cause, line)
        self.file, self.cause, self.line = str(file), cause, line

    def __str__(self) -> str:
        if not self.file:
            return self.cause
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.cause}"


def likely(word: str, known: Iterable[str]) -> str | None:
    """The known word that was probably meant."""
    by_lower = {option.lower(): option for option in known}
    close = difflib.get_close_matches(word.lower()[:100], by_lower, n=1, cutoff=0.6)
    return by_lower[close[0]] if close else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the likely word, or else the choices."""
    options = sorted(set(known))
    if guess := likely(word, options):
        return f"Did you mean “{guess}”?"
    if not options:
        return "There are none to choose from."
    return f"Choose from: {', '.join(options[:12])}{', …' if len(options) > 12 else '.'}"


def quoted(value: object) -> str:
    """A user's value in quotation marks, cut short if it is long."""
    text = str(value)
    return f"“{text if len(text) <= 60 else text[:57] + '…'}”"
