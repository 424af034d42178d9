"""Small scenarios to draw, and ways to look at the result."""

from PySide6.QtGui import QColor, QImage, QPainter

from hexwright.editor.art import ink
from hexwright.editor.art.sheet import Sheet
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.scenario import read_scenario

SIDES = [{"id": "allies", "seat": "bottom"}, {"id": "axis", "seat": "top"}]
LEGEND = {"F": "forest", "T": "town", "H": "hill", "R": "river", "O": "ocean", "X": "void", "Q": "quagmire"}


def draft(*rows, size="7x5", face="countryside", **fields):
    board = {"size": size, "face": face}
    return read_scenario({"board": board, "sides": SIDES, "map": {"legend": LEGEND, "rows": rows}, **fields})


def stacks_of(scenario, rules=None):
    sheet = Sheet()
    return sheet.stacks(sheet.update(scenario, rules or rules_for(scenario)))


def sprites_at(scenario, label, depth):
    return [sprite for sprite in stacks_of(scenario)[scenario.board.parse(label)] if sprite.depth == depth]


def picture_of(sprites, reach=80):
    """The sprites on a clear square, one pixel to a scene unit, with their origin in the middle."""
    image = QImage(2 * reach, 2 * reach, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        ink.sharpen(painter)
        painter.translate(reach, reach)
        for sprite in sorted(sprites, key=lambda sprite: sprite.depth):
            sprite.paint(painter)
    return image


def pixels(image):
    return bytes(image.constBits())


def is_water(colour: QColor):
    return colour.alpha() > 200 and colour.blue() > colour.red() + 40
