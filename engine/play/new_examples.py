"""Making an example of what has just happened in a game: as small as gives the same result."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from hexwright.engine.base.words import counted
from hexwright.engine.board.grid import OFF
from hexwright.engine.checks import examples
from hexwright.engine.checks.observed import Observed
from hexwright.engine.checks.staging import BadExample, name_of
from hexwright.engine.core import referee
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import place_of, placed
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.formulas.context import identifier
from hexwright.engine.play.history import History
from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import variant_of
from hexwright.schema.model.examples import Example, StagedCounter, StagedMarker, StagedUnit
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.variants import VariantUse

_CARRIED = ("sides", "first", "ruleset", "rules", "paths", "edges", "zones", "medals", "tokens")
_STARTS: dict[str, Literal["turn", "round", "game"]] = {
    "game-started": "game",
    "round-started": "round",
    "turn-started": "turn",
}
_MOST_STARTS = 4
"""How many earlier starts are tried, where the turn alone does not give the same result."""


class Expectation(NamedTuple):
    words: str
    formula: str


class _Start(NamedTuple):
    begins: Literal["turn", "round", "game"]
    game: Game
    step: int
    dice: int
    """How many had been rolled."""


class Happening:
    """The turn of a person's last action up to a step, or up to that turn's end. Raises `HexwrightError`."""

    def __init__(self, history: History, step: int) -> None:
        steps = history.steps[: step + 1]
        real = [
            n
            for n, each in enumerate(steps)
            if each.check and each.action and each.action.verb not in referee.VERBS
        ]
        if not real:
            raise HexwrightError("Nothing has happened yet. Stage a position, act, and then save it.")
        last = next((n for n in reversed(real) if steps[n].by_hand), real[-1])
        ends = (n for n in real if n >= last and any(event.kind == "turn-ended" for event in steps[n].events))
        self._history, self.end = history, next(ends, real[-1])
        self._starts: list[_Start] = []
        self._taken: list[tuple[int, str, Action]] = []
        self._game = self._replayed()
        self._starts = [start for start in self._starts if start.step < last][::-1]
        self.first = self._starts[0].step + 1
        """The first step of the turn."""

    def _replayed(self) -> Observed:
        history, game, step = self._history, Observed.__new__(Observed), 0

        def hear(now: Game, event: Event) -> None:
            if now is game and event.kind in _STARTS:
                self._starts.append(_Start(_STARTS[event.kind], start := game.copy(), step, len(game.rolled)))
                start.on_event = None
                del self._starts[: -_MOST_STARTS - 4]

        game.on_event = hear
        Observed.__init__(game, history.setup, history.seed)
        for step in range(1, self.end + 1):
            if (record := history.steps[step]).check and record.action:
                self._taken.append((step, game.decision.prompt(game) if game.decision else "", record.action))
                game.apply(record.action)
        return game

    def _answers(self, start: _Start) -> list[tuple[str, Action]]:
        """Each action since a start, with the question that it answered."""
        return [(question, action) for step, question, action in self._taken if step > start.step]

    def _position(self, start: _Start) -> Game:
        """What the referee did since is part of the position."""
        game = start.game.copy()
        for _, action in self._answers(start):
            if action.verb in referee.VERBS and not referee.refusal(game, action):
                referee.carry_out(game, action)
        return game

    def _involved(self, start: _Start) -> set[int]:
        steps = self._history.steps[start.step + 1 : self.end + 1]
        own = [step for step in steps if step.action and step.action.verb not in referee.VERBS]
        things: list[Any] = [step.action for step in own]
        things += [event for step in own for event in step.events if event.kind != "ordered"]
        return {unit for each in things for unit in (each.unit, each.target) if unit >= 0}

    def expectations(self, open_sides: Collection[int]) -> list[Expectation]:
        """What has changed, and what has become of the units that took part, as far as it may be seen."""
        start = self._starts[0]
        before, after, label = self._position(start), self._game, self._game.grid.label
        found = list(_of_units(before, after, self._involved(start), open_sides))
        if dice := len(after.rolled) - start.dice:
            found.insert(0, Expectation(f"{counted(dice, 'die')} in all", f"dice_rolled == {dice}"))
        for side, who in enumerate(after.setup.sides):
            if (score := after.scores[side]) != before.scores[side]:
                words = f"{who.title}: {counted(score, after.victory.unit)}"
                found.append(Expectation(words, f"{identifier(who.id)}.score == {score}"))
        for place in (p for p in after.grid.hexes if before.ground.tiles[p] != after.ground.tiles[p]):
            was, now = ({layer.id for layer in game.ground.tiles[place].layers} for game in (before, after))
            found += [
                Expectation(f"{label(place)} has {n}", f"on({label(place)}, {n})") for n in sorted(now - was)
            ]
            found += [
                Expectation(f"{label(place)} has no {n}", f"not on({label(place)}, {n})")
                for n in sorted(was - now)
            ]
        return found + list(_of_counters_and_markers(before, after, open_sides))

    def example(self, number: int, scenario: Scenario, expected: Sequence[Expectation]) -> Example:
        """For one of a scenario's variants, which has the game's rules. Raises `HexwrightError`."""
        trial = examples.trial_of(variant_of(scenario.variants[number], scenario.folder)[0], scenario.folder)
        faults, formulas = [], [each.formula for each in expected]
        for start in self._starts[:_MOST_STARTS]:
            try:
                whole = self._whole(start, scenario, number, trial, formulas)
                faults += (own := examples.faults_of(whole, trial))
            except HexwrightError as error:
                faults.append(BadExample(str(error)))
            else:
                if not own:
                    return self._smallest(whole, start, trial)
        raise HexwrightError(
            f"Played again from the start of the turn, it turns out otherwise. {faults[0]}\n\n"
            "Stage the position before you act, and use no unit that arrives in that turn."
        )

    def _whole(
        self, start: _Start, scenario: Scenario, number: int, trial: Scenario, formulas: list[str]
    ) -> Example:
        game = self._position(start)
        answers = [
            (asked, action) for asked, action in self._answers(start) if action.verb not in referee.VERBS
        ]
        sides, on_map = game.setup.sides, [piece for piece in game.pieces if piece.hex != OFF]
        events = [event for step in self._history.steps[start.step : self.end + 1] for event in step.events]
        held = [[*game.command.hand(game, side), *game.setup.house_rules.hand(game, side)] for side in (0, 1)]
        earlier_dice = self._starts[0].dice - start.dice
        example = Example(
            settings=scenario.variants[number].settings,
            board=scenario.board,
            scenario=freeze(_rest_of(scenario, number, trial)),
            ground=freeze(dict(_ground(game))),
            units=tuple(_unit(game, piece.number) for piece in on_map),
            begins=start.begins,
            side=sides[game.active].id * (start.begins == "turn" and game.active != game.setup.first),
            round=max(1, game.round),
            scores=freeze({who.id: score for who, score in zip(sides, game.scores, strict=True) if score}),
            hands=freeze({who.id: hand for who, hand in zip(sides, held, strict=True)}),
            top=tuple(card for event in events if event.kind == "card-up" for card in event.words),
            counters=tuple(_counters(game)),
            markers=tuple(_markers(game)),
            dice=self._game.rolled[0 if start.begins == "game" else start.dice :],
            expect=tuple(f for f in formulas if not (earlier_dice and f.startswith("dice_rolled"))),
        )
        numbers = {piece.number: position for position, piece in enumerate(on_map)} | {-1: -1}
        if any(unit not in numbers for _, action in answers for unit in (action.unit, action.target)):
            raise BadExample("A unit that took part was not on the map.")
        renumbered = [(q, a._replace(unit=numbers[a.unit], target=numbers[a.target])) for q, a in answers]
        return replace(example, do=tuple(_in_words(examples.staged(example, trial), renumbered)))

    def _smallest(self, example: Example, start: _Start, trial: Scenario) -> Example:
        game, involved = self._position(start), self._involved(start)
        involved |= {
            next((p for p in army if p.number in involved), army[0]).number for army in game.army if army
        }
        steps = self._history.steps[start.step + 1 : self.end + 1]
        touched = [game.pieces[unit].hex for unit in involved if unit < len(game.pieces)]
        touched += [
            place for step in steps for e in step.events if e.kind != "ordered" for place in (e.hex, e.to)
        ]
        core = game.grid.mask(game.grid.hexes[place] for place in touched if place in game.grid.hexes)
        near = [{h.label for h in game.grid.places(game.grid.widened(core, far))} for far in (0, 1, 3)]

        def tried(**less: Any) -> bool:
            nonlocal example
            smaller = replace(example, **less)
            if works := smaller != example and not examples.faults_of(smaller, trial):
                example = smaller
            return works

        used = Counter(action.option for _, action in self._answers(start))
        tried(
            hands=freeze({side: [*(Counter(hand) & used).elements()] for side, hand in example.hands.items()})
        )
        for key in reversed(list(example.scenario)):
            tried(scenario=freeze({k: value for k, value in example.scenario.items() if k != key}))
        for key in ("markers", "counters"):
            if not tried(**{key: ()}):
                for each in getattr(example, key)[:20]:
                    tried(**{key: tuple(other for other in getattr(example, key) if other is not each)})
        for units in (tuple(unit for unit in example.units if unit.at in hexes) for hexes in near):
            kept = {unit.at for unit in units}
            do = tuple(text for text in example.do if not _orders_another(text, kept, example.units))
            if tried(units=units, do=do):
                break
        any(
            tried(ground=freeze({at: g for at, g in example.ground.items() if at in hexes})) for hexes in near
        )
        for key in ("scores", "round", "top"):
            tried(**{key: getattr(Example(), key)})
        return example


def _orders_another(text: str, kept: set[str], units: Sequence[StagedUnit]) -> bool:
    verb, _, place = text.partition(" ")
    return verb == "order" and place not in kept and any(unit.at == place for unit in units)


def _in_words(game: Game, answers: list[tuple[str, Action]]) -> Iterator[str]:
    """Each action comes with its question. A “done” goes without saying where the next is of another kind."""
    for number, (question, action) in enumerate(answers):
        # An example does not know that a rule is used up, so that rule may ask again.
        while game.decision and game.decision.prompt(game) != question and not game.refusal(DONE):
            game.apply(DONE)
            yield "done"
        if game.decision is None or game.refusal(action):
            raise BadExample(game.refusal(action))
        following = next((each for _, each in answers[number + 1 :] if each != DONE), None)
        label = game.decision.label(game, action)
        if action.amount and action._replace(amount=0) == Action(action.verb) and not label.isdecimal():
            yield label
        elif action != DONE or following is None or examples.has_verb(game, following.verb):
            yield examples.text_of(game, action)
        game.apply(action)


def _rest_of(scenario: Scenario, number: int, trial: Scenario) -> dict[str, Data]:
    """All else that might matter. Most of it turns out not to."""
    sides = tuple(replace(side, country="", colour="", draws=()) for side in scenario.sides)
    data = write_record(replace(scenario, sides=sides))
    rest = {
        key: data[key] for key in _CARRIED if key in data and (key != "ruleset" or data[key] != trial.ruleset)
    }
    others = [
        _portable(use, scenario) for n, use in enumerate(scenario.variants) if n != number and use.enabled
    ]
    return rest | ({"variants": [write_record(use) for use in others]} if others else {})


def _portable(use: VariantUse, scenario: Scenario) -> VariantUse:
    variant, file = variant_of(use, scenario.folder)
    return (
        use
        if file and library.is_bundled(file)
        else replace(use, use="", embedded=replace(variant, examples=()))
    )


def _ground(game: Game) -> Iterator[tuple[str, str]]:
    board, sides = game.setup.scenario.board, game.setup.sides
    for place, at in game.grid.hexes.items():
        terrain, *layers = game.ground.tiles[place].layers
        words = [terrain.id] * (terrain.id != board.ground(at.row))
        words += [e.id + f":{sides[e.owner].id}" * (e.owner >= 0) for e in layers if e.table == "obstacles"]
        if words:
            yield at.label, " ".join(words)


def _unit(game: Game, number: int) -> StagedUnit:
    piece = game.pieces[number]
    troops = game.combat.troops(piece)
    return StagedUnit(
        at=game.grid.label(piece.hex),
        side=game.setup.sides[piece.side].id,
        type=troops.type,
        badge=troops.badge,
        figures=piece.troops.figures,
        lost=0 if troops.squad.figures else piece.full - piece.figures,
        squad=troops.squad,
    )


def _owner(game: Game, per: str, owner: int) -> str:
    if per == "unit":
        return name_of(game, owner)
    return game.grid.label(owner) if per == "hex" else game.setup.sides[owner].id * (per == "side")


def _counts(game: Game) -> Iterator[tuple[str, int, int]]:
    """Each counter's id, owner and value."""
    counters = game.setup.counters
    for name, counter in counters.all.items():
        owners = (
            n for n in counters.owners(game, name) if counter.per != "unit" or game.pieces[n].hex != OFF
        )
        yield from ((name, owner, counters.get(game, name, owner)) for owner in owners)


