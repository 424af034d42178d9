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
    margin: float = 14 * MM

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


@dataclass(eq=False)
class Page:
    paper: Paper
    marks: list[Mark] = field(default_factory=list)
    bookmark: str = ""
    anchors: "list[tuple[str | Page, QRectF]]" = field(default_factory=list)
    """Where each heading is, and each link to another page."""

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
    warnings: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()
    """For a sheet: those that it was laid out with."""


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
    is_plain = not printout.true_size and not any(page.bookmark for page in printout.pages)
    return content if is_plain else _finished(content, printout)


def _finished(content: bytes, printout: Printout) -> bytes:
    """With what Qt cannot write: bookmarks, links, and a request that viewers do not fit a page to the paper."""
    from pypdf import PdfWriter
    from pypdf.generic import ArrayObject, DictionaryObject, Fit, NameObject, NumberObject, RectangleObject

    writer, finished = PdfWriter(io.BytesIO(content), incremental=True), io.BytesIO()
    if printout.true_size:
        writer.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
    written, parent = dict(zip(printout.pages, writer.pages, strict=True)), None
    for number, page in enumerate(printout.pages):
        if page.bookmark:
            parent = writer.add_outline_item(title=page.bookmark, page_number=number, is_open=False)
            writer.page_mode = "/UseOutlines"
        for anchor, box in page.anchors:
            top, bottom = ((page.paper.size.height() - y) / PT for y in (box.top(), box.bottom()))
            if isinstance(anchor, str) and parent:
                writer.add_outline_item(title=anchor, page_number=number, parent=parent, fit=Fit.xyz(top=top))
            elif anchor in written:
                # pypdf's own Link names its page by number, which only some viewers accept.
                link = {
                    "/Type": NameObject("/Annot"),
                    "/Subtype": NameObject("/Link"),
                    "/Rect": RectangleObject((box.left() / PT, bottom, box.right() / PT, top)),
                    "/Border": ArrayObject([NumberObject(0)] * 3),
                    "/A": DictionaryObject(
                        {
                            NameObject("/S"): NameObject("/GoTo"),
                            NameObject("/D"): ArrayObject(
                                [written[anchor].indirect_reference, NameObject("/Fit")]
                            ),
                        }
                    ),
                }
                writer.add_annotation(number, DictionaryObject({NameObject(k): v for k, v in link.items()}))
    writer.write(finished)
    return finished.getvalue()


def save_pdf(printout: Printout, path: Path, progress: Progress | None = None) -> str:
    """Write the file, and give a sentence that says so. After a `FileError`, any earlier file is whole."""
    require_suffix(path, ".pdf")
    write_output(path, pdf_of(printout, progress), Kind.PDF)
    return f"Wrote {printout.title} to {path}: {counted(len(printout.pages), 'page')}."
