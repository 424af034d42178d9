"""The kinds of file that Hexwright opens, in the terms that each system is told of them. Nothing here needs Qt."""

import sys
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.model import manifest

if sys.platform == "win32":
    import ctypes
    import winreg

IDENTIFIER = "org.hexwright.editor"
_CLASSES = r"Software\Classes"


class FileType(NamedTuple):
    suffix: str
    title: str
    is_ours: bool = True
    """Whether the format is. If not, its maker's program comes first."""

    @property
    def name(self) -> str:
        return self.suffix.lstrip(".")

    @property
    def mime(self) -> str:
        return f"application/x-{self.name}"


FILE_TYPES = (
    FileType(manifest.SUFFIX, "Hexwright pack"),
    FileType(".hexturn", "Hexwright turn"),
    FileType(".m44", "Memoir '44 scenario", is_ours=False),
)
SHARED_SUFFIXES = (*YAML_SUFFIXES, ".json")
"""Scenarios, campaigns and games. Most such files are other programs', so Hexwright is only offered for them."""


def mime_package() -> str:
    """For Linux. The shared endings are left out, since there a user's own program that lists one takes it over."""
    kinds = "".join(
        f'<mime-type type="{kind.mime}"><comment>{kind.title}</comment>'
        f'<icon name="hexwright"/><glob pattern="*{kind.suffix}"/></mime-type>\n'
        for kind in FILE_TYPES
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">\n{kinds}</mime-info>\n'
    )


def bundle_keys() -> dict[str, object]:
    """For the Info.plist of a macOS application."""

    def identifier(kind: FileType) -> str:
        return f"org.hexwright.{kind.name}"

    def declared(kind: FileType) -> dict[str, object]:
        return {
            "UTTypeIdentifier": identifier(kind),
            "UTTypeDescription": kind.title,
            "UTTypeConformsTo": ["public.data", "public.content"],
            "UTTypeTagSpecification": {"public.filename-extension": [kind.name]},
        }

    def opened(title: str, rank: str, *identifiers: str) -> dict[str, object]:
        return {
            "CFBundleTypeName": title,
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": rank,
            "LSItemContentTypes": list(identifiers),
        }

    return {
        "UTExportedTypeDeclarations": [declared(kind) for kind in FILE_TYPES if kind.is_ours],
        "UTImportedTypeDeclarations": [declared(kind) for kind in FILE_TYPES if not kind.is_ours],
        "CFBundleDocumentTypes": [
            *(opened(k.title, "Owner" if k.is_ours else "Default", identifier(k)) for k in FILE_TYPES),
            opened("Scenario, campaign or game", "Alternate", "public.yaml", "public.json"),
        ],
    }


def registry_values(program: PurePath) -> dict[tuple[str, str], str]:
    """For Windows, by key and name. None is an ending's default, which is for the user to choose."""
    command, application = f'"{program}" "%1"', rf"Applications\{program.name}"
    values = {
        (application, "FriendlyAppName"): "Hexwright",
        (rf"{application}\shell\open\command", ""): command,
    }
    for suffix in (*SHARED_SUFFIXES, *(kind.suffix for kind in FILE_TYPES)):
        values[rf"{application}\SupportedTypes", suffix] = ""
    for kind in FILE_TYPES:
        key = _class_of(kind)
        values[key, ""] = kind.title
        values[rf"{key}\DefaultIcon", ""] = f'"{program}",0'
        values[rf"{key}\shell\open\command", ""] = command
        values[rf"{kind.suffix}\OpenWithProgids", key] = ""
    return values


def _class_of(kind: FileType) -> str:
    return f"Hexwright.{kind.name}"


def register(program: PurePath) -> None:
    """Tell Windows, for this user. An ending that no program has yet becomes ours. Raises `OSError`."""
    if sys.platform == "win32":
        values = registry_values(program)
        for kind in FILE_TYPES:
            if not _default_of(kind):
                values[kind.suffix, ""] = _class_of(kind)
        for (key, name), value in values.items():
            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"{_CLASSES}\{key}") as opened:
                winreg.SetValueEx(opened, name, 0, winreg.REG_SZ, value)
        _tell_explorer()


def unregister(program: PurePath) -> None:
    """Take out what `register` put in, and nothing of another program's."""
    if sys.platform == "win32":
        user = winreg.HKEY_CURRENT_USER
        defaults = [(kind.suffix, "") for kind in FILE_TYPES if _default_of(kind) == _class_of(kind)]
        for key, name in (*registry_values(program), *defaults):
            with suppress(FileNotFoundError):
                with winreg.OpenKey(user, rf"{_CLASSES}\{key}", access=winreg.KEY_SET_VALUE) as opened:
                    winreg.DeleteValue(opened, name)
                while key and _is_empty(key):
                    winreg.DeleteKey(user, rf"{_CLASSES}\{key}")
                    key = key.rpartition("\\")[0]
        _tell_explorer()


if sys.platform == "win32":

    def _default_of(kind: FileType) -> str:
        """The class that opens it, for this user or else for all."""
        for root in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
            with suppress(FileNotFoundError):
                if found := winreg.QueryValue(root, rf"{_CLASSES}\{kind.suffix}"):
                    return found
        return ""

    def _is_empty(key: str) -> bool:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, rf"{_CLASSES}\{key}") as opened:
            return winreg.QueryInfoKey(opened)[:2] == (0, 0)

    def _tell_explorer() -> None:
        associations_changed = 0x08000000
        ctypes.windll.shell32.SHChangeNotify(associations_changed, 0, None, None)
