"""The kinds of file that a scenario is exported as. The File menu, `convert` and `render` offer each of them.

They are listed before Qt is loaded, so each imports what it draws with only when it writes.
"""

from pkgutil import resolve_name

from hexwright.editor.export.formats.base import Exporter

_EXPORTERS = (
    "picture:PictureExporter",
    "sheet:SheetExporter",
    "m44:M44Exporter",
    "vassal:VassalExporter",
    "playable:PlayableExporter",
)

EXPORTERS: list[type[Exporter]] = [resolve_name(f"{__name__}.{name}") for name in _EXPORTERS]
BY_SUFFIX = {suffix: exporter for exporter in EXPORTERS for suffix in exporter.suffixes}
