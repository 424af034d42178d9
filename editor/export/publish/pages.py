"""Pages that can be painted on a screen, into a PDF or on a printer. Their unit is a tenth of a millimetre."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPainterPath, QPdfWriter

from hexwright.editor.art import ink
from hexwright.editor.export.publish.options import require_suffix
from hexwright.engine.base.words import counted
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog.outputs import Kind, write_output

MM = 10.0
PT = 25.4 * MM / 72
MAX_PAGES = 500

_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE")

Mark = Callable[[QPainter], object]
Progress = Callable[[int], object]
"""Told how many pages are done. It may raise, to stop the work."""


class Paper(NamedTuple):
    name: str
    wide: bool = False
    """Whether it lies on its side."""

    @classmethod
    def called(cls, name: str) -> "Paper":
        """With no name that is known, what is usual in the user's country."""
        country = QLocale.system().name().partition("_")[2]
        return cls(name if name in _SIZES else "letter" if country in _LETTER_COUNTRIES else "a4")

    def turned(self) -> "Paper":
        return self._replace(wide=not self.wide)

    @property
    def size(self) -> QSizeF:
        upright = QPageSize.size(_SIZES[self.name], QPageSize.Unit.Millimeter) * MM
        return upright.transposed() if self.wide else upright

    @property
    def orientation(self) -> QPageLayout.Orientation:
        return QPageLayout.Orientation.Landscape if self.wide else QPageLayout.Orientation.Portrait

    @property
    def layout(self) -> QPageLayout:
        layout = QPageLayout(QPageSize(_SIZES[self.name]), self.orientation, QMarginsF())
        layout.setMode(QPageLayout.Mode.FullPageMode)
        return layout


@dataclass
class Page:
    paper: Paper
    marks: list[Mark] = field(default_factory=list)

    def paint(self, painter: QPainter) -> None:
        ink.sharpen(painter)
        for mark in self.marks:
            painter.save()
            mark(painter)
            painter.restore()


class Printout(NamedTuple):
    title: str
    author: str
    pages: list[Page]
    true_size: bool = False
    """Whether it is spoilt by being fitted to the paper, as a map for miniatures is."""


def outline(box: QRectF, radius: float = 0) -> QPainterPath:
    return ink.rounded(box.x(), box.y(), box.width(), box.height(), radius)


def check_length(pages: int, advice: str) -> None:
    if pages > MAX_PAGES:
        raise HexwrightError(f"That would be more than the limit of {MAX_PAGES} pages. {advice}")


def paint_on(device: QPagedPaintDevice, pages: list[Page], progress: Progress | None = None) -> None:
    """Paint at true size, on a PDF or a printer."""
    device.setPageLayout(pages[0].paper.layout)
    painter = QPainter()
    if not painter.begin(device):
        raise HexwrightError("The printer could not be started. Check that it is on, or save a PDF instead.")
    try:
        for number, page in enumerate(pages):
            if number:
                device.setPageOrientation(page.paper.orientation)
                device.newPage()
            painter.resetTransform()
            painter.scale(device.logicalDpiX() / (25.4 * MM), device.logicalDpiY() / (25.4 * MM))
            page.paint(painter)
            if progress:
                progress(number + 1)
    except BaseException:
        # A printer would otherwise be sent the pages that were done.
        if hasattr(device, "abort"):
            device.abort()
        raise
    finally:
        painter.end()


def pdf_of(printout: Printout, progress: Progress | None = None) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(ink.printable(printout.title))
    writer.setCreator("Hexwright")
    writer.setAuthor(ink.printable(printout.author))
    paint_on(writer, printout.pages, progress)
    content = bytes(buffer.data().data())
    return _unscaled(content) if printout.true_size else content


def _unscaled(content: bytes) -> bytes:
    """Viewers fit a page to the paper, unless the PDF asks them not to. Qt has no way to ask."""
    from pypdf import PdfWriter
    from pypdf.generic import NameObject

    writer, marked = PdfWriter(io.BytesIO(content), incremental=True), io.BytesIO()
    writer.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
    writer.write(marked)
    return marked.getvalue()


def save_pdf(printout: Printout, path: Path, progress: Progress | None = None) -> str:
    """Write the file, and give a sentence that says so. After a `FileError`, any earlier file is whole."""
    require_suffix(path, ".pdf")
    write_output(path, pdf_of(printout, progress), Kind.PDF)
    return f"Wrote {printout.title} to {path}: {counted(len(printout.pages), 'page')}."
