"""Icons for palettes, toolbars and logs. Each is drawn at the size asked for, so it is always sharp.

For a pixmap, call `icon.pixmap(QSize(n, n), device_pixel_ratio)`.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QIconEngine, QPainter, QPalette, QPixmap

from hexwright.editor.art import (
    captions,
    counters,
    dice,
    emblems,
    glyphs,
    ink,
    medals,
    rule_markers,
    silhouettes,
    squads,
)
from hexwright.editor.art.courses import PATH_LOOKS, WATERCOURSES
from hexwright.editor.art.edges import EDGE_LOOKS
from hexwright.editor.art.geometry import ALL_SIDES, hexagon, sides_in
from hexwright.editor.art.markers import zone_sprite
from hexwright.editor.art.obstacles import CROSSINGS, OBSTACLE_LOOKS
from hexwright.editor.art.palette import livery
from hexwright.editor.art.photos import Photo
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.silhouettes import UNIT_LOOKS
from hexwright.editor.art.sprites import Depth, Sprite, paint_all
from hexwright.editor.art.stamps import blank
from hexwright.editor.art.terrain import TERRAIN_LOOKS
from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.model.board import VOID, Board, Face, Size, TerrainMap
from hexwright.schema.model.looks import UNKNOWN
from hexwright.schema.model.rules import GroundType, Rules
from hexwright.schema.model.scenario import Medal, MedalKind, Obstacle, Path, Scenario, Troops, ZoneKind

LOOKS: dict[str, tuple[str, ...]] = {
    "units": tuple(silhouettes.UNIT_LOOKS),
    "badges": tuple(emblems.BADGE_LOOKS),
    "terrain": (*TERRAIN_LOOKS, UNKNOWN),
    "obstacles": (*OBSTACLE_LOOKS, UNKNOWN),
    "paths": tuple(PATH_LOOKS),
    "edges": tuple(EDGE_LOOKS),
}
"""The looks that there is art for, by the field of `Rules` that holds the types."""

TOOL_ICONS = tuple(glyphs.GLYPHS)
"""The names that `tool_icon` knows."""

_MIDDLE = Hex(1, 3)


class _Engine(QIconEngine):
    """Paints art that is `span` scene units across, about the origin."""

    def __init__(self, art: Callable[..., None], span: float, details: tuple[Hashable, ...]) -> None:
        super().__init__()
        self._drawing = art, span, details

    def clone(self) -> QIconEngine:
        return _Engine(*self._drawing)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        ratio = painter.device().devicePixelRatioF()
        side = min(rect.width(), rect.height())
        if ink.is_on_paper(painter):
            art, span, details = self._drawing
            with ink.moved(painter, rect.toRectF().center(), scale=side / span):
                art(painter, *details)
            return
        square = QRect(0, 0, side, side)
        square.moveCenter(rect.center())
        painter.drawPixmap(square, self.pixmap(square.size() * ratio, mode, state))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        theme = QGuiApplication.palette().color(QPalette.ColorRole.WindowText).rgba()
        return QPixmap(
            _drawn(*self._drawing, size.width(), size.height(), mode == QIcon.Mode.Disabled, theme)
        )


@lru_cache(maxsize=512)
def _drawn(
    art: Callable[..., None],
    span: float,
    details: tuple[Hashable, ...],
    width: int,
    height: int,
    is_faded: bool,
    _theme: int,
) -> QPixmap:
    """Qt asks at every repaint of a button. The theme is here so that a new one draws afresh."""
    pixmap = blank(width, height)
    if pixmap.isNull():
        return pixmap
    with QPainter(pixmap) as painter:
        ink.sharpen(painter)
        painter.translate(width / 2, height / 2)
        painter.scale(*[min(width, height) / span] * 2)
        art(painter, *details)
        if is_faded:
            painter.resetTransform()
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
            painter.fillRect(pixmap.rect(), QColor(0, 0, 0, 85))
    return pixmap


def _icon(art: Callable[..., None], span: float = 104, *details: Hashable) -> QIcon:
    """`art` is called with a painter and then `details`. Icons with equal ones share their pixels."""
    return QIcon(_Engine(art, span, details))


def _paint_hex(painter: QPainter, *sprites: Sprite) -> None:
    paint_all(painter, sprites)
    ink.fill(painter, hexagon(), None, "#66000000", 2)


def _sprite_icon(sprites: Iterable[Sprite]) -> QIcon:
    return _icon(_paint_hex, 104, *sorted(sprites, key=lambda sprite: sprite.depth))


def _sample(face: Face, terrain: str, *, everywhere: bool = False) -> Scenario:
    """A small board with one kind of terrain in the middle, or all over."""
    row = ("x",) * 4 if everywhere else (".",) * 4
    return Scenario(
        board=Board(size=Size(4, 3), face="countryside" if face == "beach" else face, sections=(99, 99)),
        map=TerrainMap(legend={"x": terrain} if terrain else {}, rows=(row, (row[0], "x", row[0]), row)),
    )


def _sample_icon(scenario: Scenario, rules: Rules) -> QIcon:
    sheet = Sheet()
    sheet.update(scenario, rules)
    return _sprite_icon(s for s in sheet.stack(_MIDDLE) if s.depth not in (Depth.HEX_LABEL, Depth.GRID))


def _across(path_type: str, exits: int = 0) -> tuple[Path, ...]:
    sides = sides_in(exits) or (Direction.SW, Direction.E)
    return tuple(Path(type=path_type, route=(_MIDDLE, Direction(side))) for side in sides)


def terrain_icon(rules: Rules, terrain: str, face: Face = "countryside", exits: int | None = None) -> QIcon:
    """A watercourse leaves by the sides in `exits`, if that is given. With no sides it is a pond."""
    if terrain == VOID:
        return _icon(lambda painter: ink.stroke(painter, ink.loop(hexagon(46)), "#8a8a8a", 5, dash=(10, 11)))
    look = rules.terrain[terrain].look if terrain in rules.terrain else ""
    sample = _sample(face, terrain, everywhere=look in ("ocean", "beach"))
    if look in WATERCOURSES and exits:
        rules = replace(rules, paths={look: GroundType(look=look)})
        sample = replace(sample, paths=_across(look, exits))
    elif look in WATERCOURSES and exits is None:
        rows = ((".",) * 4, ("x",) * 3)
        sample = replace(sample, map=replace(sample.map, rows=rows))
    return _sample_icon(sample, rules)


def obstacle_icon(rules: Rules, obstacle: str, face: Face = "countryside") -> QIcon:
    scenario = replace(_sample(face, ""), obstacles=(Obstacle(at=_MIDDLE, type=obstacle),))
    if obstacle in rules.obstacles and rules.obstacles[obstacle].look in CROSSINGS:
        river = next((kind for kind, path in rules.paths.items() if path.look == "river"), None)
        scenario = replace(scenario, paths=_across(river) if river else ())
    return _sample_icon(scenario, rules)


def path_icon(rules: Rules, path: str, face: Face = "countryside", exits: int = 0) -> QIcon:
    return _sample_icon(replace(_sample(face, ""), paths=_across(path, exits)), rules)


def edge_icon(rules: Rules, edge: str, face: Face = "countryside") -> QIcon:
    sheet = Sheet()
    sheet.update(_sample(face, ""), rules)
    ground = [sprite for sprite in sheet.stack(_MIDDLE) if sprite.depth == Depth.GROUND]
    sides = [
        each for side in (Direction.SW, Direction.SE, Direction.E) for each in sheet.edge_sprites(edge, side)
    ]

    def art(painter: QPainter) -> None:
        paint_all(painter, ground)
        painter.translate(-9, -13)
        painter.scale(0.72, 0.72)
        paint_all(painter, sides)

    return _icon(art)


GROUND_ICONS: dict[str, Callable[..., QIcon]] = {
    "terrain": terrain_icon,
    "obstacles": obstacle_icon,
    "paths": path_icon,
    "edges": edge_icon,
}
"""By the table of the rules that has the type."""


def unit_icon(scenario: Scenario, rules: Rules, troops: Troops, side: str) -> QIcon:
    """A unit's counter as the map shows it, without its name."""
    counter = counters.counter_of(scenario, rules, troops, side)._replace(name="")
    return _icon(counters.paint, 68, counter)


