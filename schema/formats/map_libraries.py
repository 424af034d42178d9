"""The libraries that only real ground needs. They are not made for every computer, so they may be missing."""

import sys
from importlib import import_module

from hexwright.schema.problems import HexwrightError


def require(*names: str, needed_for: str = "Working with real ground") -> None:
    """Raises `HexwrightError`, saying what to do, unless all of these can be imported."""
    if missing := [name for name in names if not _loads(name)]:
        libraries = f"{'libraries' if missing[1:] else 'library'} {' and '.join(missing)}"
        raise HexwrightError(
            f"{needed_for} needs the {libraries}, which this computer lacks. The rest of Hexwright works as usual.\n"
            "To install what is missing, type this in a terminal:\n"
            f'"{sys.executable}" -m pip install --only-binary=:all: {" ".join(missing)}\n'
            "If that finds no version for this computer, update its system, or make the map on another "
            "computer. The scenario will open here."
        )


def _loads(name: str) -> bool:
    try:
        import_module(name)
    except ImportError:
        return False
    return True
