"""Takes only the Qt plug-ins that Hexwright uses. The others would bring QML, networking and GTK with them."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

_FOLDERS = ("iconengines", "imageformats", "styles", "wayland-decoration-client")
_PLATFORMS = ("qwindows", "qcocoa", "qxcb", "qwayland", "qoffscreen")
_NAMES = (*_PLATFORMS, "xdg-shell", "qxdgdesktopportal", "compose", "ibus")


def _is_used(plug_in: Path) -> bool:
    name = plug_in.stem.removeprefix("lib").removesuffix("platforminputcontextplugin")
    return name.removesuffix("-generic") in _NAMES or (plug_in.parent.name in _FOLDERS and name != "qpdf")


hiddenimports, _binaries, datas = add_qt6_dependencies(__file__)
binaries = [(source, folder) for source, folder in _binaries if _is_used(Path(source))]
