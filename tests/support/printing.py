"""Reading back the PDFs that Hexwright makes."""

import pypdfium2 as pdfium
from PySide6.QtGui import QImage

from hexwright.editor.publish.pages import Printout, pdf_of

MM_PER_POINT = 25.4 / 72


class Pdf:
    def __init__(self, source):
        """A printout, or the path of a file."""
        self.document = pdfium.PdfDocument(
            pdf_of(source) if isinstance(source, Printout) else source.read_bytes()
        )
        self.texts = [" ".join(page.get_textpage().get_text_range().split()) for page in self.document]
        self.text = " ".join(self.texts)

    def __len__(self):
        return len(self.document)

    def size(self, number=0):
        """In whole millimetres."""
        return tuple(round(points * MM_PER_POINT) for points in self.document[number].get_size())

    def grey(self, number=0, pixels_per_mm=2):
        bitmap = self.document[number].render(scale=pixels_per_mm * MM_PER_POINT, grayscale=True)
        size = bitmap.width, bitmap.height, bitmap.stride
        return QImage(bytes(bitmap.buffer), *size, QImage.Format.Format_Grayscale8).copy()

    def shapes(self, number, kind=pdfium.raw.FPDF_PAGEOBJ_PATH):
        """The left, top, right and bottom of each path on a page, in millimetres from its top left."""
        page = self.document[number]
        boxes = (shape.get_bounds() for shape in page.get_objects([kind]))
        top = page.get_height()
        return [tuple(n * MM_PER_POINT for n in (a, top - d, c, top - b)) for a, b, c, d in boxes]

    def words(self, number):
        return self.shapes(number, pdfium.raw.FPDF_PAGEOBJ_TEXT)

    def pictures(self, number):
        return self.shapes(number, pdfium.raw.FPDF_PAGEOBJ_IMAGE)

    def place_of(self, words, number):
        """The middle of some words on a page, in millimetres. None if they are not there."""
        page = self.document[number]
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
