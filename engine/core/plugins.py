"""Command systems, combat models, victory rules and bots are found by entry point, the built-in ones too."""

from functools import cache
from importlib import metadata
from typing import Any

from hexwright.engine.base.words import listed
from hexwright.schema.base.installation import IS_APPLICATION
from hexwright.schema.base.problems import HexwrightError, quoted, suggestion

GROUPS = {"command": "command system", "combat": "combat model", "victory": "victory rule", "bot": "bot"}


class PluginError(HexwrightError):
    """A plug-in is missing or broken."""


@cache
def _installed() -> dict[str, dict[str, metadata.EntryPoint]]:
    points = metadata.entry_points()
    return {
        group: {point.name: point for point in points.select(group=f"hexwright.{group}")} for group in GROUPS
    }


def names(group: str) -> list[str]:
    """What is installed in a group. None of it is loaded."""
    return sorted(_installed()[group])


def package_of(group: str, name: str) -> str | None:
    """The Python package that a part comes in. None if it is not installed."""
    point = _installed()[group].get(name)
    return None if point is None else point.dist.name if point.dist else ""


def is_plugged_in(group: str, name: str) -> bool:
    """Whether a part is installed, and is not one of our own."""
    point = _installed()[group].get(name)
    return point is not None and not point.value.startswith("hexwright.")


def load(group: str, name: str, base: type = object) -> Any:
    """The class that a name stands for. Only installed packages are ever imported, never a user's file."""
    point = _installed()[group].get(name)
    if point is None:
        hint = suggestion(name, names(group))
        if IS_APPLICATION:
            hint += " A plug-in needs Hexwright installed with Python: see “Installing” in the manual."
        raise PluginError(
            f"There is no {GROUPS[group]} called {quoted(name)}, built in or plugged in. {hint}"
        )
    try:
        made = _loaded(point)
    except (Exception, SystemExit) as error:
        raise broken(group, name, error) from error
    if base not in getattr(made, "__mro__", ()):
        raise broken(group, name, TypeError(f"{point.value} is not a subclass of {base.__name__}"))
    if missing := sorted(getattr(made, "__abstractmethods__", ())):
        methods = f"method{'s' * (len(missing) > 1)} {listed(map(quoted, missing))}"
        raise PluginError(f"The plug-in {GROUPS[group]} {quoted(name)} is broken: it lacks the {methods}.")
    return made


@cache
def _loaded(point: metadata.EntryPoint) -> Any:
    return point.load()


def broken(group: str, name: str, error: BaseException) -> PluginError:
    return PluginError(
        f"The plug-in {GROUPS[group]} {quoted(name)} is broken: {type(error).__name__}: {error}"
    )
