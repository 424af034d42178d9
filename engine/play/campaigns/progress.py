"""A campaign in progress. Each step gives a new one, so undo is a list of earlier values."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from hexwright.engine.base.words import counted
from hexwright.engine.board.grid import OFF
from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import Action, Refused
from hexwright.engine.core.game import Game
from hexwright.engine.play.campaigns import forces
from hexwright.engine.play.campaigns.choosing import bots_answer
from hexwright.engine.play.campaigns.interludes import Ending, Interlude, seed_for, told
from hexwright.engine.play.campaigns.openings import scenario_of
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.engine.play.campaigns.standing import Line, Result, Standing, with_result
from hexwright.engine.play.history import History
from hexwright.engine.play.playthrough import PERSON
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import quoted
from hexwright.schema.catalog.sharing import as_shared
from hexwright.schema.edits.embedding import with_rules_embedded
from hexwright.schema.model.campaigns import DRAW
from hexwright.schema.model.scenario import Scenario


class Option(NamedTuple):
    label: str
    hex: Hex | None = None
    """Where it is on the board, if it is a hex or a unit there."""


class Question(NamedTuple):
    side: int
    prompt: str
    options: list[Option]


class Leg(NamedTuple):
    """From the start, or from one battle's result, to the end of the next battle."""

    standing: Standing
    answers: tuple[Action, ...] = ()
    story: tuple[Line, ...] = ()
    """It is written down once the leg is over, and never told differently after that."""


def self_sufficient(plan: Plan) -> Plan:
    """With the designer's own rules files written in, so that later changes to them cannot reach it."""
    return Plan(
        plan.campaign, {id_: as_shared(with_rules_embedded(it)) for id_, it in plan.scenarios.items()}
    )


