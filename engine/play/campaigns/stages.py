"""Where a campaign's rules are carried out: in a game that nobody plays, so that each verb means what it does in one.

Before a battle that game is on the battle's board. At all other times it holds only the named units.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from hexwright.engine.base.words import counted, does, listed
from hexwright.engine.board.grid import members
from hexwright.engine.core.actions import Event
from hexwright.engine.core.counters import Counters
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.seams.command import CommandSystem
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.effects.running import Instruction, Script
from hexwright.engine.language.effects.scripts import Scripts
from hexwright.engine.language.effects.sites import Site
from hexwright.engine.language.effects.templates import wording
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.language.formulas.context import FormulaContext
from hexwright.engine.language.formulas.values import SIDE, TRUTH, Getter, Scope
from hexwright.engine.language.names import known_names
from hexwright.engine.language.references import dangling
from hexwright.engine.play.campaigns.battles import titled
from hexwright.engine.play.campaigns.words import for_campaign
from hexwright.schema.base.data import KeyPath, freeze
from hexwright.schema.base.problems import Problem
from hexwright.schema.model.campaigns import EACH, Campaign, When
from hexwright.schema.model.scenario import recruit_of
from hexwright.schema.model.scripts import Effect

ANYWHERE = (
    *("pick", "ask", "offer", "let", "roll", "roll_on", "run", "say"),
    *("change", "set", "score", "end", "damage", "heal", "give_badge", "withdraw"),
)
ON_THE_BOARD = (
    "recruit",
    "bring_on",
    "move_to",
    "retreat",
    "strike",
    "attach",
    "lay",
    "remove",
    "mark",
    "draw",
)
"""The verbs that a campaign's rules have, and those that they have only before a battle."""
HANDS = "campaign.hands"
"""The key of what has been added to each side's hand, or its command points."""
_CROWDED = "campaign.crowded"


class Rule(NamedTuple):
    """A trigger, or some effects of a battle or a link."""

    name: str
    script: Script
    sides: Callable[[Scope], Iterable[int]] = lambda scope: (scope.side,)
    holds: Getter | None = None
    battles: tuple[str, ...] = ()
    is_sided: bool = False


class _Between(CommandSystem):
    """Nobody takes a turn, and no card is dealt yet: only the size of each hand is kept."""

    title = "Between battles"

    def __init__(self, setup: Setup) -> None:
        self.setup, self.settings = setup, self.Settings()
        self.dealt = [setup.command.opening_hand(team[0]) for team in setup.teams]

    def turn(self, game: Game, side: int) -> None:
        return

    def hand(self, game: Game, side: int) -> tuple[str, ...]:
        return ("",) * (self.dealt[side] and self.dealt[side] + game.state[HANDS][side])

    def deal(self, game: Game, side: int, count: int) -> None:
        hands, dealt = list(game.state[HANDS]), self.dealt[side]
        count = max(1 - dealt - hands[side], min(count, dealt - hands[side])) if dealt else count
        if count:
            hands[side] += count
            game.state[HANDS] = tuple(hands)
            what = f"{'more' if count > 0 else 'fewer'} {'card' if dealt else 'command point'}"
            text = f"{does(self.setup.sides[side].title, 'start')} with {counted(abs(count), what)}."
            game.emit(Event("note", side, text=text))

    def wording(self, event: Event) -> str | None:
        if event.kind == "scored":
            return f"{{side}} {{gain}}{{s}} {counted(abs(event.amount), 'point')} for {{text}}."
        return "" if event.kind == "ended" else None


def nearest(game: Game, piece: Piece, wanted: int) -> int:
    """The mask of those of some hexes that have room for a unit, or if none has, of the nearest that do."""
    room = game.combat.room_for(game, piece) & ~game.ground.void
    while wanted and not wanted & room and (wider := game.grid.spread(wanted)) != wanted:
        wanted = wider
    return wanted & room


def no_room(game: Game, name: str, wanted: int) -> str:
    """The start of the line that says why a unit is not where it was sent."""
    places = members(wanted)
    where = f"at {listed(map(game.grid.label, places), 'or')}" if len(places) < 4 else "where it is to arrive"
    return f"There is no room for {name} {where}"


class _Arriving(Site):
    """A new unit that has no room where it is sent goes to the nearest hex that has."""

    def hexes(self) -> Getter:
        wanted_by, side_of, troops = super().hexes(), self.side(), recruit_of(self.effect)

        def hexes(scope: Scope) -> int:
            game, wanted = scope.game, int(wanted_by(scope))
            model = game.setup.piece_of(len(game.pieces), troops, side_of(scope))
            game.combat.muster([model])
            found = nearest(game, model, wanted)
            # This is asked again and again for one unit.
            if wanted and not found & wanted and game.state.get(_CROWDED) != model.number:
                game.state[_CROWDED] = model.number
                why = no_room(game, f"the new {model.name.lower()}", wanted)
                game.emit(Event("note", text=f"{why}, so it goes to the nearest hex that will do."))
            return found

        return hexes


