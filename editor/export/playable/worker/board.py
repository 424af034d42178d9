"""The map of a game in play, and the marks on it, as elements."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from hexwright.editor.export.playable.worker.nodes import Node, node, painted
from hexwright.editor.export.playable.worker.pictures import (
    Counters,
    Pictures,
    Spot,
    identity,
    key,
    states,
    strength,
)
from hexwright.engine.core.pieces import Piece
from hexwright.engine.play import marks, strips
from hexwright.engine.play.choices import Choices
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.tokens import Token
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.scenario import Scenario, Unit

STRIP_ROW = 50
_CHIP_HEIGHTS = {"top": -38, "centre": 0, "bottom": 40}
_CORNERS = [
    (48.5 * math.cos(angle), -48.5 * math.sin(angle))
    for angle in (math.radians(60 * n - 30) for n in range(7))
]
"""Side `n`, anticlockwise from east, runs from corner `n` to the next."""
_HEXAGON = "l".join(f"{b[0] - a[0]:.1f} {b[1] - a[1]:.1f}" for a, b in pairwise(_CORNERS[:6]))

Layers = dict[str, list[Node | None]]
"""`under` lies below the units, `over` above them, and `words` keep their size at any zoom."""


class Board:
    def __init__(self, pictures: Pictures, start: Scenario) -> None:
        self._pictures, self._art, self._start = pictures, pictures.art, start
        self._units: dict[Hex, list[Unit]] = {}
        self._counter = lru_cache(maxsize=2048)(self._counter_at)

    def centre(self, place: Hex) -> tuple[float, float]:
        across, down = self._art["steps"]
        return place.col * across, place.row * down

    def _at(self, name: str, place: Hex) -> Node | None:
        return self._pictures.on_map(name, *self.centre(place))

    def _pinned(self, x: float, y: float) -> str:
        left, top, width, height = self._art["extent"]
        return f"left:{(x - left) / width:.3%};top:{(y - top) / height:.3%}"

    # The position

    def ground(self, shown: Scenario) -> Iterator[Node | None]:
        """What a game can change, and so is not in the picture of the map."""
        if shown.map is not self._start.map:
            changed = (at for at in shown.board.hexes() if shown.terrain_at(at) != self._start.terrain_at(at))
            yield from (self._at(key("terrain", shown.terrain_at(at)), at) for at in changed)
        for each in shown.obstacles:
            own, usual = key("obstacle", each.type, each.at), key("obstacle", each.type, each.side)
            yield self._at(self._pictures.first(own, usual), each.at)

    def medals(self, shown: Scenario) -> Iterator[Node | None]:
        return (
            self._pictures.on_map(key("medal", n, each.control.owner)) for n, each in enumerate(shown.medals)
        )

    def units(self, shown: Scenario, pieces: Sequence[Piece]) -> list[Node]:
        """Call it before `lay`. A unit keeps its element, so that it slides to its next hex."""
        self._units, numbers = defaultdict(list), defaultdict[Hex, list[str]](list)
        for unit, piece in zip(shown.units, pieces, strict=True):
            self._units[unit.at].append(unit)
            numbers[unit.at].append(
                str(piece.number) if piece.number >= 0 else key(unit.at, len(numbers[unit.at]))
            )
        placed = [
            (not self._counters(unit)["is_leader"], number, self._counter(unit, spot, number, len(here) == 1))
            for place, here in self._units.items()
            for unit, spot, number in zip(here, self._spots(place), numbers[place], strict=True)
        ]
        return [counter for *_, counter in sorted(placed, key=lambda each: each[:2], reverse=True)]

    def _counters(self, unit: Unit) -> Counters:
        return self._art["counters"][self._identity(unit)]

    def _identity(self, unit: Unit) -> str:
        """A rule may make a unit that was not foreseen. It then gets the nearest that was."""
        known = self._art["counters"]
        if (own := identity(unit.side, unit)) in known:
            return own
        alike = (name for name in known if name.startswith(key(unit.side, unit.type, "")))
        return next(alike, key(unit.side, "", "", ""))

    def _spots(self, place: Hex) -> list[Spot]:
        here, spots = self._units.get(place, []), self._art["spots"]
        leaders = [self._counters(unit)["is_leader"] for unit in here]
        if sorted(leaders) == [False, True]:
            return spots[key("led", leaders.index(True))]
        if len(here) == 1 and (named := spots.get(key("name", here[0].name))):
            return named
        return spots.get(key(len(here))) or [(0, 0, 1)] * len(here)

    def _counter_at(self, unit: Unit, spot: Spot, number: str = "", is_alone: bool = False) -> Node:
        counters, show, (x, y) = self._counters(unit), self._pictures.on_map, self.centre(unit.at)
        drawn = counters["strengths"].get(strength(unit))
        parts = drawn or [*counters["strengths"].values()][-1]
        parts = [*parts, *(states(unit, counters) if counters["states"] else ())]
        count = None if drawn else node("text", "count", str(unit.figures), y=24)
        counter = node(
            "g", "", *map(show, parts), count, transform=f"translate({spot[0]} {spot[1]}) scale({spot[2]})"
        )
        name = show(key("name", unit.name)) if is_alone else None
        return node(
            "g", "unit", counter, name, key=number or None, style=f"transform:translate({x:.1f}px,{y:.1f}px)"
        )

    def tokens(self, tokens: Iterable[Token], play: Playthrough) -> Iterator[Node]:
        """Beside a unit they go down its left edge, as in the window."""
        by_hex: dict[Hex, list[Token]] = defaultdict(list)
        for token in tokens:
            if place := play.game.grid.hexes.get(token.hex):
                by_hex[place].append(token)
        for place, here in by_hex.items():
            is_occupied, (x, y) = bool(self._units.get(place)), self.centre(place)
            step, scale = min(27, 54 / max(1, len(here) - 1)), 0.75 if is_occupied or here[1:] else 1
            for number, token in enumerate(here):
                along = step * (number - (len(here) - 1) / 2)
                at = f"{x - 35} {y + along}" if is_occupied else f"{x + along} {y}"
                count = node("text", "count", str(token.count), x=12, y=18) if token.count > 1 else None
                picture = self._pictures.on_map(key("marker", token.id, token.side))
                yield node("g", "", picture, count, transform=f"translate({at}) scale({scale})")

    def generals(self, play: Playthrough, choices: Choices | None) -> Iterator[Node]:
        """Each side's generals and their cards, along its edge."""
        (across, down), (_, _, width, height) = self._art["steps"], self._art["extent"]
        for number, side in enumerate(play.setup.sides if play.game.command.has_generals else ()):
            for cell in strips.cells_of(play, number, choices):
                low, high = strips.columns_of(play, cell)
                away, last = 62 + STRIP_ROW * (cell.row + 0.5), down * (play.setup.scenario.board.rows - 1)
                place = self._pinned(low * across, -away if side.seat == "top" else last + away)
                size = f"width:{(high - low) * across / width:.3%};height:{(STRIP_ROW - 4) / height:.3%}"
                owner = key("side", side.id) if cell.row == strips.GENERALS else key("card", cell.card)
                colour = self._art["colours"].get(owner, "#f2c13d" if cell.action else "#ece6d4")
                is_past = bool(cell.card) and play.game.active != number
                yield node(
                    "button",
                    "cell" + " lit" * cell.is_lit + " faded" * is_past,
                    cell.text,
                    style=f"{place};{size};{painted(colour)}",
                    do=("take", *cell.action) if cell.action else ("tell", cell.hint),
                    point=("point_at_action", *cell.action) if cell.action else ("tell", cell.hint),
                    tabindex=None if cell.action else -1,
                )

    # Marks

    def lay(self, laid: Iterable[marks.Mark]) -> Layers:
        layers: Layers = {"under": [], "over": [], "words": []}
        chips: dict[tuple[Hex, str], list[Node]] = defaultdict(list)
        for mark in laid:
            match mark:
                case marks.Tint():
                    shape = self.hexagons(mark.hexes)
                    layers["under"].append(
                        node("path", "tint", d=shape, color=mark.colour, opacity=f"{mark.opacity:.2f}")
                    )
                case marks.Glow():
                    plates = list(self._plates(mark.at, key("glow", mark.colour)))
                    layers["under"] += plates if mark.unit is None else plates[mark.unit : mark.unit + 1]
                case marks.Chip():
                    chips[mark.at, mark.position].append(
                        node("span", "chip", mark.text, style=painted(mark.colour))
                    )
                case marks.Dice():
                    layers["words"].append(self._dice(mark))
                case _:
                    layers["over"] += self._over(mark)
        for (place, position), here in chips.items():
            x, y = self.centre(place)
            layers["words"].append(
                node("div", "chips", *here, style=self._pinned(x, y + _CHIP_HEIGHTS[position]))
            )
        return layers

    def _over(self, mark: marks.Mark) -> Iterator[Node | None]:
        match mark:
            case marks.Outline():
                yield _line("outline", self._border(mark.hexes), mark.colour, mark.dashed)
            case marks.Spent():
                yield from self._plates(mark.at, "spent")
            case marks.Cursor():
                yield self._at("cursor", mark.at)
            case marks.Figure():
                yield self._at(key("figure", mark.side), mark.at)
            case marks.Ghost():
                yield node("g", "ghost", *(self._counter(unit, (0, 0, 1)) for unit in mark.units))
            case marks.Arrow() if mark.start != mark.end or mark.via:
                yield from self._arrow(mark)

    def _plates(self, place: Hex, name: str) -> Iterator[Node]:
        """A picture in the shape of each counter of a hex."""
        x, y = self.centre(place)
        shapes = [self._counters(unit)["shape"] for unit in self._units.get(place, ())] or ["bottom"]
        for shape, (right, down, scale) in zip(shapes, self._spots(place) or [(0, 0, 1)], strict=True):
            picture = self._pictures.on_map(key(name, shape))
            yield node(
                "g", "", picture, transform=f"translate({x + right:.1f} {y + down:.1f}) scale({scale})"
            )

    def hexagons(self, hexes: Iterable[Hex]) -> str:
        right, down = _CORNERS[0]
        return "".join(f"M{x + right:.1f} {y + down:.1f}l{_HEXAGON}z" for x, y in map(self.centre, hexes))

    def _border(self, hexes: Collection[Hex]) -> str:
        group, sides = set(hexes), []
        for place in hexes:
            x, y = self.centre(place)
            for side, beyond in enumerate(place.neighbours()):
                if beyond not in group:
                    sides.append(
                        "M" + " ".join(f"{x + dx:.1f} {y + dy:.1f}" for dx, dy in _CORNERS[side : side + 2])
                    )
        return "".join(sides)

    def _arrow(self, mark: marks.Arrow) -> Iterator[Node]:
        """It stops short at both ends, to leave the counters in sight."""
        points = [
            complex(*self.centre(at)) for at in (mark.start, *mark.via, mark.end) if isinstance(at, Hex)
        ]
        first, last = (step / (abs(step) or 1) for step in (points[1] - points[0], points[-1] - points[-2]))
        tip = points[-1] - 20 * last
        shaft = [points[0] + 22 * first, *points[1:-1], tip - 14 * last]
        head = [tip, tip - last * (18 + 10j), shaft[-1], tip - last * (18 - 10j), tip]
        for kind, corners in (("shaft", shaft), ("head", head)):
            shape = "M" + " ".join(f"{at.real:.1f} {at.imag:.1f}" for at in corners)
            yield _line(kind, shape, mark.colour, mark.dashed and kind == "shaft")

    def _dice(self, mark: marks.Dice) -> Node:
        (x, y), is_below = self.centre(mark.at), mark.at.row == 0
        faces = (self.die(face, face in mark.hits) for face in mark.faces)
        edge = " left" * (mark.at.col < 2) + " right" * (mark.at.col > self._start.board.last_col - 2)
        return node(
            "div",
            "tray" + " below" * is_below + edge,
            *faces,
            style=self._pinned(x, y + (40 if is_below else -40)),
        )

    def die(self, face: str, is_hit: bool = False) -> Node:
        return self._pictures.in_text(key("die", face, is_hit), face + " (hit)" * is_hit, "die")


def _line(kind: str, shape: str, colour: str, dashed: bool) -> Node:
    """With a casing, so that it shows on any ground."""
    paths = (node("path", "casing", d=shape), node("path", d=shape))
    return node("g", f"line {kind}" + " dashed" * dashed, *paths, style=painted(colour))
