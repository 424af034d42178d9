"""Saying what to do when Qt cannot start. Left to itself, it aborts with a message for programmers."""

import ctypes
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from hexwright.schema.base.problems import HexwrightError

# The system libraries that Qt's wheels need on Linux, with their packages in Debian and in Fedora.
_FOR_DRAWING = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl"),
    "libGL.so.1": ("libgl1", "libglvnd-glx"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
_FOR_X11 = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
_NO_DISPLAY = (
    "The editor needs a desktop to open its window on, and {}.\n"
    "Start it from a terminal on your desktop, or connect with “ssh -X”.\n"
    "Every other command works without one: see “hexwright --help”."
)


def _is_installed(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _missing(libraries: Mapping[str, tuple[str, str]]) -> list[str]:
    return [name for name in libraries if sys.platform == "linux" and not _is_installed(name)]


def debian_packages(*, window: bool) -> list[str]:
    """What this system lacks for drawing, and for a `window` too."""
    libraries = _FOR_DRAWING | _FOR_X11 if window else _FOR_DRAWING
    has_fonts = any(Path("/usr/share/fonts").rglob("*.[ot]tf"))
    packages = dict.fromkeys(libraries[name][0] for name in _missing(libraries))
    return [*packages, *["fonts-dejavu-core"] * (not has_fonts)]


def _advice(libraries: Mapping[str, tuple[str, str]]) -> str:
    """How to install those of the libraries that are missing, or nothing if none is."""
    missing = _missing(libraries)
    if not missing:
        return ""
    debian, fedora = (
        " ".join(dict.fromkeys(libraries[name][system] for name in missing)) for system in (0, 1)
    )
    return (
        f"Hexwright draws with Qt, which needs what this system lacks: {', '.join(missing)}.\n"
        f"  On Debian, Ubuntu or Mint:  sudo apt install {debian}\n"
        f"  On Fedora:                  sudo dnf install {fedora}"
    )


@contextmanager
def loading_qt() -> Iterator[None]:
    """Wrap the first import of anything that draws."""
    try:
        yield
    except ImportError as error:
        if (error.name or "").startswith("hexwright"):
            raise
        again = f"Qt, which Hexwright draws with, cannot be loaded: {error}\nInstall Hexwright again."
        raise HexwrightError(_advice(_FOR_DRAWING) or again) from None


def check_display() -> None:
    """Raise `HexwrightError` if it is plain that no window can open."""
    if sys.platform in ("win32", "darwin"):
        return
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if platform != "xcb" and (platform or os.environ.get("WAYLAND_DISPLAY")):
        return
    if not os.environ.get("DISPLAY"):
        raise HexwrightError(_NO_DISPLAY.format("there is none here"))
    if advice := _advice(_FOR_DRAWING | _FOR_X11):
        raise HexwrightError(advice)


def display_advice() -> str:
    """What to do when Qt finds that the display does not answer."""
    where = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY")
    cause = f"the display “{where}” does not answer" if where else "Qt found none that it can use"
    return _advice(_FOR_X11) or _NO_DISPLAY.format(cause)


if __name__ == "__main__":
    # For run.py, which offers to install them.
    print(*debian_packages(window=sys.argv[1:] == ["window"]))
