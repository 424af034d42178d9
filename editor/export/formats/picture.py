"""Export of the map as a picture."""

from pathlib import Path

from frozendict import frozendict

from hexwright.editor.export.formats.base import Exporter
from hexwright.schema.catalog.rulebook import rules_for


class PictureExporter(Exporter):
    id, title, shortcut, icon = "picture", "Export Picture…", "Ctrl+E", "picture"
    hint = "Save the map, with the layers that are shown, as a PNG or SVG image."
    suffixes = frozendict({".png": "PNG image", ".svg": "SVG drawing"})
    takes = ("width", "side", "hidden")

    def write(self, path: Path) -> str:
        from hexwright.editor.export.pictures import save_picture

        scenario, options = self.scenario, self.options
        if options.side:
            from hexwright.editor.export.publish.knowledge import known_to, side_called

            scenario = known_to(scenario, side_called(scenario, options.side))
        save_picture(scenario, rules_for(scenario), path, options.width, options.hidden)
        return f"Drew {scenario.title} in {path}."