def figure_icon(rules: Rules, figure: str) -> QIcon:
    """One of a squad's figures, or with none, an empty slot."""
    kind = rules.figures.get(figure)
    return _icon(_paint_figure, 52, squads.Slot(squads.shape_of(rules, kind), kind.slots if kind else 0))


def _paint_figure(painter: QPainter, slot: squads.Slot) -> None:
    if not slot.width:
        ink.stroke(painter, "O0 0 20", "#8a9097", 2, dash=(5, 5))
        return
    ink.fill(painter, "O0 0 25", "#4d5f26")
    with ink.moved(painter, QPointF(0, -1), scale=0.9):
        ink.draw(painter, UNIT_LOOKS.get(slot.shape, UNIT_LOOKS["infantry"]), "#fbf5e0", "#4d5f26")
    with ink.moved(painter, QPointF(0, 17), scale=1.2):
        squads.paint_slot(painter, slot, "#fbf5e0")


def flag_icon(scenario: Scenario, medal: Medal) -> QIcon:
    return _icon(medals.paint_flag, 54, *medals.flag_of(scenario, medal))


def level_icon(level: int) -> QIcon:
    return _icon(_paint_level, 108, level)


def _paint_level(painter: QPainter, level: int) -> None:
    ink.fill(painter, hexagon(), ink.mix("#b3c476", "#c98f4a", min(1, level / 2)), "#6b4420", 2 + 3 * level)
    ink.text(painter, str(level), 0, 0, ink.Type(52), "#3d2610")


