"""Export of the scenario sheet as a PDF. In the window, the print preview does this."""

import logging
from pathlib import Path

from frozendict import frozendict

from hexwright.editor.export.formats.base import Exporter


class SheetExporter(Exporter):
    id = "sheet"
    suffixes = frozendict({".pdf": "PDF"})
    takes = ("paper", "save_ink", "language", "side", "generated", "layout")

    def write(self, path: Path) -> str:
        from hexwright.editor.export.publish.languages import require_language
        from hexwright.editor.export.publish.pages import save_pdf
        from hexwright.editor.export.publish.sheet import sheet

        require_language([self.scenario], self.options.language)
        printout = sheet(self.scenario, self.options)
        saved = save_pdf(printout, path)
        for warning in printout.warnings:
            logging.getLogger(__name__).warning("%s", warning)
        return saved
