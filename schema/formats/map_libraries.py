"""The libraries that only real ground needs. They are not made for every computer, so they may be missing."""

import sys
from importlib import import_module
from subprocess import list2cmdline

from hexwright.schema.base.installation import IS_APPLICATION
from hexwright.schema.base.problems import HexwrightError


def require(*names: str, needed_for: str = "Working with real ground") -> None:
    """Raises `HexwrightError`, saying what to do, unless all of these can be imported."""
    if missing := [name for name in names if not _loads(name)]:
        libraries = f"{'libraries' if missing[1:] else 'library'} {' and '.join(missing)}"
        if IS_APPLICATION:
            raise HexwrightError(
                f"{needed_for} needs the {libraries}, which cannot be loaded. Unzip Hexwright again."
            )
        # Windows runs the editor with a Python that shows no output.
        python = sys.executable.replace("pythonw.exe", "python.exe")
        command = list2cmdline([python, "-m", "pip", "install", "--only-binary=:all:", *missing])
        raise HexwrightError(
            f"{needed_for} needs the {libraries}, which this computer lacks. The rest of Hexwright works as usual."
            f"\n\nTo install what is missing, type this in a terminal:\n{command}\n\n"
            "If that finds no version for this computer, the manual's page on installing says which Python has one. "
            "A map that is made on another computer will also open here."
        )


def _loads(name: str) -> bool:
    try:
        import_module(name)
    except ImportError:
        return False
    return True
