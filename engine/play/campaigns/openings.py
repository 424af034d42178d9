"""The battle that a staged board leads to: as an ordinary scenario, or for a simulation, straight as a game."""

import copy
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from hexwright.engine.base.words import counted, does, listed, with_article
from hexwright.engine.board.grid import OFF
from hexwright.engine.board.tiles import NOBODY, TileLayer
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import placed
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.seams.part import Part
from hexwright.engine.core.steps import Then
from hexwright.engine.play.campaigns.battles import Fixture, with_variant
from hexwright.engine.play.campaigns.forces import troops_in, with_figures
from hexwright.engine.play.campaigns.stages import HANDS
from hexwright.engine.play.campaigns.words import NAMED
from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.records import changed
from hexwright.schema.edits.terrain import paint_each
from hexwright.schema.model.scenario import Obstacle, Path, Scenario, Troops, Unit

_READ_NO_UNITS = {
    "command": ("cards", "command-points"),
    "combat": ("symbol-dice",),
    "victory": ("medals", "formula"),
}
"""The parts that work nothing out from the units as they are compiled."""
_PRESENT = ("on-map", "waiting")


def _troops(staged: Game, piece: Piece) -> Troops:
    is_whole = piece.figures == piece.full
    return piece.troops if is_whole else with_figures(piece.troops, piece.figures, staged.setup.rules)


def _new_ground(staged: Game) -> dict[int, tuple[TileLayer, ...]]:
    printed, ground = staged.setup.ground, staged.ground
    tiles = () if ground is printed else ground.tiles.items()
    return {place: tile.layers for place, tile in tiles if tile is not printed.tiles[place]}


def _counters(fixture: Fixture, staged: Game) -> Iterator[tuple[str, int, int]]:
    """Each of the battle's counters that is not at its start, with its owner and its value."""
    for name, counter in fixture.setup.counters.all.items():
        for owner, value in staged.state.get(f"counter.{name}", {}).items():
            if value != counter.start and (counter.per != "unit" or staged.pieces[owner].status in _PRESENT):
                yield name, owner, value


def scenario_of(fixture: Fixture, staged: Game) -> Scenario:
    """It can be played, printed and saved as any other."""
    fixture = fixture.as_entered(staged)
    scenario, setup, hexes = fixture.scenario, staged.setup, staged.grid.hexes
    units = tuple(
        Unit(**troops_in(_troops(staged, piece)), at=hexes[piece.hex], side=setup.sides[piece.side].id)
        for piece in staged.pieces
        if piece.hex != OFF
    )
    groups = tuple(
        replace(column.group, units=tuple(_troops(staged, piece) for piece in column.waiting(staged)))
        for column in setup.arrivals.columns
    )
    called = repr([layer.rules for layer in setup.layers if not layer.is_base])
    scenario = changed(
        _with_ground(scenario, staged),
        units=units,
        reinforcements=tuple(group for group in groups if group.units or repr(group.id) in called),
    )
    hands, uses_cards = staged.state[HANDS], fixture.setup.command.uses_cards
    if uses_cards:
        sides = (
            replace(side, cards=side.cards + more) for side, more in zip(scenario.sides, hands, strict=True)
        )
        scenario = changed(scenario, sides=tuple(sides))
        # The briefing gives the hands that the battle has by itself.
        said = (
            f"{does(it.title, 'start')} with {counted(it.cards, 'card')}"
            for it, n in zip(scenario.sides, hands, strict=True)
            if n
        )
        if note := listed(said):
            briefing = replace(
                scenario.briefing, setup=f"{scenario.briefing.setup.strip()} This time, {note}.".strip()
            )
            scenario = changed(scenario, text=freeze({**scenario.text, scenario.language: briefing}))
    triggers = dict(_carried_over(fixture, staged))
    points = [{"draw": more, "for": side.id} for side, more in zip(setup.sides, hands, strict=True) if more]
    if points and not uses_cards:
        triggers["carried-over-points"] = {"name": "Carried over", "when": "game-starts", "do": points}
    return with_variant(scenario, "carried-over", "Carried over", {"triggers": triggers} if triggers else {})


def _with_ground(scenario: Scenario, staged: Game) -> Scenario:
    setup, hexes, new = staged.setup, staged.grid.hexes, _new_ground(staged)
    terrain = {
        hexes[n]: layers[0].id for n, layers in new.items() if layers[0].id != setup.ground.tiles[n].terrain
    }
    scenario = paint_each(scenario, setup.rules, terrain) if terrain else scenario
    printed = {(each.at, each.type): each for each in scenario.obstacles}
    obstacles, paths = [], list(scenario.paths)
    for place, tile in staged.ground.tiles.items():
        for layer in tile.layers[1:]:
            at, occupant = hexes[place], next((piece.side for piece in staged.at.get(place, ())), NOBODY)
            if layer.table == "obstacles":
                obstacle = printed.get((at, layer.id)) or Obstacle(at=at, type=layer.id)
                # One with no owner named belongs to the unit in it, which may have gone.
                is_implied = layer.owner in (NOBODY, occupant)
                obstacles.append(
                    obstacle if is_implied else replace(obstacle, side=setup.sides[layer.owner].id)
                )
            elif layer not in setup.ground.tiles[place].layers:
                paths.append(Path(type=layer.id, route=(at,)))
    is_same = Counter(obstacles) == Counter(scenario.obstacles)
    return changed(
        scenario, obstacles=scenario.obstacles if is_same else tuple(obstacles), paths=tuple(paths)
    )


