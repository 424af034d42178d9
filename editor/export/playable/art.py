"""Every picture that a game of a scenario may need, drawn as the window draws it. A browser has no Qt."""

import base64
import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from html import unescape
from io import BytesIO
from itertools import combinations, combinations_with_replacement, islice, product

from PIL import Image
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.art import (
    cards,
    counters,
    dice,
    emblems,
    geometry,
    ink,
    marks,
    name_plates,
    overlay,
    squads,
)
from hexwright.editor.art.lookup import photo_of
from hexwright.editor.art.palette import livery
from hexwright.editor.art.rule_markers import paint_marker
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Depth, PlacedSprites, Stack, in_painting_order
from hexwright.editor.export import pictures
from hexwright.editor.export.playable.worker.board import STRIP_ROW
from hexwright.editor.export.playable.worker.pictures import Art, Counters, identity, key, strength
from hexwright.editor.export.publish import usage
from hexwright.editor.export.publish.maps import MOST_VECTOR_HEXES
from hexwright.engine.base.chance import D6
from hexwright.engine.core.seams.command import FaceUp
from hexwright.engine.core.setup import Setup
from hexwright.engine.text.describe_squads import describe_strategy
from hexwright.schema.base.hexes import Hex
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.scenario import Obstacle, Scenario, Troops, Unit, recruit_of
from hexwright.schema.model.squads import CONCEALED, Fielding

_ORIGIN = Hex(0, 0)
_COUNTER, _DIE, _TOKEN = QRectF(-48, -48, 96, 96), QRectF(-17, -17, 34, 34), QRectF(-20, -20, 40, 40)
_CARD = QRectF(-1, -1, cards.WIDTH + 2, cards.HEIGHT + 2)
_MOVING = (Depth.OBSTACLE, Depth.OBSTACLE_MARK, Depth.MEDAL_GROUP, Depth.MEDAL, Depth.UNIT, Depth.UNIT_NAME)
_MOST_SQUADS, _TALLEST_STACK, _WIDEST_PHOTO, _WIDEST_MAP = 300, 16, 420, 4000
_TEXT = re.compile(r'<text ([^>]*font-size="(\d+)"[^>]*)>([^<]+)')
_PHOTO = re.compile(r'href="data:image/png;base64,([^"]*)"')


def art_of(setup: Setup, public: Scenario) -> Art:
    """`public` is the scenario as both sides know it."""
    pictures.start_qt()
    return _Drawing(setup, public).art


def _fitted(text: re.Match[str]) -> str:
    """The player's fonts may not be the designer's, so each line is given the width that it was laid out with."""
    attributes, size, words = text.groups()
    style = ink.Type(
        int(size),
        "sans-serif" not in attributes,
        'weight="400"' not in attributes,
        "italic" not in attributes,
    )
    width = ink.text_width(unescape(words), style)
    return f'<text {attributes} textLength="{width:.1f}" lengthAdjust="spacingAndGlyphs">{words}'


def as_webp(content: bytes, quality: int = 80, longest_side: int = _WIDEST_MAP) -> str:
    """The address of a much smaller copy of a picture."""
    image, out = Image.open(BytesIO(content)), BytesIO()
    image.thumbnail((longest_side, longest_side))
    image.save(out, "webp", quality=quality, method=2)
    return pictures.data_address("webp", out.getvalue())


