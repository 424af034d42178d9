"""Setting up the position of an example, as a game that can be played on."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from hexwright.engine.base.chance import without
from hexwright.engine.board.grid import OFF
from hexwright.engine.checks.observed import Observed
from hexwright.engine.core import referee
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import Placed
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.steps import Then
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.rules.command.cards.deck import DECK
from hexwright.engine.rules.further_hands import cannot_hold, hold
from hexwright.schema.base.data import Data, KeyPath, thaw
from hexwright.schema.base.problems import HexwrightError, quoted, suggestion
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.legend import with_terrain
from hexwright.schema.model.examples import Example
from hexwright.schema.model.scenario import Obstacle, Scenario, blank_scenario, read_scenario

_OUT_OF_REACH = 99
"""Medals to win, so that an example ends only if it says so."""
_MOST_SET_UP_ANSWERS = 50


class BadExample(HexwrightError):
    """`path` is the place within the example."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path: KeyPath = path


def scenario_of(example: Example, trial: Scenario) -> Scenario:
    """`trial` has the ruleset, and last of all any variant, that the example belongs to."""
    blank, own = blank_scenario(example.board, trial.ruleset), thaw(example.scenario)
    sides = tuple(replace(side, medals=_OUT_OF_REACH) for side in blank.sides)
    data: dict[str, Data] = write_record(replace(blank, sides=sides, rules=trial.rules)) | own
    data["units"] = [write_record(replace(unit, lost=0)) for unit in example.units]
    scenario = read_scenario(data, trial.folder)
    uses = tuple(replace(use, settings=example.settings) for use in trial.variants)
    scenario = replace(scenario, variants=scenario.variants + uses)
    if not uses:
        scenario = replace(scenario, ruleset=trial.ruleset)
    rules, terrain, obstacles = rules_for(scenario), {}, list(scenario.obstacles)
    for label, words in example.ground.items():
        place = scenario.board.parse(label)
        if place is None or place not in scenario.board:
            raise BadExample(f"There is no hex {quoted(label)} on its board.", "ground", label)
        for name, _, owner in (word.partition(":") for word in words_of(words)):
            if name in rules.obstacles:
                obstacles.append(Obstacle(at=place, type=name, side=owner))
            elif name in (*rules.terrain, "void"):
                terrain[place] = name
            else:
                hint = suggestion(name, [*rules.terrain, *rules.obstacles])
                raise BadExample(f"There is no ground called {quoted(name)}. {hint}", "ground", label)
    return replace(with_terrain(scenario, terrain), obstacles=tuple(obstacles))