def _carried_over(fixture: Fixture, staged: Game) -> Iterator[tuple[str, Data]]:
    """Triggers that set the counters and put down the markers."""
    setup, label = staged.setup, staged.grid.label
    due: dict[int, list[tuple[Data, str]]] = {}

    def add(effect: dict[str, Data], words: str, per: str, owner: int) -> None:
        piece, whose = staged.pieces[owner] if per == "unit" else None, ""
        if piece and piece.hex != OFF and owner in staged.state[NAMED].values():
            effect, whose = effect | {"for_each": f'other.name == "{piece.name}"'}, piece.name
        elif piece and piece.hex == OFF:
            whose = piece.name
        elif piece or per == "hex":
            at = label(piece.hex if piece else owner)
            effect, whose = effect | {"at": at}, staged.unit_label(piece) if piece else at
        elif per == "side":
            effect, whose = effect | {"for": setup.sides[owner].id}, setup.sides[owner].title
        arriving = piece.number if piece and piece.hex == OFF else -1
        due.setdefault(arriving, []).append((effect, words and f"{whose}{': ' * bool(whose)}{words}."))

    for name, owner, value in _counters(fixture, staged):
        counter = setup.counters.all[name]
        words = f"{counter.name} {setup.counters.shown(name, value)}" * (counter.seen_by == "all")
        add({"set": name, "to": value}, words, counter.per, owner)
    for marker in placed(staged):
        kind = setup.markers.kinds[marker.kind]
        words = f"{with_article(kind.name)} marker" * (kind.seen_by == "all")
        owner = {"unit": marker.unit, "hex": marker.hex}.get(kind.per, marker.side)
        if kind.per != "unit" or staged.pieces[owner].status in _PRESENT:
            add({"mark": marker.kind, "for": setup.sides[marker.side].id}, words, kind.per, owner)
    for number, effects in due.items():
        words = " ".join(filter(None, (words for _, words in effects))) or "Some things are kept secret."
        trigger = {
            "name": "Carried over",
            "description": words,
            "when": "before-deal",
            "do": [e for e, _ in effects],
        }
        if number >= 0:
            trigger |= {
                "when": "unit-arrives",
                "once": "per-game",
                "if": f'unit.name == "{staged.pieces[number].name}"',
            }
        yield f"carried-over-{number + 1}", trigger


def game_of(fixture: Fixture, staged: Game, seed: int) -> Game:
    """The same battle, begun. It shares the printed battle's set-up where it can: compiling one, and filling
    the bots' caches, takes several times as long as a game.
    """
    entered = fixture.as_entered(staged)
    setup = entered.setup
    if any(getattr(setup.rules, seam).use not in uses for seam, uses in _READ_NO_UNITS.items()):
        return Game(fixture.compiled[scenario_of(fixture, staged)], seed)
    starting = copy.copy(setup)
    starting.parts = [_Rearranging(entered, staged), *setup.parts]
    return Game(starting, seed)


class _Rearranging(Part):
    """It starts before the battle's own parts, and then hands the game back to the shared set-up."""

    title = "Carried over"

    def __init__(self, fixture: Fixture, staged: Game) -> None:
        self.setup, self._fixture, self._staged = fixture.setup, fixture, staged

    def start(self, game: Game) -> None:
        setup, staged = self.setup, self._staged
        game.setup = setup
        for each in staged.pieces:
            number, troops = each.number, _troops(staged, each)
            if number >= len(setup.pieces) or troops != setup.pieces[number].troops:
                game.pieces[number : number + 1] = [self._fixture.stand_ins[number, troops, each.side].copy()]
            game.pieces[number].hex = each.hex
            game.pieces[number].status = each.status if each.status in _PRESENT else "lost"
        game.take_places()
        for place, layers in _new_ground(staged).items():
            game.ground = game.ground.with_layers(place, layers)
        for name, owner, value in _counters(self._fixture, staged):
            game.state.setdefault(f"counter.{name}", {})[owner] = value
        for marker in placed(staged):
            setup.markers.put(game, marker, quiet=True)
        game.push(
            *(Then(game.command.deal, side, more) for side, more in enumerate(staged.state[HANDS]) if more)
        )