def _counters(game: Game) -> Iterator[StagedCounter]:
    for name, owner, value in _counts(game):
        if name in game.setup.rules.counters and value != (counter := game.setup.rules.counters[name]).start:
            yield StagedCounter(counter=name, of=_owner(game, counter.per, owner), value=value)


def _markers(game: Game) -> Iterator[StagedMarker]:
    for marker in (m for m in placed(game) if m.unit < 0 or place_of(game, m) != OFF):
        per = game.setup.markers.kinds[marker.kind].per
        by = (
            name_of(game, marker.placer)
            if marker.placer >= 0 and game.pieces[marker.placer].hex != OFF
            else ""
        )
        of = _owner(game, per, getattr(marker, per, 0))
        yield StagedMarker(marker=marker.kind, of=of, side=game.setup.sides[marker.side].id, by=by)


def _of_units(
    before: Game, after: Game, involved: set[int], open_sides: Collection[int]
) -> Iterator[Expectation]:
    for was, now in zip(before.pieces, after.pieces, strict=False):
        matters = (was.hex, was.figures) != (now.hex, now.figures) or now.number in involved
        if was.hex != OFF and matters and (not now.hidden or now.side in open_sides):
            yield _fate(after, was, now)


def _fate(game: Game, was: Piece, now: Piece) -> Expectation:
    place = was.hex if now.hex == OFF else now.hex
    at, there = game.grid.label(place), game.at.get(place, ())
    alike = sum((piece.troops.type, piece.figures) == (now.troops.type, now.figures) for piece in there)
    test = f"other.hex == {at} and other.type == {now.troops.type}"
    if now.hex == OFF:
        left = sum(piece.troops.type == now.troops.type for piece in there)
        fate = "is eliminated" if now.status == "eliminated" else "leaves the game"
        formula = f"count({test}) == {left}" if there else f"{at}.empty"
    else:
        where = "stays there" if now.hex == was.hex else f"ends at {at}"
        fate = f"{where}, with {counted(now.figures, 'figure')}"
        stacked = f"count({test} and other.figures == {now.figures}) == {alike}"
        formula = f"{at}.unit.figures == {now.figures}" if there[0] is now else stacked
    return Expectation(f"{game.unit_label(was)} {fate}", formula)