@dataclass(frozen=True, eq=False)
class Progress:
    """It waits for the answer to a `question`, or else for the result of a `battle`, or else it has an `ending`."""

    plan: Plan
    seed: int
    seats: tuple[str, ...]
    """For each side: a bot's name, or nothing for a person."""
    legs: tuple[Leg, ...]

    @classmethod
    def start(cls, plan: Plan, seed: int, seats: Sequence[str] = (PERSON, PERSON)) -> "Progress":
        """Get the `plan` from `checks.prepare`."""
        return cls(self_sufficient(plan), seed, tuple(seats), (Leg(plan.start),)).with_seats(seats)

    @cached_property
    def _replayed(self) -> tuple[Interlude, list[int]]:
        """With the side that gave each answer. One that today's rules refuse is dropped with all after it."""
        leg, sides = self.legs[-1], list[int]()
        interlude = Interlude(self.plan, leg.standing, self.seed)
        for action in leg.answers:
            if interlude.decision is None or interlude.game.refusal(action):
                break
            sides.append(interlude.decision.side)
            interlude.answer(action)
        return interlude, sides

    @property
    def _now(self) -> Interlude:
        return self._replayed[0]

    def _with_answers(self, *more: Action, less: int = 0) -> "Progress":
        kept = self.legs[-1].answers[: len(self._replayed[1]) - less]
        return replace(self, legs=(*self.legs[:-1], self.legs[-1]._replace(answers=(*kept, *more))))

    # How it stands

    @property
    def standing(self) -> Standing:
        return self._now.standing

    @property
    def points(self) -> list[int]:
        """Each side's, if the campaign ended now."""
        return [points for points, _ in self._now.points()]

    @property
    def bonuses(self) -> list[int]:
        """The part of those that is from each side's track."""
        return [bonus for _, bonus in self._now.points()]

    @property
    def ending(self) -> Ending | None:
        return self._now.ending

    @property
    def battle(self) -> str:
        """The id of the battle that is being set up or fought. Nothing at other times."""
        return self._now.battle

    @property
    def is_ready(self) -> bool:
        """Whether the battle can begin."""
        return bool(self.battle) and self._now.decision is None

    @property
    def question(self) -> Question | None:
        now = self._now
        if (decision := now.decision) is None:
            return None
        game = now.game

        def option(action: Action) -> Option:
            unit = max(action.unit, action.target)
            place = action.hex if action.hex != OFF or unit < 0 else game.pieces[unit].hex
            label = (
                game.grid.label(place)
                if decision.kind in ("retreat", "place")
                else decision.label(game, action)
            )
            return Option(now.unplaced(label), game.grid.hexes.get(place) if now.has_board else None)

        return Question(
            decision.side, now.unplaced(decision.prompt(game)), [*map(option, game.legal_actions())]
        )

    @cached_property
    def scenario(self) -> Scenario | None:
        """The battle with all that is carried over, as far as it is set up."""
        return scenario_of(self.plan.fixtures[self.battle], self._now.game) if self.battle else None

    def story(self, readers: Sequence[int] = ()) -> list[Line]:
        """All of it so far. It has the secrets of the sides that are `readers`, and once it is over, all."""
        lines = [*(line for leg in self.legs for line in leg.story), *self._now.story]
        return [line for line in lines if line.secret_of in (-1, *readers) or self.ending]

    # Between battles

    def answered(self, option: int) -> "Progress":
        """With one of the question's options taken, by its place in the list. Raises `Refused`."""
        actions = self._now.game.legal_actions() if self._now.decision else []
        if not 0 <= option < len(actions):
            raise Refused(f"Pick one of the {len(actions)} answers." if actions else self._waiting_for())
        return self._with_answers(actions[option]).with_seats(self.seats)

    def with_seats(self, seats: Sequence[str]) -> "Progress":
        """The bots in these seats answer at once, as they do after every step."""
        return replace(self.answered_by(seats), seats=tuple(seats))

    def answered_by(self, bots: Sequence[str]) -> "Progress":
        """Let bots answer for their sides, until a side with none is asked or the battle is ready."""
        # A copy's interlude is played on, so that this one's stays as it is.
        copy = self._with_answers()
        return copy._with_answers(*bots_answer(copy._now, bots, self.seed, len(copy.legs[-1].answers)))

    def undone(self) -> "Progress":
        """Without the last answer that a person gave, or else the last result. The dice will fall the same."""
        people = [number for number, side in enumerate(self._replayed[1]) if not self.seats[side]]
        if people:
            return self._with_answers(less=len(self._replayed[1]) - people[-1])
        if len(self.legs) < 2:
            raise Refused("There is nothing to take back.")
        return replace(self, legs=(*self.legs[:-2], self.legs[-2]._replace(story=())))

    # A battle

    def ready_scenario(self) -> Scenario:
        """The battle, to play or print. Raises `Refused` if something else comes first."""
        if not (self.is_ready and self.scenario):
            raise Refused(self._waiting_for())
        return self.scenario

    def new_game(self) -> History:
        """The battle, begun, with each side's players in its seat."""
        setup = prepare(self.ready_scenario())
        history = History(Game(setup, seed_for(self.seed, "battle", len(self.standing.results))))
        history.seats = {player.id: self.seats[player.side] for player in setup.players.values()}
        return history

    def result_of(self, game: Game) -> Result:
        """One that was stopped at the turn limit counts as drawn."""
        if game.outcome() is None:
            raise Refused("The battle is not over.")
        return forces.result_of(self.plan, self.standing, self.battle, game)

    def blank_result(self) -> Result:
        """What to fill in for a battle at a table. It has the named units and counters that play can change."""
        if not self.is_ready:
            raise Refused(self._waiting_for())
        return forces.blank_result(self.plan, self._now.game)

    def recorded(self, result: Result) -> "Progress":
        """With the battle over. Raises `Refused` if a result that was typed in cannot be right."""
        if not self.is_ready or result.battle != self.battle:
            raise Refused(self._waiting_for())
        if result.at_table and (why := next(self._faults(result), "")):
            raise Refused(why)
        words = told(self.plan, result) + " It was fought at a table." * result.at_table
        story = (
            *self._now.story,
            Line(text=words, kind="result"),
            *(Line(text=t) for t in self._fates(result)),
        )
        onward = Leg(with_result(self.plan.campaign, self.standing, result))
        legs = (*self.legs[:-1], self._with_answers().legs[-1]._replace(story=story), onward)
        return replace(self, legs=legs).with_seats(self.seats)

    def _fates(self, result: Result) -> Iterator[str]:
        for unit in self.standing.units:
            if (fate := result.units.get(unit.id)) and not fate.figures:
                yield f"{unit.name}: eliminated{', and rebuilt' * bool(unit.rebuilt)}."
            elif fate and fate.figures < unit.left:
                yield f"{unit.name}: {counted(unit.left - fate.figures, 'figure')} lost, {fate.figures} left."

    def _faults(self, result: Result) -> Iterator[str]:
        campaign, blank, title = self.plan.campaign, self.blank_result(), quoted(self.plan.title(self.battle))
        links = campaign.battle(self.battle).links
        if result.winner < 0 and links and not any(link.winner in ("", DRAW) for link in links):
            yield f"{title} cannot be drawn: the campaign has no link for that."
        setup = self.plan.fixtures[self.battle].setup
        reached = [result.medals[side] >= (setup.victory.target(side) or 0) for side in (0, 1)]
        if (
            setup.rules.victory.use == "medals"
            and result.winner >= 0
            and reached[1 - result.winner] > reached[result.winner]
        ):
            loser, (first, second) = campaign.sides[1 - result.winner].title, campaign.sides
            scored = counted(result.medals[1 - result.winner], "medal")
            given = f"{first.title} {result.medals[0]}, {second.title} {result.medals[1]}"
            yield f"With {scored}, {loser} would have won. Check the winner, and the medals: {given}."
        for side, medals, objectives in zip(campaign.sides, result.medals, result.objectives, strict=True):
            if objectives > max(0, medals):
                yield f"{side.title}: the objectives count among the medals, so {objectives} is more than can be."
        values = [(name, value) for name, each in result.counters.items() for value in each]
        for unit in (unit for unit in self.standing.units if unit.id in result.units):
            fate = result.units[unit.id]
            values += fate.counters.items()
            if unit.id not in blank.units:
                yield f"{unit.name} is not in {title}."
            if not 0 <= fate.figures <= unit.full:
                yield f"{unit.name} can have from 0 to {counted(unit.full, 'figure')}, not {fate.figures}."
        for name, value in values:
            if not (counter := campaign.counters[name]).lowest <= value <= counter.highest:
                yield f"{counter.name or name} goes from {counter.lowest:,} to {counter.highest:,}, not {value:,}."

    def _waiting_for(self) -> str:
        if question := self.question:
            return f"There is a question for {self.plan.campaign.sides[question.side].title} first: {question.prompt}"
        if self.battle:
            return f"It is time to fight {quoted(self.plan.title(self.battle))}."
        return "The campaign is over."
