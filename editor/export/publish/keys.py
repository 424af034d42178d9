"""Sets what is read at a glance: icons with their names, and large numbers."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.export.publish.blocks import (
    Facts,
    Item,
    Key,
)
from hexwright.editor.export.publish.lettering import (
    Line,
    height_of,
    lines_of,
    paint_lines,
)
from hexwright.editor.export.publish.pages import MM
from hexwright.editor.export.publish.strips import Strip, paint_icon, side_by_side, wrapped
from hexwright.editor.export.publish.styles import (
    ACCENT,
    INK,
    SMALL,
    Setting,
)

_ICON, _NARROWEST_KEY, _WIDEST_KEY = 7.6 * MM, 18 * MM, 27 * MM


def icon_size(setting: Setting, usual: float = _ICON) -> float:
    return usual * (1 + setting.room) / 2


def _key_entry(item: Item, width: float, is_inline: bool, setting: Setting) -> tuple[float, Strip]:
    """How wide it is, and its art."""
    side = icon_size(setting, 6.4 * MM if is_inline else 7.4 * MM)
    small, indent = SMALL._replace(leading=8.2), side + MM
    if is_inline:
        name = item.name, setting.rule._replace(leading=1.12 * setting.rule.size)
        lines = lines_of(width - indent, name, (f" {item.text}" * bool(item.text), small))
    else:
        room = min(_WIDEST_KEY, (width / 2 - MM if width / 2 - indent > _NARROWEST_KEY else width) - indent)
        lines = lines_of(room, (item.name, small._replace(bold=True, colour=INK)))
        lines += lines_of(room, (item.text, small))

    def paint(painter: QPainter, box: QRectF) -> None:
        paint_icon(painter, item.icon, QRectF(box.left(), box.center().y() - side / 2, side, side))
        paint_lines(painter, lines, box.adjusted(indent, (box.height() - height_of(lines)) / 2, 0, 0))

    return indent + max((line.width for line in lines), default=0), Strip(max(side, height_of(lines)), paint)


def key_strips(block: Key, width: float, setting: Setting) -> list[Strip]:
    entries = [_key_entry(item, width, block.is_inline, setting) for item in block.items]
    above, gap = 1.3 * MM * setting.room, 1.8 * MM
    if block.is_inline or not entries:
        return wrapped(entries, width, 2.4 * MM, above)
    for across in range(min(len(entries), int(width / _ICON) + 1), 0, -1):
        widths = [max(wide for wide, _ in entries[column::across]) for column in range(across)]
        if (spare := width - sum(widths)) >= gap * (across - 1):
            break
    gap = min(spare / max(1, across - 1), 5 * gap)
    lefts = list(accumulate((wide + gap for wide in widths), initial=0.0))
    rows = ([strip for _, strip in entries[at : at + across]] for at in range(0, len(entries), across))
    return [side_by_side([*zip(lefts, row, strict=False)])._replace(above=above) for row in rows]


def facts_strips(block: Facts, width: float, setting: Setting) -> list[Strip]:
    large = setting.prose._replace(size=10 + 4 * setting.room, leading=10.5 + 5 * setting.room, bold=True)
    entries = []
    for number, words in block.pairs:
        stress = setting.strong if number else setting.strong._replace(colour=ACCENT)
        lines = lines_of(width, (number, large), (f" {words}" if number else words, stress))
        strip = Strip(height_of(lines), partial(_paint_block, lines))
        entries.append((max(line.width for line in lines), strip))
    return wrapped(entries, width, 3.6 * MM, 0.6 * MM * setting.room)


def _paint_block(lines: Sequence[Line], painter: QPainter, box: QRectF) -> None:
    paint_lines(painter, lines, box)
