"""What a scenario's rules speak of on the board, so that hexes which are alike to them are tried only once."""

import re
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple, TypeAlias

from hexwright.engine.board.grid import OFF, mask_of, members
from hexwright.engine.board.ground import Ground
from hexwright.engine.board.tiles import TileLayer
from hexwright.engine.bots.judging.staging import scores
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import Placed
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.effects.owners import GROUND
from hexwright.schema.base.data import EMPTY, Data
from hexwright.schema.base.records import write_record
from hexwright.schema.model.effects import Trigger

_BY_THE_HEX = re.compile(r"\b(supplied-from|[a-z]{1,2}[0-9]{1,3})\b")
_ROUNDS = re.compile(r"\bround\s*(?:[=<>]+|is)\s*([0-9]{1,3})")
_ON_MOVING = ("unit-enters", "unit-steps")
_OF_OTHERS = re.compile(r"\b(near|count|other|enemies|friends|sees|supplied|units-in)\b")
_MOST_HEXES = 400
"""On a larger board, hexes are not tried one by one."""
_IN_ATTACK = frozenset({"declared", "rolling", "attacked", "resolved", "attack-ended", "losing", "damaged"})
Facts: TypeAlias = tuple[int, tuple[tuple[str, tuple[Any, ...]], ...]]
"""The round, if it matters, and the counters and uses of rules that do."""


Kind: TypeAlias = tuple[int, str, str]
"""A unit's side, type and badge."""


def kind_of(piece: Piece) -> Kind:
    return piece.side, piece.troops.type, piece.troops.badge


class Spot(NamedTuple):
    """All that the rules can tell a hex by."""

    zones: tuple[str, ...] = ()
    layers: tuple[TileLayer, ...] = ()
    markers: tuple[tuple[str, int], ...] = ()
    is_exit: bool = False
    lie: tuple[object, ...] = ()
    """Its row, its sections, what is beside it, or the very hex, where rules go by those."""


def _texts(data: Data) -> Iterator[str]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from () if key in ("name", "description", "say", "text", "ask", "when") else _texts(value)
    elif isinstance(data, list):
        for item in data:
            yield from _texts(item)
    else:
        yield str(data).lower().replace("_", "-")


def _mentions(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(name.replace('_', '-'))}(?![\w-])", text))