class _Drawing:
    def __init__(self, setup: Setup, public: Scenario) -> None:
        self._setup, self._scenario, self._rules = setup, setup.scenario, setup.rules
        self._sides = [side.id for side in setup.sides]
        self._troops = list(usage.troops_in(setup))
        self._photos: dict[str, int] = {}
        self._parts: dict[Hashable, str] = {}
        self._sheet = Sheet()
        self._sheet.update(public, setup.rules)
        strips = 3 * STRIP_ROW * setup.command.has_generals
        self._extent = self._sheet.extent().adjusted(-8, -8 - strips, 8, 8 + strips)
        self.art = Art(
            pictures={},
            photos=[],
            extent=(self._extent.x(), self._extent.y(), self._extent.width(), self._extent.height()),
            steps=(geometry.HALF_WIDTH, geometry.ROW_HEIGHT),
            colours={key("side", side): livery(public, side).colour for side in self._sides},
            counters={},
            spots={key(count): list(counters.spots(count)) for count in range(1, _TALLEST_STACK + 1)}
            | {key("led", leader): list(counters.spots(2, leader)) for leader in (0, 1)},
        )
        for part in (self._map, self._ground, self._cards, self._dice_and_markers, self._units):
            part()
        self.art["photos"] = [
            as_webp(base64.b64decode(png), longest_side=_WIDEST_PHOTO) for png in self._photos
        ]

    def _add(self, name: str, box: QRectF, elements: str) -> None:
        elements = _PHOTO.sub(
            lambda png: f'href="photo:{self._photos.setdefault(png[1], len(self._photos))}"', elements
        )
        left, top, width, height = (round(each, 1) for each in (box.x(), box.y(), box.width(), box.height()))
        self.art["pictures"][name] = left, top, width, height, _TEXT.sub(_fitted, elements)

    def _draw(self, name: str, box: QRectF, paint: Callable[..., None], *details: object) -> None:
        self._add(name, box, pictures.svg_of(lambda painter: paint(painter, *details)))

    def _lay(self, name: str, drawing: PlacedSprites, box: QRectF | None = None) -> None:
        """Sprites where they lie on the map."""
        if box is None:
            box = QRectF()
            for place, sprite in drawing:
                box |= sprite.box.about(geometry.centre(place))
        defs, _, uses = pictures.map_svg(drawing, box, 1, "").partition("<defs>")[2].rpartition("</defs>")
        # Without the paper, which comes first.
        self._add(name, box, f"<defs>{defs}</defs>{uses.partition('/>')[2].rpartition('</svg>')[0]}")

    def _lay_stack(self, name: str, stack: Stack) -> None:
        if stack:
            self._lay(name, in_painting_order([(_ORIGIN, stack)], ()))

    def _map(self) -> None:
        """The names are a picture of their own, since obstacles lie beneath them and some zones go in play."""
        public, done = self._sheet.scenario, set()
        for stale in ((), ("deployment",), ("general",), ("deployment", "general")):
            zones = tuple(zone for zone in public.zones if zone.kind not in stale)
            if zones in done:
                continue
            done.add(zones)
            drawing = pictures.drawing_of(replace(public, zones=zones), self._rules, None)[0]
            fixed = [each for each in drawing if each[1].depth not in _MOVING]
            is_huge = public.board.columns * public.board.rows > MOST_VECTOR_HEXES
            top = Depth.HEX_LABEL if is_huge else Depth.OBSTACLE
            names = [e for e in fixed if e[1].depth > top or (is_huge and e[1].depth == Depth.ZONE)]
            self._lay(key("names", *(zone.id for zone in zones)), names, self._extent)
            if not stale:
                self._lay_ground(
                    [e for e in fixed if e[1].depth <= top and e[1].depth != Depth.ZONE], is_huge
                )

    def _lay_ground(self, drawing: PlacedSprites, is_huge: bool) -> None:
        box = self._extent
        if not is_huge:
            self._lay("ground", drawing, box)
            return
        image = pictures.image_of(drawing, box, min(_WIDEST_MAP, pictures.widest_png(box)))
        address = as_webp(pictures.encoded(image, "bmp"), 60)
        place = f'x="{box.x()}" y="{box.y()}" width="{box.width()}" height="{box.height()}"'
        self._add("ground", box, f'<image {place} href="{address}"/>')

    def _ground(self) -> None:
        sheet, scenario = self._sheet, self._scenario
        for each in scenario.obstacles:
            self._lay_stack(key("obstacle", each.type, each.at), sheet.obstacles([each]).get(each.at, ()))
        laid = usage.added_in_play(self._setup)
        for name in {name for table, name in laid if table == "terrain"} & self._rules.terrain.keys():
            self._lay_stack(key("terrain", name), sheet.landscape.sample(name))
        for name in {scenario.board.ground(row) for row in range(scenario.board.rows)}:
            self._lay_stack(key("terrain", name), sheet.landscape.sample(name))
        names = {
            name for table, name in usage.used(self._setup) if table == "obstacles"
        } & self._rules.obstacles.keys()
        for name, side in product(sorted(names), ("", *self._sides)):
            stacks = sheet.obstacles([Obstacle(type=name, at=_ORIGIN, side=side)])
            self._lay_stack(key("obstacle", name, side), stacks[_ORIGIN])
        for number, medal in enumerate(scenario.medals):
            # Those before it in a hex decide where it goes.
            earlier = [each for each in scenario.medals[:number] if set(each.at) & set(medal.at)]
            before = sheet.medals(earlier)
            for owner in ("", *self._sides):
                after = sheet.medals([*earlier, replace(medal, control=replace(medal.control, owner=owner))])
                own = ((place, stack[len(before.get(place, ())) :]) for place, stack in after.items())
                if drawing := in_painting_order(own, ()):
                    self._lay(key("medal", number, owner), drawing)

    def _cards(self) -> None:
        rules, used = self._rules, usage.used(self._setup)
        for name, card in rules.cards.items():
            self.art["colours"][key("card", name)] = cards.colour_of(card)
            for side in self._setup.sides if ("cards", name) in used else ():
                self._draw(
                    key("card", name, side.seat), _CARD, cards.paint_face, cards.Face(card, side.seat), rules
                )
        for side_id in self._sides:
            self._draw(
                key("back", side_id),
                _CARD,
                cards.paint_back,
                self.art["colours"][key("side", side_id)],
                rules,
            )
        for deck in (deck for name, deck in rules.decks.items() if ("decks", name) in used):
            for name in rules.strategy.keys() & deck.cards:
                strategy = rules.strategy[name]
                for cost in {0, strategy.cost}:
                    face = FaceUp(name, strategy.name, describe_strategy(rules, strategy), cost, deck.name)
                    self._draw(key("face-up", name, deck.name, cost), _CARD, cards.paint_face_up, face, rules)

    def _dice_and_markers(self) -> None:
        rules = self._rules
        faces = {*D6, *(face for die in ("", *rules.dice) for face in rules.faces_of(die))}
        for face, hit in product(sorted(faces), (False, True)):
            self._draw(key("die", face, hit), _DIE, dice.paint_die, dice.picture_of(rules, face), hit)
        for (name, kind), side in product(self._setup.markers.kinds.items(), (-1, 0, 1)):
            colour = self.art["colours"][key("side", self._sides[side])] * (kind.per != "game")
            self._draw(
                key("marker", name, side),
                _TOKEN,
                paint_marker,
                _TOKEN,
                kind,
                colour,
                1,
                photo_of(rules, "markers", name),
            )

    # Units

    def _kinds(self) -> Iterator[tuple[str, Troops]]:
        """Each unit that may come into play, with each badge that it may be given."""
        effects = list(usage.effects_of(self._rules))
        recruits = dict.fromkeys(
            recruit_of(effect) for effect in effects if effect.recruit in self._rules.units
        )
        given = {effect.give_badge for effect in effects}
        for side, troops in (
            *self._troops,
            *product(self._sides, recruits),
        ):
            plain = Troops(
                type=troops.type, badge=troops.badge, country=troops.country, figures=troops.figures
            )
            yield side, replace(plain, squad=Fielding(figures=troops.squad.figures))
            yield from (
                (side, replace(plain, badge=badge)) for badge in sorted(given & self._rules.badges.keys())
            )
        yield from product(self._sides, (Troops(type=CONCEALED, figures=1), Troops(figures=1)))

    def _strengths(self, side: str, troops: Troops) -> Iterator[Troops]:
        """Squads swap figures, so they come in any mix of those that their side has."""
        rules, kind = self._rules, unit_type_of(self._rules, troops)
        if not kind.stats or kind.stats.vehicle or not kind.stats.figures + troops.squad.figures:
            yield from (replace(troops, figures=n + 1) for n in range(max(kind.figures, troops.figures or 0)))
            return
        own = troops.squad.figures or kind.stats.figures
        friends = [(each, unit_type_of(rules, each).stats) for owner, each in self._troops if owner == side]
        names = sorted(
            {
                name
                for each, stats in friends
                for name in each.squad.figures or (stats and stats.figures) or ()
            }
        )
        sizes = range(1, max(kind.figures, len(own)) + 1)
        left = (figures for size in sizes for figures in combinations(sorted(own), size))
        mixed = (figures for size in sizes for figures in combinations_with_replacement(names, size))
        for figures in (*islice(left, _MOST_SQUADS), *islice(mixed, _MOST_SQUADS)):
            if sum(rules.figures[name].slots for name in figures) <= kind.figures:
                yield replace(troops, figures=None, squad=Fielding(figures=figures))

    def _part(self, paint: Callable[..., None], *details: Hashable) -> str:
        """The name of a picture that many counters may share."""
        if (paint, details) not in self._parts:
            name = self._parts[paint, details] = key("unit", len(self._parts))
            self._draw(name, _COUNTER, paint, *details)
        return self._parts[paint, details]

    def _parts_of(self, counter: counters.Counter) -> list[str]:
        """A squad's figures are drawn apart, since there are so many mixes of them."""
        if not (counter.detail and counter.detail.slots) or (counter.photo and counter.photo.is_whole):
            return [self._part(counters.paint, counter)]
        figures = self._part(squads.paint_strength, counter.detail, ink.legible_on(counter.livery.colour))
        return [self._part(counters.paint, counter._replace(detail=squads.Detail())), figures]

    def _units(self) -> None:
        samples: dict[str, Unit] = {}
        for side, whole in dict.fromkeys(self._kinds()):
            counter = counters.counter_of(self._scenario, self._rules, whole, side)
            states = counter.detail and ("squad" if counter.detail.armor is None else "vehicle")
            strengths = self.art["counters"].setdefault(
                identity(side, whole),
                Counters(shape=counter.shape, states=states or "", is_leader=counter.is_leader, strengths={}),
            )["strengths"]
            for troops in (each for each in self._strengths(side, whole) if strength(each) not in strengths):
                strengths[strength(troops)] = self._parts_of(
                    counters.counter_of(self._scenario, self._rules, troops, side)
                )
            sample = Unit(at=_ORIGIN, side=side, type=whole.type, badge=whole.badge, country=whole.country)
            samples.setdefault(counter.shape, sample)
        for side, troops in (pair for pair in self._troops if pair[1].name):
            plate = name_plates.plate_for(troops.name)
            self._draw(key("name", troops.name), plate.box.adjusted(-3, -3, 3, 3), name_plates.paint, plate)
            alone = counters.counter_of(self._scenario, self._rules, troops, side)
            self.art["spots"][key("name", troops.name)] = list(counters.spots_of([alone]))
        self._marks(samples)
        if any(each["states"] for each in self.art["counters"].values()):
            self._states(samples)

    def _marks(self, samples: dict[str, Unit]) -> None:
        """Those that take a counter's shape are drawn on a unit that has it."""
        sheet, blank = Sheet(), Scenario(sides=self._scenario.sides, board=self._scenario.board)
        for shape, units in {"bottom": (), **{shape: (unit,) for shape, unit in samples.items()}}.items():
            sheet.update(replace(blank, units=units), self._rules)
            laid: dict[str, marks.HexMark] = {
                key("glow", colour, shape): marks.Glow(_ORIGIN, colour)
                for colour in (marks.GOLD, marks.GREEN, marks.WHITE, marks.RED)
            }
            laid |= {key("spent", shape): marks.Spent(_ORIGIN), "cursor": marks.Cursor(_ORIGIN)}
            laid |= {key("figure", side): marks.Figure(_ORIGIN, side) for side in self._sides}
            for name, mark in laid.items():
                self._lay_stack(name, overlay.stacks([mark], sheet)[_ORIGIN])

    def _states(self, shapes: Iterable[str]) -> None:
        divisions = {troops.squad.division for _, troops in self._troops}
        divisions |= {group.staging.division for group in self._scenario.reinforcements}
        details = {
            key("division", name): ("", squads.Detail(division=squads.division_colour(name)))
            for name in divisions
            if name
        }
        details |= {"aboard": ("", squads.Detail(aboard=True)), "dug-in": ("", squads.Detail(dug_in=True))}
        for shape in shapes:
            details[key("concealed", shape, True)] = shape, squads.Detail(concealed=True)
            details |= {
                key("stance", shape, each): (shape, squads.Detail(stance=each))
                for each in ("fatigued", "op-fire")
            }
        for (name, armor), level in product((("squad", None), ("vehicle", 0)), (1, 2)):
            details[key("shaken", name, level)] = "", squads.Detail(armor=armor, shaken=level)
        for name, (shape, detail) in details.items():
            self._draw(name, _COUNTER, squads.paint_state, detail, counters.plate(shape))
        for badge, index in product(self._rules.badges, range(3)):
            self._draw(
                key("token", badge, index),
                _COUNTER,
                _paint_token,
                counters.badge_of(self._rules, badge),
                index,
            )


def _paint_token(painter: QPainter, badge: emblems.Emblem, index: int) -> None:
    with ink.moved(painter, QPointF(27 - 13 * index, -10), scale=0.95):
        emblems.paint_badge(painter, badge)