def _of_counters_and_markers(before: Game, after: Game, open_sides: Collection[int]) -> Iterator[Expectation]:
    rules, sees_all = after.setup.rules, len(open_sides) == 2

    def told(name: str, title: str, per: str, owner: int, value: int) -> Iterator[Expectation]:
        if per == "unit" and (after.pieces[owner].hex == OFF or ":" in name_of(after, owner)):
            return
        whose = _owner(after, per, owner)
        path = [identifier(whose) if per == "side" else whose, "unit" * (per == "unit"), identifier(name)]
        where = f" of {after.setup.sides[owner].title}" if per == "side" else f" at {whose}" * bool(whose)
        yield Expectation(f"{title}{where}: {value}", f"{'.'.join(filter(None, path))} == {value}")

    earlier = set(_counts(before))
    for name, owner, value in (each for each in _counts(after) if each not in earlier):
        if (kind := rules.counters.get(name)) and (sees_all or kind.seen_by == "all"):
            yield from told(name, kind.name, kind.per, owner, value)
    marked = [
        Counter(
            (m.kind, getattr(m, rules.markers[m.kind].per, 0))
            for m in placed(game)
            if m.kind in rules.markers
        )
        for game in (before, after)
    ]
    for name, owner in (key for key in marked[0] | marked[1] if marked[0][key] != marked[1][key]):
        marker = rules.markers[name]
        if sees_all or (marker.seen_by == "all" and not marker.disguise):
            yield from told(name, f"{marker.name} markers", marker.per, owner, marked[1][name, owner])