class Interests:
    def __init__(self, setup: Setup) -> None:
        self._setup, rules, house = setup, setup.rules, house_rules_of(setup)
        sources = [source for source in house.sources.live if isinstance(source.rule, Trigger)]
        written = {".".join(map(str, s.path[1:])): s.rule for s in sources if not s.is_shorthand}
        called = (each for table in (rules.tables, rules.choices, rules.scripts) for each in table.values())
        by_rule = {name: " ; ".join(_texts(write_record(rule))) for name, rule in written.items()}
        self._cards = {
            name: card for name, card in rules.cards.items() if card.deck in house.decks and scores(card)
        }
        by_rule |= {
            f"cards.{name}": " ; ".join(_texts(write_record(card))) for name, card in self._cards.items()
        }
        victory = " ; ".join(_texts(dict(rules.victory.settings)))
        text = " ; ".join(
            [*by_rule.values(), *(t for each in called for t in _texts(write_record(each))), victory]
        )
        self._zones = [name for name in setup.zones if _mentions(text, name)]
        owners = {source.holder.id for source in sources if source.holder.table in GROUND}
        names = (name for table in GROUND for name in getattr(rules, table))
        self._ground = sorted(owners.union(name for name in names if _mentions(text, name)))
        self._has_heights = _mentions(text, "height")
        self._markers = any(kind.per == "hex" for kind in rules.markers.values())
        self._by_row, self._by_section = (
            bool(re.search(w, text)) for w in (r"rows-forward|edge\(", "in-section")
        )
        self._beside = [
            name for name in self._ground if re.search(rf"next-to\([^)]*\b{re.escape(name)}\b", text)
        ]
        self._stand_ins: dict[Kind, Kind] = {}
        for piece in setup.pieces:
            words = (piece.troops.type, piece.troops.badge, piece.kind.unit_class)
            if not (
                piece.kind.triggers
                or piece.kind.joins
                or any(name and _mentions(text, name) for name in words)
            ):
                alike = (kind for kind in self._stand_ins.values() if kind[0] == piece.side)
                self._stand_ins.setdefault(kind_of(piece), next(alike, kind_of(piece)))
        self._by_hex = bool(_BY_THE_HEX.search(text)) and len(setup.grid.hexes) <= _MOST_HEXES
        self._exits = bool(re.search(r"\bexited\b", text)) or "exited" in house.listeners()
        self.named = 0
        """The mask of the zones that rules speak of."""
        for name in self._zones:
            self.named |= setup.zones[name]
        placed = {
            key: each
            for key, each in by_rule.items()
            if any(_mentions(each, n) for n in self._zones + self._ground)
        }
        about = " ; ".join([*placed.values(), victory])
        self._rounds = sorted({int(number) for number in _ROUNDS.findall(about)})
        # What such a rule changes itself is left out, or the survey would be made again whenever it fired.
        changed = {e.change or e.set for key in placed for e in getattr(written.get(key), "do", ())}
        counters = (
            name for name, c in rules.counters.items() if c.per in ("game", "side") and c.seen_by != "owner"
        )
        self._keys = [
            f"counter.{name}" for name in counters if _mentions(about, name) and name not in changed
        ]
        self._keys += [
            f"fired.{key}"
            for key in placed
            if getattr(written.get(key), "once", "") in ("per-game", "per-side")
        ]
        self.goes_by_ground = not (self._rounds or self._keys or self._cards or self._markers)
        """Whether what hexes are worth changes only when the ground does, as it does with minefields alone."""
        self.plain = Spot(
            lie=self._lie(setup.ground, self.hex_for(Spot(), anywhere=True))
            if self._by_row or self._by_section or self._by_hex
            else ()
        )
        lying = any(setup.ground.having[name] for name in self._ground) or "lay" in house.scripts.verbs
        self.has_places = bool(
            self._zones
            or lying
            or self._has_heights
            or self._markers
            or self._by_hex
            or self._by_row
            or self._by_section
            or self._exits
        )
        own = {house.sources.compiled(source).key for source in sources if not source.is_shorthand}
        authored = {
            s.rule.changes for s in house.sources.live if not (s.is_shorthand or isinstance(s.rule, Trigger))
        }
        knacks = any(piece.kind.knacks for piece in setup.pieces)
        self.has_exchanges = bool(
            own & _IN_ATTACK
            or authored & {"hits", "reply"}
            or knacks
            or rules.dice.keys() & {p.kind.die for p in setup.pieces}
        )
        moving = [by_rule[key] for key, rule in written.items() if getattr(rule, "when", "") in _ON_MOVING]
        self.has_ambushes = any(_OF_OTHERS.search(each) for each in moving) or any(
            source.holder.table in ("units", "badges") and getattr(source.rule, "when", "") in _ON_MOVING
            for source in sources
            if source.rule.role != "unit" and not source.is_shorthand
        )
        """Whether what happens to a unit that moves may depend on other units, which no survey can foresee."""
        self.has_losses = bool(
            own & {"eliminated", "scored"} or re.search(r"\b(losses|units|count|figures)\b", victory)
        )

    def facts(self, game: Game, side: int) -> Facts:
        values = tuple((key, tuple(sorted(game.state.get(key, EMPTY).items()))) for key in self._keys)
        if self._cards:
            held = self._setup.house_rules.hand(game, side) if side >= 0 else ()
            values += (("", tuple(sorted(self._cards.keys() & set(held)))),)
        return max((n for n in self._rounds if n < game.round), default=0), values

    def rounds(self, facts: Facts) -> list[int]:
        """The rounds to try a hex in: the next few that the rules name, or else any."""
        coming = [n for number in self._rounds if number > facts[0] for n in (number, number + 1)]
        return sorted({facts[0] + 1, *coming[:4]})

    def _seen(self, game: Game, side: int) -> list[Placed]:
        return [m for m in self._setup.markers.seen(game, (side,)) if m.hex != OFF] if self._markers else []

    def layout(self, game: Game, side: int) -> Hashable:
        """It is the same for two games if their `spots` are."""
        where = game.ground.having
        return tuple([where[name] for name in self._ground]), tuple([m[:4] for m in self._seen(game, side)])

    def stand_in(self, kind: Kind) -> Kind:
        """Units that no rule tells apart are tried as one."""
        return self._stand_ins.get(kind, kind)

    def _lie(self, ground: Ground, place: int) -> tuple[object, ...]:
        grid = ground.grid
        around = grid.within[1][place] & ~(1 << place)
        return (
            *[name for name in self._beside if ground.having[name] & around],
            *[grid.hexes[place].row] * self._by_row,
            *[mask >> place & 1 for mask in grid.sections if self._by_section],
            *[place] * self._by_hex,
        )

    def spots(self, game: Game, side: int, viewer: int) -> dict[Spot, int]:
        """The mask of the hexes of each kind that is not plain."""
        setup, found, seen = self._setup, dict[Spot, int](), self._seen(game, viewer)
        for place in members(game.grid.all & ~game.ground.void):
            tile = game.ground.tiles[place]
            spot = Spot(
                tuple(name for name in self._zones if setup.zones[name] >> place & 1),
                tuple(
                    layer
                    for layer in tile.layers
                    if layer.id in self._ground or (self._has_heights and tile.height)
                ),
                tuple(sorted({(marker.kind, marker.side) for marker in seen if marker.hex == place})),
                self._exits and bool(setup.exits[side] >> place & 1),
                self._lie(game.ground, place),
            )
            found[spot] = found.get(spot, 0) | 1 << place
        found.pop(self.plain, None)
        return found

    def hex_for(self, spot: Spot, *, anywhere: bool = False) -> int:
        """A hex in the same zones to stage it on: one near the middle, and with no objective if that can be."""
        setup, grid = self._setup, self._setup.grid
        area = grid.all & ~setup.ground.void & (setup.exits[0] | setup.exits[1] if spot.is_exit else -1)
        for name in self._zones:
            area &= setup.zones[name] if name in spot.zones else ~setup.zones[name]
        if not anywhere:
            area = (
                mask_of(place for place in members(area) if self._lie(setup.ground, place) == spot.lie)
                or area
            )
        medals = grid.mask(place for medal in setup.scenario.medals for place in medal.at)
        places = members(area & ~medals or area or grid.all)
        return places[len(places) // 2]

    def impose(self, game: Game, facts: Facts, spot: Spot, place: int) -> None:
        """Make a staged game so."""
        rules = self._setup.rules
        for key, items in facts[1]:
            if key:
                game.state[key] = dict(items)
            for name, deck in () if key else house_rules_of(self._setup).decks.items():
                game.state[deck.hands[game.active]] = tuple(
                    card for card in items if rules.cards[card].deck == name
                )
                game.state[deck.hands[1 - game.active]] = ()
        bare = (
            name for name, kind in rules.terrain.items() if name not in self._ground and not kind.impassable
        )
        terrain = next((layer for layer in spot.layers if layer.table == "terrain"), None)
        terrain = terrain or TileLayer("terrain", next(bare, game.ground.tiles[place].terrain))
        game.ground = game.ground.with_layers(
            place, (terrain, *(x for x in spot.layers if x.table != "terrain"))
        )
        for name, side in spot.markers:
            # Of the markers that it could be, the one that does the most.
            kinds = [key for key, kind in rules.markers.items() if name in (key, kind.disguise)]
            worst = max(
                kinds, key=lambda key: sum(len(rule.do) for rule in rules.markers[key].triggers.values())
            )
            self._setup.markers.put(game, Placed(worst, side, hex=place, turn=game.turns - 1))
        game.in_force = None

    def clearing(self, game: Game, distance: int) -> tuple[int, int]:
        """Two hexes, so far apart, on the barest ground and with the fewest units about."""
        grid, ground = game.grid, game.ground
        units = game.occupied[0] | game.occupied[1]
        busy = units | self.named | ground.mask(lambda tile: len(tile.layers) > 1 or tile.types[0].impassable)
        odd = busy | ground.mask(
            lambda t: t.blocks_sight or t.height or t.types[0].cover or t.types[0].modifiers or t.no_battle
        )

        def clutter(place: int) -> tuple[int, int]:
            row = sum(1 << place + n for n in range(distance + 1))
            return (row & (odd | ~grid.all)).bit_count(), (
                grid.within[2][place] & units
            ).bit_count() - grid.within[4][place].bit_count()

        free = [place for place in members(grid.all & ~units) if (grid.all & ~units) >> place + distance & 1]
        origin = min(free[:: 1 + len(free) // _MOST_HEXES], key=clutter, default=OFF)
        return origin, origin + distance