def words_of(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def name_of(game: Game, unit: int) -> str:
    """A unit by its hex: `C3`, or `C3:2` for the second that is there."""
    piece = game.pieces[unit]
    if piece.hex == OFF:
        return piece.troops.type
    position = game.at[piece.hex].index(piece)
    return game.grid.label(piece.hex) + f":{position + 1}" * bool(position)


class Staged(Observed):
    """A game that starts from an example's position. Raises `BadExample`."""

    def __init__(self, setup: Setup, example: Example, check_time: Callable[[], None] = lambda: None) -> None:
        self.example, self._check_time = example, check_time
        self._is_staged = self._is_staging = False
        if example.begins != "game":
            setup.moments = [kind for kind in setup.moments if kind != "dealing"]
        super().__init__(setup)
        for _ in range(_MOST_SET_UP_ANSWERS):
            if example.begins != "game" and not self._is_staged and self.decision:
                self.apply(self.legal_actions()[0])

    def roll(self, count: int, faces: Sequence[str]) -> tuple[str, ...]:
        if self.example.begins == "game" and not self.rolled:
            self.supplied = self.example.dice
        return super().roll(count, faces)

    def emit(self, event: Event) -> None:
        self._check_time()
        if event.kind == "game-started":
            self._is_staging = True
            self._stage(self.example)
            self._is_staged, self._is_staging = True, False
            if self.example.begins != "game":
                return
        if not self._is_staging:
            super().emit(event)

    def _stage(self, example: Example) -> None:
        for number, (unit, piece) in enumerate(zip(example.units, self.pieces, strict=False)):
            if unit.lost >= piece.full:
                raise BadExample("A unit cannot have lost all its figures.", "units", number, "lost")
            if unit.lost:
                self._referee(referee.set_figures(number, piece.full - unit.lost), "units", number, "lost")
        self.scores = [0, 0]
        for side, score in example.scores.items():
            self.scores[self._side(side, "scores", side)] = score
        self.active = self._side(example.side, "side") if example.side else self.setup.first
        self._deal(example.hands, example.top)
        self._count_and_mark(example)
        with self._at("dice"):
            self._referee(referee.supply_dice(*example.dice))
        if example.begins == "game":
            self.supplied = example.dice[len(self.rolled) :]
        else:
            self.rolled = ()
        self.round = example.round - (example.begins != "turn")
        self.turns = 2 * (example.round - 1)
        if example.begins == "turn":
            sides = list(self.command.round(self))
            skipped = sides.index(self.active) if self.active in sides else 0
            self.turns += skipped
            self.push(*(Then(Game.add_turn, side) for side in sides[skipped:]), Then(_end_round))

    def _count_and_mark(self, example: Example) -> None:
        counters, markers = self.setup.counters.all, self.setup.markers.kinds
        for number, counter in enumerate(example.counters):
            with self._at("counters", number):
                owner = self._owner(_known(counter.counter, counters, "counter").per, counter.of)
                self._referee(referee.set_counter(counter.counter, counter.value, owner))
        for number, marker in enumerate(example.markers):
            with self._at("markers", number):
                per = _known(marker.marker, markers, "marker").per
                owner = self._owner(per, marker.of)
                side = owner if per == "side" else self._side(marker.side) if marker.side else self.active
                unit, place = owner if per == "unit" else -1, owner if per == "hex" else OFF
                placer = self._owner("unit", marker.by) if marker.by else -1
                self.setup.markers.put(self, Placed(marker.marker, side, unit, place, placer))

    def _deal(self, hands: Mapping[str, tuple[str, ...]], top: tuple[str, ...]) -> None:
        cards, decks = self.setup.rules.cards, house_rules_of(self.setup).decks
        for whose, hand in hands.items():
            with self._at("hands", whose):
                side = self._side(whose)
                commands = [card for card in hand if not _known(card, cards, "card").deck]
                if commands or self.command.uses_cards:
                    self._referee(referee.set_hand(side, *commands))
                further = [card for card in hand if card not in commands]
                if why := cannot_hold(self, further):
                    raise BadExample(why)
                hold(self, side, further)
        with self._at("top"):
            piles = [
                decks[name].pile if (name := _known(c, cards, "card").deck) in decks else DECK for c in top
            ]
        for card, pile in zip(top, piles, strict=True):
            # It may have been dealt at random, and then the game has one more.
            if card in self.state.setdefault(pile, ()):
                self.state[pile] = without(self.state[pile], card)
        for card, pile in reversed(list(zip(top, piles, strict=True))):
            self.state[pile] = (card, *self.state[pile])

    def _referee(self, action: Action, *path: str | int) -> None:
        if why := referee.refusal(self, action):
            raise BadExample(why, *path)
        referee.VERBS[action.verb].carry_out(self, action)

    def _side(self, name: str, *path: str | int) -> int:
        with self._at(*path):
            number: int = _known(name.strip().lower(), self.setup.side_numbers, "side")
            return number

    def _owner(self, per: str, name: str) -> int:
        if per == "game":
            return 0
        if not name:
            raise BadExample(f"Say which {per} has it, with “of”.")
        if per == "side":
            return self._side(name)
        units = {name_of(self, piece.number): piece.number for army in self.army for piece in army}
        known = units if per == "unit" else {label: place for place, label in self.grid.labels.items()}
        if (key := re.sub(r"\s|:1$", "", name.upper())) not in known:
            raise BadExample(f"There is no {'unit at' if per == 'unit' else 'hex'} {quoted(name)}.")
        return known[key]

    @contextlib.contextmanager
    def _at(self, *path: str | int) -> Iterator[None]:
        try:
            yield
        except BadExample as error:
            raise BadExample(str(error), *path, *error.path) from None


def _known(name: str, table: Mapping[str, Any], noun: str) -> Any:
    if name not in table:
        raise BadExample(f"There is no {noun} called {quoted(name)}. {suggestion(name, table)}")
    return table[name]


def _end_round(game: Game) -> None:
    game.emit(Event("round-ended", amount=game.round))