def badge_icon(rules: Rules, badge: str) -> QIcon:
    return _icon(emblems.paint_badge, 28, counters.badge_of(rules, badge))


def medal_icon(kind: MedalKind, scenario: Scenario | None = None, side: str = "") -> QIcon:
    """A medal for a side, or with none, for both."""
    ribbon = medals.ribbon_of(scenario or Scenario(), side)
    return _icon(medals.paint_medal, 44, kind, ribbon, 1)


def zone_icon(kind: ZoneKind = "area") -> QIcon:
    return _sprite_icon([zone_sprite(kind, ALL_SIDES)])


def label_icon() -> QIcon:
    def art(painter: QPainter) -> None:
        ink.text(painter, "Aa", 0, 0, captions.PLACE_NAME, "#2a2118", halo="#fbf5e2")

    return _icon(art, 27)


def die_icon(face: str, rules: Rules | None = None) -> QIcon:
    return _icon(dice.paint_die, dice.SIZE + 3, dice.picture_of(rules, face))


def marker_icon(rules: Rules, marker: str) -> QIcon:
    return _icon(
        lambda painter: rule_markers.paint_token(painter, QRectF(-20, -20, 40, 40), rules, marker), 40
    )


def card_icon(rules: Rules, card: str) -> QIcon:
    """Its face, or for an id that is no command card's, a back."""
    from hexwright.editor.art import cards  # Slow to import.

    def art(painter: QPainter) -> None:
        painter.translate(-cards.WIDTH / 2, -cards.HEIGHT / 2)
        if card in rules.cards:
            cards.paint_face(painter, cards.Face(rules.cards[card], "bottom"), rules)
        else:
            cards.paint_back(painter, "#4d5f26", rules)

    return _icon(art, cards.HEIGHT + 4)


def photo_icon(photo: Photo) -> QIcon:
    return _icon(lambda painter: photo.paint_within(painter, QRectF(-20, -20, 40, 40)), 40)


def tool_icon(name: str) -> QIcon:
    """One of `TOOL_ICONS` or a glyph's own outline, in the text colour of the theme when it is painted."""
    return _icon(_paint_glyph, 24, name if " " in name else glyphs.GLYPHS[name])


def _paint_glyph(painter: QPainter, glyph: str) -> None:
    painter.translate(-12, -12)
    glyphs.paint(painter, glyph, QGuiApplication.palette().color(QPalette.ColorRole.WindowText).name())


def app_icon() -> QIcon:
    # Window systems want ready-made sizes.
    drawn, icon = _icon(glyphs.paint_logo), QIcon()
    for side in (16, 32, 48, 64, 128, 256):
        icon.addPixmap(drawn.pixmap(QSize(side, side), 1.0))
    return icon


def side_colour(scenario: Scenario, side_id: str) -> QColor:
    return QColor(livery(scenario, side_id).colour)
