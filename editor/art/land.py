"""Natural terrain: ground, water and what grows."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath, QTransform

from hexwright.editor.art import ink, scenery
from hexwright.editor.art.courses import ICE, bank_colour, is_clear, ripple
from hexwright.editor.art.geometry import ALL_SIDES, hexagon, length, polar
from hexwright.editor.art.outlines import region, shoreline, shores
from hexwright.editor.art.scenery import HexSetting

_TONES = (0, 0.035, -0.02, 0.02, -0.035, 0.05)


def _toned(colour: str, site: HexSetting, strength: float = 1) -> str:
    return ink.shade(colour, _TONES[site.seed % len(_TONES)] * strength)


@lru_cache(maxsize=128)
def _grass(site: HexSetting, are_specks: bool) -> tuple[QPainterPath, list[QPointF]]:
    """Its flecks, and where its tufts stand. A page draws the same few on every hex."""
    flecks, random = ink.chain([]), site.random()
    for spot in site.spots((5, 12), (9, 24), (14, 38), play=6):
        half = random.uniform(1, 2.6)
        if are_specks:
            flecks.addRect(spot.x() - half, spot.y() - 0.55, 2 * half, 1.1)
        else:
            flecks.addEllipse(spot, half, 0.7)
    return flecks, random.sample(site.spots((2, 10), (7, 31), play=8), 5)


def meadow(painter: QPainter, site: HexSetting) -> None:
    palette = site.palette
    flecks, spots = _grass(site, ink.printed(painter, 0.7) < 0.2)
    ink.flood(painter, hexagon(), _toned(palette.ground, site))
    ink.fill(painter, flecks, ink.faint(palette.tuft, 0.3))
    ink.fill(painter, flecks.translated(3, -2.5), "#24fffbd8")
    if palette.snowy or palette.arid:
        for spot in spots:
            drift = ink.path("M-7 1 Q-2 -2.5 2 -0.5 Q5 1 8 0").translated(spot)
            ink.stroke(painter, drift, ink.faint(palette.tuft, 0.7), 1)
    else:
        scenery.tufts(painter, spots, palette.tuft)


def sand(painter: QPainter, site: HexSetting) -> None:
    palette = site.palette
    if site.outside:
        ink.flood(painter, hexagon(), palette.ground)
        ink.fill(painter, region(site.outside, 4, site.seed), ink.mix(palette.ground, palette.sand, 0.55))
    ink.flood(painter, region(site.outside, 10, site.seed), _toned(palette.sand, site, 0.7))
    grain = ink.mix(palette.sand, palette.earth, 0.38)
    for index, spot in enumerate(site.spots((3, 12), (7, 28), play=7)):
        if index % 3:
            ink.fill(painter, ink.path("O0 0 0.8 O4 2 0.6 O-2 3.5 0.5").translated(spot), grain)
        else:
            ink.stroke(painter, ink.path("M-7 1 Q-3 -2 1 0 Q4 1.5 7 0").translated(spot), grain, 0.8)
    for line in shores(site.outside, 7, site.seed):
        scenery.tufts(painter, line[3:-2:5], palette.tuft)


def _waves(painter: QPainter, site: HexSetting, inset: float) -> None:
    open_water = region(site.outside, inset, site.seed)
    for spot in site.spots((1, 0), (4, 27), play=8):
        if open_water.contains(spot):
            ripple(painter, spot, 1)


def ocean(painter: QPainter, site: HexSetting) -> None:
    palette, outside, seed = site.palette, site.outside, site.seed
    if outside:
        ink.flood(painter, hexagon(), palette.sand)
        ink.fill(painter, region(outside, 2, seed), ink.mix(palette.sand, palette.earth, 0.22))
        ink.flood(painter, region(outside, 8, seed), palette.shallows)
        ink.flood(painter, region(outside, 16, seed), ink.mix(palette.shallows, palette.water, 0.65))
        ink.flood(painter, region(outside, 23, seed), ink.mix(palette.water, palette.deep, 0.35))
    ink.flood(painter, region(outside, 30, seed), ink.mix(palette.water, palette.deep, 0.7))
    ink.stroke(painter, shoreline(outside, 8, seed), "#f7fdfb", 2.6)
    ink.stroke(painter, shoreline(outside, 15, seed), "#99ffffff", 1.3, dash=(14, 6, 5, 7))
    _waves(painter, site, 26)


def lake(painter: QPainter, site: HexSetting) -> None:
    palette = site.palette
    for inset, colour in ((3, bank_colour(palette)), (7, palette.shallows), (12, palette.water)):
        ink.flood(painter, region(site.outside, inset, site.seed), colour)
    ink.flood(painter, region(site.outside, 24, site.seed), ink.mix(palette.water, palette.deep, 0.3))
    _waves(painter, site, 18)


def pond(painter: QPainter, site: HexSetting) -> None:
    """A clump of river. It has reeds and lilies, and no deep water, so that it is not taken for a lake."""
    palette = site.palette
    for inset, colour in ((4, bank_colour(palette)), (8, palette.shallows), (13, palette.water)):
        ink.flood(painter, region(site.outside, inset, site.seed), colour)
    for line in shores(site.outside, 10, site.seed):
        scenery.tufts(painter, line[2:-1:6], "#35522a", 2.2)
    for spot in site.spots((3, 14), play=4):
        ink.fill(painter, ink.path("E0 0 4.4 2.8 E7 4 3 2").translated(spot), "#bfe08e", "#35522a", 0.7)


def shallows(painter: QPainter, site: HexSetting) -> None:
    palette = site.palette
    for inset, colour in ((4, palette.sand), (9, ink.shade(palette.shallows, 0.3))):
        ink.flood(painter, region(site.outside, inset, site.seed), colour)
    for spot in site.spots((2, 8), (7, 26), play=3):
        scenery.boulder(painter, spot, 3.6, palette.rock)


def deep_water(painter: QPainter, site: HexSetting) -> None:
    palette = site.palette
    for inset, colour in ((2, bank_colour(palette)), (5, palette.water), (9, ink.shade(palette.deep, -0.25))):
        ink.flood(painter, region(site.outside, inset, site.seed), colour)
    _waves(painter, site, 12)


def _ice(painter: QPainter, site: HexSetting) -> None:
    for inset, colour in ((4, "#93adbd"), (7, "#b4d6e6"), (12, ICE)):
        ink.flood(painter, region(site.outside, inset, site.seed), colour)


def thin_ice(painter: QPainter, site: HexSetting) -> None:
    _ice(painter, site)
    with ink.moved(painter, turn=70 * site.seed):
        ink.stroke(painter, "M-20 -8 -7 0 4 -4 20 7 M-7 0 -9 15 M4 -4 9 -18", "#4f7f9e", 1.3)


def frozen_lake(painter: QPainter, site: HexSetting) -> None:
    _ice(painter, site)
    for spot in site.spots((1, 0), (5, 21)):
        ink.fill(
            painter, ink.path("M-10 2 Q-3 -6 3 -2 Q7 -2 10 2Z").translated(spot), ink.WHITE, "#7fa0b5", 0.9
        )


def dunes(painter: QPainter, site: HexSetting) -> None:
    palette = site.palette
    patch(painter, site, ink.shade(palette.sand, 0.25))
    for spot in site.spots((1, 0), (6, 30)):
        with ink.moved(painter, spot):
            ink.fill(painter, "M-12 4 Q-2 -9 12 3 Q0 -1 -12 4Z", ink.mix(palette.sand, palette.earth, 0.6))
            ink.stroke(painter, "M-12 4 Q-2 -9 12 3", ink.shade(palette.earth, -0.2), 0.9)


def patch(painter: QPainter, site: HexSetting, colour: str) -> None:
    """Ground of another colour, with a soft edge."""
    ink.fill(painter, region(site.outside, 1.5, site.seed), ink.faint(colour, 0.45))
    ink.flood(painter, region(site.outside, 5, site.seed), colour)


def woodland(painter: QPainter, site: HexSetting) -> None:
    patch(painter, site, site.palette.woodland)


def bare_earth(painter: QPainter, site: HexSetting) -> None:
    patch(painter, site, ink.mix(site.palette.ground, site.palette.earth, 0.5))


def rough(painter: QPainter, site: HexSetting) -> None:
    random = site.random()
    scenery.tufts(painter, site.spots((5, 22), play=9), ink.shade(site.palette.tuft, -0.2), 1.3)
    for spot in site.spots((3, 12), (9, 35), play=5):
        scenery.boulder(painter, spot, random.uniform(3, 7.5), site.palette.rock)


def rocks(painter: QPainter, site: HexSetting) -> None:
    """Outcrops and scrub, large enough to show round a counter."""
    random = site.random()
    for spot in site.spots((5, 24), (10, 38), play=7):
        scenery.boulder(painter, spot, random.uniform(2, 3.6), ink.shade(site.palette.rock, 0.15))
    for index, spot in enumerate(site.spots((3, 13), (9, 35), play=4)):
        if index % 4 == 3:
            scenery.bush(painter, spot, 5.5, site.palette.leaves[0], random.randrange(6))
        else:
            scenery.boulder(painter, spot, random.uniform(7, 11), ink.shade(site.palette.rock, -0.1))


def forest(painter: QPainter, site: HexSetting) -> None:
    random = site.random()
    for spot in site.spots((1, 0), (6, 19), (12, 37), room=17):
        scenery.tree(painter, spot, random.uniform(9, 12), site.palette, random)


def copse(painter: QPainter, site: HexSetting) -> None:
    random = site.random()
    for spot in site.spots((3, 10), (8, 28)):
        scenery.tree(painter, spot, random.uniform(8, 10), site.palette, random)


def jungle(painter: QPainter, site: HexSetting) -> None:
    random = site.random()
    for spot in site.spots((1, 0), (6, 19), (12, 37), room=17):
        scenery.bush(painter, spot, 11, random.choice(("#1f5c38", "#2a6e3a")), random.randrange(6))
    for spot in site.spots((2, 10), (7, 32), play=5, room=17):
        scenery.palm(painter, spot, 10, "#4aa244", random.uniform(0, 50))


def palms(painter: QPainter, site: HexSetting) -> None:
    random = site.random()
    for spot in site.spots((1, 0), (6, 31)):
        scenery.palm(painter, spot, random.uniform(9.5, 12), "#4b8f3f", random.uniform(0, 50))


def oasis(painter: QPainter, site: HexSetting) -> None:
    for inset, colour in ((8, "#9db762"), (19, site.palette.shallows), (24, site.palette.water)):
        ink.fill(painter, region(ALL_SIDES, inset, site.seed), colour)
    for spot in site.spots((7, 34)):
        scenery.palm(painter, spot, 10.5, "#4b8f3f", spot.x() * 7)


def bog(painter: QPainter, site: HexSetting) -> None:
    patch(painter, site, ink.mix(site.palette.woodland, "#8aa596", 0.6))


def marsh(painter: QPainter, site: HexSetting) -> None:
    water = ink.mix(site.palette.water, site.palette.shallows, 0.5)
    is_small = ink.printed(painter, 10) < 2
    for spot in site.spots((2, 10), (7, 32), play=4):
        pools = ink.oval(spot, 10, 4.5), ink.oval(spot + QPointF(4, 3.5), 7, 3.5)
        if is_small:
            for pool in pools:
                ink.fill(painter, pool, water)
        else:
            ink.fill(painter, pools[0] | pools[1], water, "#55304830", 0.8)
        with ink.moved(painter, spot + QPointF(-6, 2)):
            ink.stroke(painter, "M-1.5 0 -4.5 -7 M0 0 -0.4 -10 M1.5 0 4 -8", "#43602f", 1)
            ink.stroke(painter, "M-0.4 -8.5 -0.5 -11.5 M3.6 -6.8 4.4 -9.2", "#6b4424", 1.9)


# Four plots, each with the bearing of its furrows, and the lines that part them.
_PLOTS = (
    ("M-39 -5 9 1 16 -35.8 0 -45 -39 -22.5Z", -7),
    ("M9 1 39 5 39 -22.5 16 -35.8Z", 80),
    ("M-39 -5 -12 -1.6 -18 34.6 -39 22.5Z", -7),
    ("M-12 -1.6 39 5 39 22.5 0 45 -18 34.6Z", 80),
)
_BOUNDARIES = ("M-33 -4.2 33 4.2", "M10 -5 15 -30", "M-13 5 -17 29")


@cache
def _furrows(plot: str, angle: float) -> QPainterPath:
    stripes = QPainterPath()
    for offset in range(-44, 45, 5):
        stripes.addRect(-60, offset, 120, 1.3)
    return QTransform().rotate(-angle).map(stripes) & ink.path(plot)


def _plots(painter: QPainter, site: HexSetting, colours: tuple[str, ...], furrow: str, rim: str) -> None:
    with ink.moved(painter, turn=60 * site.seed):
        for index, (plot, angle) in enumerate(_PLOTS):
            ink.fill(painter, plot, colours[(index + site.seed) % len(colours)])
            if ink.printed(painter, 1.3) >= 0.12:
                ink.fill(painter, _furrows(plot, angle), furrow)
            ink.stroke(painter, plot, rim, 2)


def fields(painter: QPainter, site: HexSetting) -> None:
    _plots(painter, site, site.palette.crops, "#2e50381a", site.palette.tuft)


def paddy(painter: QPainter, site: HexSetting) -> None:
    _plots(painter, site, ("#9ccbbd", "#8cc0b8", "#a9d0ae"), "#30ffffff", ink.shade(site.palette.earth, -0.4))
    scenery.tufts(painter, site.spots((1, 0), (6, 16), (12, 32), play=1), "#2f6a2c", 1.4)


def flooded_field(painter: QPainter, site: HexSetting) -> None:
    palette = site.palette
    water = ink.mix(palette.water, palette.tuft, 0.25)
    _plots(
        painter, site, (water, ink.shade(water, 0.12), ink.shade(water, -0.06)), "#18ffffff", palette.shallows
    )
    scenery.tufts(painter, site.spots((3, 18), (8, 34), play=4), ink.shade(palette.tuft, -0.35), 1.5)
    # A fence that stands in the water.
    ink.stroke(painter, "M-36 9 36 -5", "#5c4026", 1)
    for x in range(-36, 37, 12):
        y = 2 - x * 7 / 36
        ink.stroke(painter, ink.oval(QPointF(x, y + 4), 4, 1.4), "#b0ffffff", 0.8)
        ink.stroke(painter, f"M{x} {y - 3} {x} {y + 4}", "#5c4026", 2.2)


@lru_cache(maxsize=128)
def _hedges(site: HexSetting) -> list[tuple[QPointF, float, str, int]]:
    """Each bush's place, size, colour and shape."""
    random, found = site.random(), []
    turn = QTransform().rotate(-60 * site.seed)
    lines = [turn.map(ink.path(line)) for line in _BOUNDARIES]
    steps = [(line, round(line.length() / 7)) for line in lines]
    inner = [line.pointAtPercent(step / count) for line, count in steps for step in range(count + 1)]
    spots = site.spots((30, 43), play=1.2, room=12) + [p for p in inner if is_clear(p, site.lanes, 12)]
    for spot in sorted(spots, key=QPointF.y):
        size = random.uniform(5.2, 6.8) - 1.3 * (length(spot) < 34)
        found.append((spot, size, random.choice(site.palette.leaves), random.randrange(6)))
    return found


def hedgerow(painter: QPainter, site: HexSetting) -> None:
    for bush in _hedges(site):
        scenery.bush(painter, *bush, site.palette.snowy)


def unknown(painter: QPainter, site: HexSetting, colour: str) -> None:
    """Terrain that there is no art for: a patterned patch of its own colour."""
    patch(painter, site, colour)
    for angle in range(0, 360, 30):
        spot = polar(angle, 30 if angle % 60 else 26)
        ink.fill(painter, ink.star(3, 0.5, 4).translated(spot), ink.shade(colour, -0.25))
