"""What Windows and macOS are told of the files that Hexwright opens."""

import plistlib
import sys
from pathlib import PureWindowsPath

import pytest

from hexwright.editor.window import file_types
from hexwright.engine.play.by_link import TURN_SUFFIX

PROGRAM = PureWindowsPath(r"C:\Users\Zoë\My Games\hexwright-editor.exe")


def test_macos_is_told_that_only_our_own_formats_are_ours():
    keys = plistlib.loads(plistlib.dumps(file_types.bundle_keys()))
    endings = {
        each["UTTypeIdentifier"]: "." + each["UTTypeTagSpecification"]["public.filename-extension"][0]
        for each in keys["UTExportedTypeDeclarations"] + keys["UTImportedTypeDeclarations"]
    }
    ranks = {
        endings.get(name, name): kind["LSHandlerRank"]
        for kind in keys["CFBundleDocumentTypes"]
        for name in kind["LSItemContentTypes"]
    }
    shared = {"public.yaml": "Alternate", "public.json": "Alternate"}
    assert ranks == {".hexpack": "Owner", TURN_SUFFIX: "Owner", ".m44": "Default", **shared}


def test_windows_only_offers_us_for_yaml_and_json():
    values = file_types.registry_values(PROGRAM)
    assert {key.split("\\")[0] for key, _ in values if key[0] == "."} == {".hexpack", ".hexturn", ".m44"}
    assert {".yaml", ".yml", ".json"} < {name for key, name in values if key.endswith("SupportedTypes")}
    commands = {value for (key, _), value in values.items() if key.endswith("command")}
    assert commands == {r'"C:\Users\Zoë\My Games\hexwright-editor.exe" "%1"'}


@pytest.mark.skipif(sys.platform != "win32", reason="needs the registry")
def test_another_programs_ending_stays_its_own_and_nothing_of_ours_is_left(monkeypatch):
    import winreg

    user, classes = winreg.HKEY_CURRENT_USER, r"Software\Hexwright tests\Registering"
    monkeypatch.setattr(file_types, "_CLASSES", classes)
    winreg.SetValue(user, rf"{classes}\.m44", winreg.REG_SZ, "Other.Editor")
    for _ in range(2):
        file_types.register(PROGRAM)
    defaults = [winreg.QueryValue(user, rf"{classes}\{ending}") for ending in (".m44", ".hexpack")]
    assert defaults == ["Other.Editor", "Hexwright.hexpack"]
    for _ in range(2):
        file_types.unregister(PROGRAM)
    assert winreg.QueryValue(user, rf"{classes}\.m44") == "Other.Editor"
    # A key that still has keys in it cannot be deleted.
    winreg.DeleteKey(user, rf"{classes}\.m44")
    winreg.DeleteKey(user, classes)
