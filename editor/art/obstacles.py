"""Obstacles. Each is drawn with its front to the top, or a bridge with its roadway up and down."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink, photos, scenery
from hexwright.editor.art.geometry import polar
from hexwright.editor.art.palette import Palette
from hexwright.editor.art.terrain import own_colour

_STEEL, _STONE, _CONCRETE, _LINE = "#33383d", "#c9c2b2", "#b8b2a2", "#3f3b34"


def _parapets(painter: QPainter, line: str) -> None:
    for flip in (1, -1):
        with ink.moved(painter):
            painter.scale(flip, 1)
            ink.stroke(painter, line, _LINE, 6)
            ink.stroke(painter, line, _STONE, 4.2)
            ink.stroke(painter, line, "#77605848", 4.2, dash=(0.7, 5), flat=True)


def bridge(painter: QPainter, palette: Palette) -> None:
    ink.fill(painter, "R-20 -18 40 36 4", ink.SHADOW)
    ink.fill(painter, "R-20 -11 40 6 3 R-20 5 40 6 3", ink.shade(_STONE, -0.2), _LINE, 0.8)
    ink.fill(painter, "M-16 -36 16 -36 13 -24 13 24 16 36 -16 36 -13 24 -13 -24Z", palette.road)
    ink.fill(painter, "R-13 -27 26 54 0", ink.mix(palette.road, _STONE, 0.6))
    ink.stroke(painter, "M0 -27 0 27", "#30403828", 24, dash=(0.7, 4.7), flat=True)
    _parapets(painter, "M18 -36 Q13.5 -32 13.5 -24 L13.5 24 Q13.5 32 18 36")


def broken_bridge(painter: QPainter, palette: Palette) -> None:
    for turn in (0, 180):
        with ink.moved(painter, turn=turn):
            stump = "M-15 -36 15 -36 13 -13 7 -9 3 -15 -3 -10 -8 -16 -13 -12Z"
            ink.fill(painter, stump, ink.mix(palette.road, _STONE, 0.6), _LINE, 0.9)
            _parapets(painter, "M18 -36 Q13.5 -32 13.5 -24 L13.5 -16")
    for x, y in ((-7, -2), (5, 3), (13, -3)):
        scenery.boulder(painter, QPointF(x, y), 3.6, _STONE)


def pontoon(painter: QPainter, palette: Palette) -> None:
    for y in (-13, 0, 13):
        scenery.built(painter, (f"R-23 {y - 4} 46 8 4", "#55614a"))
    scenery.built(painter, ("R-12 -35 24 70 1", "#bd9a64"))
    ink.stroke(painter, "M0 -33 0 35", "#77503818", 24, dash=(0.7, 3.4), flat=True)
    ink.stroke(painter, "M-11 -35 -11 35 M11 -35 11 35", "#6b4f30", 2)


def ford(painter: QPainter, palette: Palette) -> None:
    ink.fill(
        painter,
        "M-17 -32 Q-10 0 -17 32 Q0 38 17 32 Q10 0 17 -32 Q0 -38 -17 -32Z",
        ink.faint(palette.sand, 0.7),
    )
    for index, y in enumerate(range(-30, 31, 10)):
        for x in (-6, 6):
            scenery.boulder(painter, QPointF(x + (2 if index % 2 else -2), y), 3.8, palette.rock)


def bunker(painter: QPainter, palette: Palette) -> None:
    walls = "M-36 27 -36 -6 C-36 -53 36 -53 36 -6 L36 27 31 32 -31 32Z"
    ink.stroke(painter, walls, ink.faint(palette.earth, 0.65), 8)
    ink.cast_shadow(painter, walls, 3)
    ink.fill(painter, walls, ink.shade(_CONCRETE, -0.12), _LINE, 1.3)
    roof = "M-31 26 -31 -5 C-31 -39 31 -39 31 -5 L31 26Z"
    ink.fill(painter, roof, ink.shade(_CONCRETE, 0.45), "#77403c34", 0.8)
    ink.fill(
        painter,
        "M-31 2 -14 -3 -7 8 -20 13 -31 12Z M31 -5 29 -14 15 -17 11 -8 20 0Z M9 26 14 15 31 17 31 26Z",
        "#38505a38",
    )
    slits = "M-9 -35.4 Q0 -37 9 -35.4 M-29.4 -20 Q-26 -27 -20 -30.6 M29.4 -20 Q26 -27 20 -30.6"
    ink.stroke(painter, slits, "#16181a", 4.4, flat=True)
    ink.fill(painter, "O0 -3 9", _CONCRETE, "#99403c34", 1)
    ink.fill(painter, "O0 -3 4.5 R-6 26.5 12 5.5 0", "#595b58")


def sandbag(painter: QPainter, palette: Palette) -> None:
    for radius, count, tone in ((38.5, 8, -0.12), (33.5, 7, 0.1)):
        for index in range(count):
            angle = 90 + 19.5 * (index - (count - 1) / 2)
            with ink.moved(painter, polar(angle, radius), angle - 90):
                ink.fill(painter, "R-7.4 -4.8 14.8 9.6 4.5", "#30201808")
                ink.fill(painter, "R-6.4 -3.6 12.8 7.2 3.2", ink.shade("#d3b87e", tone), "#5e4a28", 0.9)
                ink.stroke(painter, "M-3.4 -1 3.4 -1", "#80fff6d8", 1.2)


def seawall(painter: QPainter, palette: Palette) -> None:
    line = "M-40 -19 -19 -34 19 -34 40 -19"
    for colour, width in ((ink.SHADOW, 13), (_LINE, 9.5), (ink.shade(_CONCRETE, 0.2), 7.5)):
        ink.stroke(painter, line, colour, width, flat=True)
    ink.stroke(painter, line, "#88403c34", 7.5, dash=(0.8, 9), flat=True)


def wire(painter: QPainter, palette: Palette) -> None:
    for y in (-15, 17):
        coil = ink.chain([])
        for index in range(-5, 6):
            coil.addEllipse(QPointF(6.4 * index, y + (index % 2) * 0.9), 5.2, 7)
        ink.stroke(painter, coil, "#55ffffff", 2.4)
        ink.stroke(painter, coil, _STEEL, 1)
        ink.stroke(painter, f"M-39 {y} 39 {y}", _STEEL, 0.8)
        for x in (-35, 0, 35):
            ink.stroke(
                painter, f"M{x - 4} {y + 9} {x + 4} {y - 9} M{x + 4} {y + 9} {x - 4} {y - 9}", "#6b4626", 2.2
            )


def hedgehog(painter: QPainter, palette: Palette) -> None:
    for x, y, turn in ((-27, -17, -10), (27, -17, 12), (0, -4, -4), (-29, 13, 8), (29, 13, -8), (0, 32, 4)):
        with ink.moved(painter, QPointF(x, y), turn):
            ink.fill(painter, "E2 7.5 10 3", ink.SHADOW)
            for beam in ("M1 -10 -1 6", "M-8.5 -6 8.5 8", "M8.5 -6.5 -8.5 8"):
                ink.stroke(painter, beam, "#23272b", 4, flat=True)
                ink.stroke(painter, ink.path(beam).translated(-0.3, -0.5), "#7e868d", 1.3, flat=True)


def roadblock(painter: QPainter, palette: Palette) -> None:
    for x in (-24, 24):
        ink.stroke(painter, f"M{x - 5} -38 {x + 5} -22 M{x + 5} -38 {x - 5} -22", "#5c4026", 3)
    scenery.built(painter, ("R-31 -34 62 7 1", "#fbf8ee"))
    ink.stroke(painter, "M-26 -30.5 31 -30.5", "#c5402f", 6.2, dash=(7.4, 7.4), flat=True)
    for x, y in ((-34, -14), (34, -14), (-10, -14), (9, -12)):
        scenery.built(painter, (f"O{x} {y} 5", "#6e7a5a"), (f"O{x} {y} 3", "#87936f"))


def minefield(painter: QPainter, palette: Palette) -> None:
    for spot in [polar(angle, 34) for angle in range(135, 420, 45)] + [QPointF(-11, 4), QPointF(11, 4)]:
        with ink.moved(painter, spot):
            ink.fill(painter, "E0 1 7.5 5.6", ink.faint(palette.earth, 0.6))
            ink.fill(painter, "E0 0 5.2 4", "#474d44", "#20241f", 0.8)
            ink.fill(painter, "E0 -0.6 1.8 1.4", "#c9c9b8")
    ink.stroke(painter, "M0 -30 0 -18", "#5c4026", 2)
    ink.fill(painter, "M0 -46 10 -29 -10 -29Z", "#c93426", "#fbf8ee", 1.3)
    ink.draw(painter, ("1.9:M0 -40 0 -35.5", "O0 -32 1.1"), ink.WHITE, ink.BLACK)


def smoke(painter: QPainter, palette: Palette) -> None:
    puffs = [(polar(angle, 25), 15 + angle % 4) for angle in range(10, 360, 51)] + [(QPointF(), 20)]
    for colour, shift, size in (("#809a9ea3", 2, 1.0), ("#a8eceef0", -1, 0.88), ("#80ffffff", -4, 0.5)):
        for spot, radius in puffs:
            ink.fill(painter, ink.oval(spot + QPointF(shift, shift), radius * size), colour)


def star(painter: QPainter, palette: Palette) -> None:
    with ink.moved(painter, QPointF(-27, 19)):
        scenery.built(painter, ("O0 0 12", "#2f4a7a"))
        ink.fill(painter, ink.star(10), "#ffd95a")


def arrow(painter: QPainter, palette: Palette) -> None:
    shape = "M0 -45 20 -24 9 -24 9 2 -9 2 -9 -24 -20 -24Z"
    ink.fill(painter, shape, "#d9d8482f", "#fbf5e0", 2)


def camouflage(painter: QPainter, palette: Palette) -> None:
    net = ink.star(42, 0.85, 8)
    ink.fill(painter, net, "#88586a38", "#3d4728", 1.2)
    for index, spot in enumerate(scenery.HexSetting(palette, 1).spots((5, 15), (12, 35))):
        with ink.moved(painter, spot, 47 * index):
            ink.fill(painter, "E0 0 6.5 3.4", ("#41552d", "#8b7a48", "#728a45")[index % 3])


OBSTACLE_LOOKS: dict[str, Callable[[QPainter, Palette], None]] = {
    "bridge": bridge,
    "broken-bridge": broken_bridge,
    "pontoon": pontoon,
    "ford": ford,
    "bunker": bunker,
    "sandbag": sandbag,
    "seawall": seawall,
    "wire": wire,
    "hedgehog": hedgehog,
    "roadblock": roadblock,
    "minefield": minefield,
    "smoke": smoke,
    "star": star,
    "arrow": arrow,
    "camouflage": camouflage,
}
CROSSINGS = ("bridge", "broken-bridge", "pontoon", "ford")
FACING = ("bunker", "sandbag", "seawall", "roadblock", "arrow")


def paint(painter: QPainter, look: str, name: str, palette: Palette, x: float, y: float, turn: float) -> None:
    painter.translate(x, y)
    painter.rotate(-turn)
    if look in OBSTACLE_LOOKS:
        OBSTACLE_LOOKS[look](painter, palette)
    elif not photos.paint_within(painter, look, QRectF(-36, -36, 72, 72)):
        # A signboard, high enough to show above a unit.
        colour, style = own_colour(name), ink.Type(9)
        ink.stroke(painter, "M0 -30 0 -12", "#5c4026", 2.5)
        scenery.built(painter, ("R-27 -41 54 14 3", colour))
        ink.text(painter, ink.elided(name, style, 50), 0, -34, style, ink.shade(colour, -0.75))
