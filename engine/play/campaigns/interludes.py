"""All that happens from the start, or from one battle's result, until the next battle or the end."""

import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from hexwright.engine.base.chance import Stream
from hexwright.engine.base.words import counted, does
from hexwright.engine.bots.judging.staging import Halt
from hexwright.engine.core.actions import Action, BrokenRule, Event, Refused
from hexwright.engine.core.game import Game
from hexwright.engine.core.steps import Decision, Step, Then
from hexwright.engine.language.effects.running import Question, start
from hexwright.engine.language.formulas.values import Scope
from hexwright.engine.play.campaigns import forces
from hexwright.engine.play.campaigns.plans import Plan, Way
from hexwright.engine.play.campaigns.stages import Rule
from hexwright.engine.play.campaigns.standing import Kind, Line, Result, Standing, with_result
from hexwright.engine.text.narration import tell
from hexwright.schema.base.records import changed
from hexwright.schema.model.campaigns import END

MOST_FOUGHT = 100
"""A campaign that has gone round a loop for so many battles is stopped, and scored as it stands."""
UNCOVERED = -1
"""In place of a link's number, where none applies."""
_LINK = "campaign.link"


class Ending(NamedTuple):
    winner: int
    """-1 in a draw."""
    points: tuple[int, int]
    text: str
    finished: bool = True
    """False if it was stopped at `MOST_FOUGHT`."""


@dataclass(slots=True)
class ChooseWay(Question):
    kind = "way"
    side: int
    ways: dict[int, Way]

    def waits(self, game: Game) -> bool:
        return len(self.ways) > 1

    def run(self, game: Game) -> None:
        game.state[_LINK] = next(iter(self.ways))

    def actions(self, game: Game) -> list[Action]:
        return [Action("way", amount=number) for number in self.ways]

    def prompt(self, game: Game) -> str:
        return "Where does the campaign go from here?"

    def label(self, game: Game, action: Action) -> str:
        return self.ways[action.amount].title

    def carry_out(self, game: Game, action: Action) -> None:
        game.state[_LINK] = action.amount
        game.emit(Event("chose", self.side, text=self.label(game, action)))


def seed_for(seed: int, what: str, number: int) -> int:
    """Each battle and each interlude has its own, so that what happens in one shifts no other's dice."""
    return Stream.named(seed, f"{what}/{number}").below(1_000_000_000)