class _Scripts(Scripts):
    has_board: bool
    known: dict[str, Any]

    def _is_sound(self, site: Site) -> bool:
        if unknown := list(dangling(site.effect, self.known, site.path)):
            for problem in unknown:
                self.formulas.fault(problem.code, problem.message, problem.path)
        elif not self.has_board and (
            site.verb in ON_THE_BOARD or site.effect.pick in ("hex", "hexes", "section")
        ):
            site.fault(
                f"“{site.verb}” needs a board. Put it in a rule for before a battle, or in a link's “do”."
            )
        elif site.verb not in ("", *ANYWHERE, *ON_THE_BOARD):
            site.fault(f"“{site.verb}” works only during a battle. Put it in a trigger under “rules”.")
        else:
            return super()._is_sound(site)
        return False

    def _instruction(self, site: Site) -> Instruction:
        return super()._instruction(_Arriving(**vars(site)) if site.verb == "recruit" else site)


class Stage:
    """It takes a set-up for its own, and switches off all of it that would score, or set a battle's rule off."""

    def __init__(self, campaign: Campaign, setup: Setup, *, has_board: bool) -> None:
        self.campaign, self.setup, self.has_board = campaign, setup, has_board
        self.enlisted: dict[object, Piece] = {}
        """Named units as they have been set out here before."""
        counters = {**setup.rules.counters, **titled(campaign.counters)}
        setup.faults, setup.listeners, setup.moments = [], {}, ()
        setup.counters = Counters({**setup.counters.all, **counters})
        setup.command = _Between(setup)
        setup.parts = [setup.combat, setup.command]
        setup.has_teams, setup.keeps_to_seats, setup.has_two_players = False, False, True
        house_rules_of(setup).has_secrets = False
        own = {key: titled(getattr(campaign, key)) for key in ("tables", "choices", "scripts")}
        dice = freeze({**setup.rules.dice, **titled(campaign.dice)})
        rules = replace(setup.rules, counters=freeze(counters), dice=dice, **own)  # type: ignore[arg-type]
        self.formulas = FormulaContext(setup, rules, ())
        self.rolling = for_campaign(self.formulas.rolling, campaign, has_board=has_board)
        self.sided = self.rolling.with_names("side", "enemy")
        self.scripts = _Scripts(rules, self.formulas, lambda _path, name: name)
        self.scripts.has_board, self.scripts.known = has_board, known_names(setup.scenario, rules)

    def formula(self, text: str, kind: str, rule: str, path: KeyPath, *, sided: bool = True) -> Getter | None:
        """One that cannot roll dice."""
        compiler = (self.sided if sided else self.rolling).without(*vocabulary.ROLLING)
        return self.formulas.optional(compiler, text, kind, rule, path)

    def words(self, text: str, rule: str, path: KeyPath) -> Callable[[Scope], str]:
        return wording(self.formulas, self.sided.without(*vocabulary.ROLLING), text.strip(), rule, path)

    def rule(self, name: str, effects: tuple[Effect, ...], path: KeyPath, *, sided: bool = False) -> Rule:
        return Rule(name, self.scripts.compile(effects, self.sided if sided else self.rolling, name, path))

    def triggers(self, when: When, battle: str = "") -> list[Rule]:
        """Those of a moment. With a `battle`, only those that are for it."""
        found = []
        for id_, trigger in titled(self.campaign.triggers).items():
            if (
                trigger.enabled
                and trigger.when == when
                and (not battle or battle in (trigger.battles or [battle]))
            ):
                path, name, sided = ("triggers", id_), trigger.name, bool(trigger.side)
                compiler = self.sided if sided else self.rolling
                holds = self.formulas.optional(compiler, trigger.condition, TRUTH, name, (*path, "if"))
                rule = self.rule(name, trigger.do, path, sided=sided)._replace(
                    holds=holds, battles=trigger.battles
                )
                found.append(
                    rule._replace(sides=self._sides(trigger.side, name, path), is_sided=True)
                    if sided
                    else rule
                )
        return found

    def _sides(self, text: str, rule: str, path: KeyPath) -> Callable[[Scope], Iterable[int]]:
        is_each = text.strip().lower() in (EACH, "both")
        whose = None if is_each else self.formula(text, SIDE, rule, (*path, "side"), sided=False)
        order = (self.setup.first, 1 - self.setup.first)
        return lambda scope: [side for side in order if whose is None or side == whose(scope)]

    @property
    def problems(self) -> list[Problem]:
        """What is wrong with the rules that it has compiled, at their places in the campaign."""

        def in_campaign(path: KeyPath) -> KeyPath:
            if path[:1] == ("battles",) and path[2:4] in (("before", "do"), ("after", "do")):
                return (*path[:3], *path[4:])
            return path[1:] if path[:1] == ("rules",) else path

        return [replace(fault, path=in_campaign(fault.path)) for fault in self.setup.faults]
