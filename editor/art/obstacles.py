"""Obstacles. Each is drawn with its front to the top, or a bridge with its roadway up and down."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink, map_signs, scenery
from hexwright.editor.art.geometry import hexagon, polar
from hexwright.editor.art.palette import Palette
from hexwright.editor.art.photos import Photo
from hexwright.editor.art.terrain import own_colour

_STEEL, _STONE, _CONCRETE, _LINE, _WOOD = "#33383d", "#c9c2b2", "#b8b2a2", "#3f3b34", "#b08850"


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


def rope_bridge(painter: QPainter, palette: Palette) -> None:
    ink.stroke(painter, "M3 -30 Q7 2 3 34", ink.SHADOW, 14, flat=True)
    for colour, width, dash in (("#4f3720", 18, (4.6, 1.8)), ("#dcbd82", 16, (3.2, 3.2))):
        ink.stroke(painter, f"M0 {-33 + (18 - width) * 0.35} 0 35", colour, width, dash=dash, flat=True)
    ropes = "M-14 -36 Q-5 0 -14 36 M14 -36 Q5 0 14 36"
    ink.stroke(painter, ropes, "#4f3720", 3)
    ink.stroke(painter, ropes, "#f0deb0", 1.5, dash=(2, 1.2), flat=True)
    ink.fill(painter, "O-14 -36 3.2 O14 -36 3.2 O-14 36 3.2 O14 36 3.2", "#8a6238", "#4f3720", 1)


def _girders(painter: QPainter, half: float, colour: str) -> None:
    for x in (-16, 16):
        zigzag = " ".join(f"{x + (4 if n % 2 else -4)} {half * (n / 5 - 1)}" for n in range(11))
        ink.fill(painter, f"R{x - 4} {-half} 8 {2 * half} 0", "#50101808")
        for paint, width in (("#1f2327", 3), (colour, 1.5)):
            ink.stroke(painter, f"R{x - 4} {-half} 8 {2 * half} 0 M{zigzag}", paint, width)


def rail_bridge(painter: QPainter, palette: Palette) -> None:
    scenery.built(painter, ("R-13 -36 26 72 0", "#55504a"))
    ink.stroke(painter, "M0 -35 0 36", _WOOD, 17, dash=(2.6, 3.6), flat=True)
    ink.stroke(painter, "M-3.6 -36 -3.6 36 M3.6 -36 3.6 36", "#dfe3e6", 1.7, flat=True)
    _girders(painter, 34, "#c0603f")


def long_bridge(painter: QPainter, palette: Palette) -> None:
    scenery.built(painter, ("R-13 -43.5 26 87 0", ink.mix(palette.road, _STONE, 0.6)))
    ink.stroke(painter, "M0 -40 0 43", "#80403828", 1.3, dash=(7, 7), flat=True)
    _girders(painter, 42, "#a9b4bd")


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


def field_bunker(painter: QPainter, palette: Palette) -> None:
    """Logs and earth."""
    walls = "M-36 29 -36 -16 -19 -36 19 -36 36 -16 36 29Z"
    ink.stroke(painter, walls, ink.faint(palette.earth, 0.75), 9)
    ink.fill(painter, walls, "#5c4026", _LINE, 1.3)
    for y in range(-25, 26, 8):
        half = 24 if y < -20 else 34
        ink.fill(painter, f"R{-half} {y - 3.5} {2 * half} 7 3.5", _WOOD, "#4f3720", 0.9)
        ink.fill(painter, f"O{3.5 - half} {y} 2.4 O{half - 3.5} {y} 2.4", "#e8cf9c")
    ink.stroke(painter, "M-12 -33 12 -33", "#16181a", 4.4, flat=True)
    turf = ink.WHITE if palette.snowy else palette.tuft
    ink.fill(painter, "M-20 -8 Q-12 -20 4 -15 Q22 -16 19 0 Q22 15 2 14 Q-24 18 -20 -8Z", turf, "#66303820", 1)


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


def dragons_teeth(painter: QPainter, palette: Palette) -> None:
    rows = (
        (-31, (-11, 11)),
        (-14, (-33, -11, 11, 33)),
        (3, (-35, -17.5, 0, 17.5, 35)),
        (19, (-31, -11, 11, 31)),
        (35, (-9, 9)),
    )
    for y, xs in rows:
        for x in xs:
            with ink.moved(painter, QPointF(x, y)):
                scenery.built(
                    painter,
                    ("M-7 4 -2 -8 2 -8 7 4 1 7Z", ink.shade(_CONCRETE, -0.3)),
                    ("M-7 4 -2 -8 1 -7 1 7Z", ink.shade(_CONCRETE, 0.65)),
                )


def abatis(painter: QPainter, palette: Palette) -> None:
    """Trees felled crosswise, with their sharpened branches to the front."""
    tree = "M0 22 0 -22 M0 4 -9 -8 M0 -2 9 -14 M0 -10 -6 -20 M0 11 8 2"
    for x, y, turn in ((-28, 0, 18), (28, 0, -18), (-9, -16, -28), (9, -16, 28), (0, 28, 80)):
        with ink.moved(painter, QPointF(x, y), turn):
            for spot in (QPointF(-6, -9), QPointF(6, -14)):
                scenery.bush(painter, spot, 5, palette.leaves[0], x % 6, palette.snowy)
            for colour, width in (("#3a2816", 3.6), (_WOOD, 1.8)):
                ink.stroke(painter, tree, colour, width)
                ink.stroke(painter, "M0 22 0 2", colour, width + 3)
            ink.fill(painter, "O0 22 2.4", "#f0deb0")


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
    with ink.moved(painter, QPointF(26, 25)):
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


def boat(painter: QPainter, palette: Palette) -> None:
    """It lies across the hex, and shows at both ends of a counter."""
    ink.stroke(painter, "M-22 -10 -33 -25 M-22 10 -33 25 M20 -10 27 -26 M20 10 27 26", "#4f3720", 2.6)
    scenery.built(
        painter,
        ("M-40 -13 10 -16 Q34 -14 43 0 Q34 14 10 16 L-40 13Z", "#66734f"),
        ("M-36 -9 10 -12 Q30 -10 37 0 Q30 10 10 12 L-36 9Z", _WOOD),
    )
    ink.stroke(painter, "M-28 -9 -28 9 M-8 -10 -8 10 M12 -11 12 11 M29 -6 29 6", "#5c4026", 3.4, flat=True)


def landing_craft(painter: QPainter, palette: Palette) -> None:
    ink.stroke(painter, "M-31 -22 -31 28 -22 42 M31 -22 31 28 22 42", "#a0ffffff", 2.4, dash=(9, 4))
    scenery.built(
        painter,
        ("M-25 -30 25 -30 27 26 17 40 -17 40 -27 26Z", "#7f8b96"),
        ("R-19 -28 38 52 1", "#4c555e"),
        ("M-21 -29 -17 -42 17 -42 21 -29Z", "#a9b4bd"),
        ("O-10 32 4.4 O10 32 4.4", "#33383d"),
    )
    ink.stroke(painter, "M-18 -33 18 -33 M-17 -37.5 17 -37.5", _LINE, 1)
    ink.stroke(painter, "M0 -24 0 23", "#50ffffff", 34, dash=(0.8, 6), flat=True)


def aircraft(painter: QPainter, palette: Palette) -> None:
    """High above the hex, with its shadow far below it."""
    plane = "M0 -36 Q5 -34 5 -18 L40 -12 Q44 -6 39 -3 L5 -1 2.4 22 15 26 15 32 0 31"
    for offset, colour, line in ((QPointF(5, 9), ink.SHADOW, None), (QPointF(), "#8d9a86", "#20241f")):
        for flip in (1, -1):
            with ink.moved(painter, offset):
                painter.scale(flip, 1)
                ink.fill(painter, plane, colour, line, 1.1)
    ink.fill(painter, "E0 -13 2.8 6.4", "#cfe6ee", "#20241f", 0.8)
    ink.fill(painter, "O-30 -8 3.6 O30 -8 3.6", "#fbf8ee", "#20241f", 1.2)
    ink.stroke(painter, "M-11 -36 11 -36", "#20241f", 1.6)


def wagon(painter: QPainter, palette: Palette) -> None:
    """From the side, as the train that tows it is."""
    scenery.built(
        painter,
        ("R-36 6 72 4 0", _STEEL),
        ("M-31 9 -31 -16 Q0 -24 31 -16 L31 9Z", "#8a5a3c"),
        ("R-8 -14 16 20 0", "#6b432a"),
        ("O-19 14 7 O19 14 7", _STEEL),
    )
    ink.stroke(painter, "M-8 -14 8 6 M-24 -14 -24 6 M-16 -15 -16 6 M16 -15 16 6 M24 -14 24 6", _LINE, 1)
    ink.fill(painter, "O-19 14 2.2 O19 14 2.2", _STONE)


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
    "rope-bridge": rope_bridge,
    "rail-bridge": rail_bridge,
    "long-bridge": long_bridge,
    "field-bunker": field_bunker,
    "dragons-teeth": dragons_teeth,
    "abatis": abatis,
    "boat": boat,
    "wagon": wagon,
    "aircraft": aircraft,
    "landing-craft": landing_craft,
}
CROSSINGS = ("bridge", "broken-bridge", "pontoon", "ford", "rope-bridge", "rail-bridge", "long-bridge")
FACING = ("bunker", "sandbag", "seawall", "roadblock", "arrow", "field-bunker", "landing-craft", "aircraft")


def paint(
    painter: QPainter,
    look: str,
    name: str,
    photo: Photo | None,
    palette: Palette,
    x: float,
    y: float,
    turn: float,
) -> None:
    if photo and photo.is_whole:
        # Within the hex, so that the terrain under it still shows.
        photo.paint_filling(painter, ink.loop(hexagon(43)))
        ink.stroke(painter, hexagon(43), _LINE, 1.2)
        return
    painter.translate(x, y)
    if photo:
        painter.rotate(-turn if look in CROSSINGS else 0)
        photo.paint_within(painter, QRectF(-36, -36, 72, 72))
        return
    painter.rotate(-turn)
    if palette.is_map and look in map_signs.OBSTACLES:
        map_signs.paint_obstacle(painter, look, palette.ground)
    elif look in OBSTACLE_LOOKS:
        OBSTACLE_LOOKS[look](painter, palette)
    else:
        # A crate, and a signboard that is low enough to show below a unit.
        colour, style = own_colour(name), ink.Type(9)
        ink.stroke(painter, "M0 10 0 30", "#5c4026", 2.5)
        scenery.built(painter, ("R-14 -16 28 28 3", colour), ("R-33 27 66 13 3", colour))
        ink.text(painter, "?", 0, -2, ink.Type(22), ink.shade(colour, -0.75))
        ink.text(painter, ink.elided(name, style, 62), 0, 33.5, style, ink.shade(colour, -0.75))