class Interlude:
    """It runs until somebody must choose. The same standing, seed and answers always lead to the same."""

    game: Game
    """Where the rules are being carried out. Once a `battle` is ready, that is its opening position."""

    def __init__(self, plan: Plan, standing: Standing, seed: int, *, telling: bool = True) -> None:
        self.plan, self._seed, self._telling = plan, seed, telling
        self.story: list[Line] = []
        self.battle = ""
        """The battle that is being set up, or is ready."""
        self.ending: Ending | None = None
        self.links: list[int] = []
        """The link that was taken after each result."""
        self.faults: list[str] = []
        """Why rules could not go on. Such a rule is left out, so that the campaign can."""
        self._steps = self._run(standing)
        self.decision: Decision | None = next(self._steps, None)

    def answer(self, action: Action) -> None:
        """Raises `Refused` if it is not one of the decision's actions."""
        if why := self.game.refusal(action):
            raise Refused(why)
        self._answer = action
        self.decision = next(self._steps, None)

    @property
    def standing(self) -> Standing:
        return forces.standing_in(self.plan, self.game)

    @property
    def has_board(self) -> bool:
        return self.game.setup is not self.plan.camp.setup

    def points(self, *, is_final: bool = False) -> list[tuple[int, int]]:
        """For each side: its points if the campaign ended now, and its track's part in them."""
        game = forces.in_camp(self.plan, self.standing, 0) if self.has_board else self.game
        try:
            return [self.plan.points(Scope(game, side)) for side in (0, 1)]
        except BrokenRule as error:
            # A ratio, say, cannot be worked out before the first battle.
            if is_final:
                self._fault(error)
            return [(0, 0), (0, 0)]

    def _run(self, standing: Standing) -> Iterator[Decision]:
        plan = self.plan
        while True:
            last, number = standing.last, len(standing.results)
            self.game = forces.in_camp(plan, standing, seed_for(self._seed, "after", number))
            rules = plan.triggers["after-battle" if number else "campaign-starts"]
            yield from self._fire(
                each for each in rules if not (number and each.battles) or last.battle in each.battles
            )
            way, side = None, max(0, last.winner)
            if number:
                yield from self._fire([plan.afters[last.battle]])
                way, side = yield from self._choose(last, side)
            to = way.link.to if way else END if number else plan.campaign.first
            if to == END or self.game.outcome() or number >= MOST_FOUGHT:
                yield from self._fire([way.ending] if way else [], side)
                yield from self._fire(plan.triggers["campaign-ends"])
                self._end(finished=to == END or number < MOST_FOUGHT)
                return
            yield from self._set_up(to, way, side)
            if self.game.outcome():
                self._end()
                return
            if not (walkover := self._walkover()):
                return
            standing, self.battle = with_result(plan.campaign, self.standing, walkover), ""

    def _choose(self, last: Result, side: int) -> Generator[Decision, None, tuple[Way | None, int]]:
        ways, scope = self.plan.ways[last.battle], Scope(self.game, side)
        try:
            numbers = [] if self.game.outcome() else self.plan.ways_on(scope, last)
        except BrokenRule as error:
            numbers = []
            self._fault(error)
        if not numbers:
            self.links.append(UNCOVERED if ways and not self.game.outcome() else len(ways))
            self._say("No link covers this result, so the campaign ends here." * (UNCOVERED in self.links))
            return None, side
        if chooser := ways[numbers[0]].chooser:
            side = chooser(scope)
        yield from self._settle(ChooseWay(side, {number: ways[number] for number in numbers}))
        self.links.append(self.game.state[_LINK])
        way = ways[self.links[-1]]
        self._narrate(way.text, side)
        return way, side

    def _set_up(self, battle_id: str, way: Way | None, side: int) -> Iterator[Decision]:
        standing, board = self.standing, self.plan.boards[battle_id]
        number, self.battle = len(standing.results), battle_id
        self.game = forces.on_board(self.plan, standing, battle_id, seed_for(self._seed, "before", number))
        self._say(f"Battle {number + 1}: {self.plan.title(battle_id)}", "heading")
        self._narrate(board.text, side)
        self._tell()
        yield from self._fire([board.arrivals[way.path]] if way else [], side)
        yield from self._fire(board.rules)
        forces.name_survivors(self.plan, self.game)

    def _walkover(self) -> Result | None:
        """A side that has no unit left to field loses without a fight."""
        game, fixture = self.game, self.plan.fixtures[self.battle]
        outcome = None if any(map(fixture.setup.command.recruits, (0, 1))) else game.wiped_out()
        if outcome is None:
            return None
        winner = game.setup.side_numbers.get(outcome.winner or "", -1)
        medals = tuple((fixture.setup.victory.target(side) or 0) * (side == winner) for side in (0, 1))
        result = changed(forces.blank_result(self.plan, game), winner=winner, medals=medals)
        self._say(f"{outcome.reason} There is no battle. {told(self.plan, result)}", "result")
        return changed(result, at_table=False)

    def _end(self, *, finished: bool = True) -> None:
        plan, outcome = self.plan, self.game.outcome()
        (first, _), (second, _) = self.points(is_final=True)
        winner = int(second > first) if first != second else plan.tie(Scope(self.game)) if plan.tie else -1
        how = f", with {counted(max(first, second), 'point')} to {min(first, second)}."
        grades = [each for each in plan.campaign.victory.grades if each.margin <= abs(first - second)]
        if outcome:
            winner, how = self.game.setup.side_numbers.get(outcome.winner or "", -1), "."
        elif grades and winner >= 0:
            how += f" {max(grades, key=lambda grade: grade.margin).name}."
        who = (
            f"{does(plan.campaign.sides[winner].title, 'win')} the campaign"
            if winner >= 0
            else "The campaign is drawn"
        )
        stopped = f"It is stopped after {MOST_FOUGHT} battles. " * (not finished)
        self.ending, self.battle = Ending(winner, (first, second), stopped + who + how, finished), ""
        self._say("The end", "heading")
        self._say(self.ending.text, "result")

    def _fire(self, rules: Iterable[Rule], side: int = 0) -> Iterator[Decision]:
        for rule in rules:
            for whose in rule.sides(Scope(self.game, side)) if rule.script else ():
                if not self.game.outcome():
                    yield from self._settle(Then(_begin, rule, whose))

    def _settle(self, step: Step) -> Iterator[Decision]:
        game, told_so_far = self.game, len(self.story)
        before = game.copy() if self._telling else None
        game.stack, game.events = [Halt()], []
        try:
            game.run(step)
            self._tell()
            while (decision := game.decision) and len(game.stack) > 1:
                yield decision
                game.apply(self._answer)
                self._tell()
        except BrokenRule as error:
            if before is None:
                raise
            self.game, self.story[told_so_far:] = before, []
            self._fault(error)

    def _fault(self, error: BrokenRule) -> None:
        self.faults.append(str(error))
        self._say(f"{error} It is left out.")

    def _narrate(self, words: Callable[[Scope], str], side: int) -> None:
        with suppress(BrokenRule):
            self._say(words(Scope(self.game, side)) if self._telling else "", "story")

    def _tell(self) -> None:
        game = self.game
        for event in game.events if self._telling else ():
            kind: Kind = "rule" if event.kind == "rule" else "event"
            self._say(self.unplaced(tell(game, event)), kind, event.side if event.secret else -1)
        game.events = []

    def unplaced(self, text: str) -> str:
        """Some words, without the hexes that units have in a game with no board."""
        return text if self.has_board else re.sub(r" at (off the map|[A-M][1-9])\b", "", text)

    def _say(self, text: str, kind: Kind = "event", secret_of: int = -1) -> None:
        if text and self._telling:
            self.story.append(Line(text=text, kind=kind, secret_of=secret_of))


def _begin(game: Game, rule: Rule, side: int) -> None:
    scope, game.active = Scope(game, side, rule=rule.name), side
    if rule.holds is None or rule.holds(scope):
        start(rule.script, scope, rule.name + f" for {game.setup.sides[side].title}" * rule.is_sided)


def told(plan: Plan, result: Result) -> str:
    """`British win 5–3.`"""
    if result.winner < 0:
        return f"It is drawn, {result.medals[0]}–{result.medals[1]}."
    winner = does(plan.campaign.sides[result.winner].title, "win")
    return f"{winner} {result.medals[result.winner]}–{result.medals[1 - result.winner]}."
