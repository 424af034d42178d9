"""Reading back the PDFs that Hexwright makes."""

from ctypes import c_float

import pypdfium2 as pdfium
from pypdfium2 import raw
from PySide6.QtGui import QImage

from hexwright.editor.export.publish.pages import Printout, pdf_of

MM_PER_POINT = 25.4 / 72


def _bounds(shape):
    sides = c_float(), c_float(), c_float(), c_float()
    raw.FPDFPageObj_GetBounds(shape, *sides)
    return [side.value for side in sides]


class Pdf:
    def __init__(self, source):
        """A printout, or the path of a file."""
        self.document = pdfium.PdfDocument(
            pdf_of(source) if isinstance(source, Printout) else source.read_bytes()
        )
        # Opening a page parses all its drawing, so each is opened once.
        self.pages = list(self.document)
        self.texts = [" ".join(page.get_textpage().get_text_range().split()) for page in self.pages]
        self.text = " ".join(self.texts)

    def __len__(self):
        return len(self.document)

    def size(self, number=0):
        """In whole millimetres."""
        return tuple(round(points * MM_PER_POINT) for points in self.pages[number].get_size())

    def grey(self, number=0, pixels_per_mm=2):
        bitmap = self.pages[number].render(scale=pixels_per_mm * MM_PER_POINT, grayscale=True)
        size = bitmap.width, bitmap.height, bitmap.stride
        return QImage(bytes(bitmap.buffer), *size, QImage.Format.Format_Grayscale8).copy()

    def shapes(self, number, kind=raw.FPDF_PAGEOBJ_PATH):
        """The left, top, right and bottom of each path on a page, in millimetres from its top left."""
        page = self.pages[number]
        found = (raw.FPDFPage_GetObject(page, n) for n in range(raw.FPDFPage_CountObjects(page)))
        boxes = (_bounds(shape) for shape in found if raw.FPDFPageObj_GetType(shape) == kind)
        top = page.get_height()
        return [tuple(n * MM_PER_POINT for n in (a, top - d, c, top - b)) for a, b, c, d in boxes]

    def words(self, number):
        return self.shapes(number, raw.FPDF_PAGEOBJ_TEXT)

    def pictures(self, number):
        return self.shapes(number, raw.FPDF_PAGEOBJ_IMAGE)

    def place_of(self, words, number):
        """The middle of some words on a page, in millimetres. None if they are not there."""
        page = self.pages[number]
        text = page.get_textpage()
        if not (found := text.search(words, match_case=True, match_whole_word=True).get_next()):
            return None
        first, last = (text.get_charbox(index, loose=True) for index in (found[0], sum(found) - 1))
        middle = (first[0] + last[2]) / 2, page.get_height() - (first[1] + first[3]) / 2
        return tuple(points * MM_PER_POINT for points in middle)


def ink_in(image):
    """From 0 for blank paper to 1 for solid black."""
    rows = (bytes(image.constScanLine(y))[: image.width()] for y in range(image.height()))
    return 1 - sum(map(sum, rows)) / (255 * image.width() * image.height())
