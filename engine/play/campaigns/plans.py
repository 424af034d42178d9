"""A campaign compiled, once, into what all its runs share."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from frozendict import frozendict

from hexwright.engine.base.cache import Memo
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.formulas.values import HEXES, NUMBER, SIDE, TRUTH, Getter, Scope
from hexwright.engine.play.campaigns.battles import Fixture
from hexwright.engine.play.campaigns.stages import Rule, Stage
from hexwright.engine.play.campaigns.standing import (
    Result,
    Standing,
    Veteran,
    but,
    plain_name,
    starting_counters,
)
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.hexes import LABEL_PATTERN
from hexwright.schema.model.campaigns import DRAW, END, Battle, Campaign, Link, When
from hexwright.schema.model.scenario import Scenario, Troops, blank_scenario

_AWAY_FROM_BOARDS: tuple[When, ...] = ("campaign-starts", "after-battle", "campaign-ends")


class Way(NamedTuple):
    """A link, compiled. In its formulas `side` is whoever chooses it, or else the winner."""

    link: Link
    title: str
    holds: Getter | None
    chooser: Getter | None
    appeal: Getter | None
    text: Callable[[Scope], str]
    path: KeyPath
    ending: Rule
    """What it does if it ends the campaign."""


class Board(NamedTuple):
    """What happens before one battle."""

    stage: Stage
    text: Callable[[Scope], str]
    places: list[Getter | None]
    """For each of the battle's placements: the mask of its hexes."""
    rules: list[Rule]
    arrivals: dict[KeyPath, Rule]
    """What each link that leads to it does, by the link's path."""


class Plan:
    """Any draft compiles. A battle that has no scenario in `scenarios` gets no board."""

    def __init__(self, campaign: Campaign, scenarios: Mapping[str, Scenario]) -> None:
        """`scenarios` is by the battles' ids."""
        self.campaign, self.scenarios = campaign, scenarios
        self.fixtures = {
            battle.id: Fixture(campaign, battle, scenarios[battle.id])
            for battle in campaign.battles
            if battle.id in scenarios
        }
        self.camp = camp = self._camp()
        self.triggers = {when: camp.triggers(when) for when in _AWAY_FROM_BOARDS}
        self.boards: Memo[str, Board] = Memo(self._board)
        """Each is compiled when its battle is first reached."""
        self.afters: dict[str, Rule] = {}
        for number, battle in enumerate(campaign.battles):
            self.afters[battle.id] = camp.rule(
                f"After {self.title(battle.id)}", battle.after, ("battles", number, "after")
            )
        self.ways: dict[str, list[Way]] = {battle.id: [] for battle in campaign.battles}
        for path, battle, link in campaign.all_links():
            self.ways[battle.id].append(self._way(battle, link, path))
        victory = campaign.victory
        self.score = camp.formula(victory.score, NUMBER, "Victory", ("victory", "score"))
        self.track_by = camp.formula(victory.track_by, NUMBER, "Victory", ("victory", "track_by"))
        self.tie = camp.formula(victory.tie, SIDE, "Victory", ("victory", "tie"), sided=False)
        self.models: Memo[Troops, Piece] = Memo(self._model, 1000)
        """A unit at full strength, by the rules of the first battle that has its type."""

    def title(self, battle_id: str) -> str:
        """A battle's name for people."""
        return self.fixtures[battle_id].title if battle_id in self.fixtures else battle_id

    def _camp(self) -> Stage:
        """It knows the types of all the battles, and has the first one's battle die."""
        blank = blank_scenario()
        pairs = zip(blank.sides, self.campaign.sides, strict=False)
        sides = tuple(replace(seated, id=side.id, name=side.title) for seated, side in pairs)
        setup = assemble(replace(blank, sides=sides, first=""))
        every = [setup.rules, *(fixture.setup.rules for fixture in reversed(self.fixtures.values()))]
        every = every[1:] or every
        setup.rules = replace(
            setup.rules,
            units=frozendict({name: kind for rules in every for name, kind in rules.units.items()}),
            badges=frozendict({name: kind for rules in every for name, kind in rules.badges.items()}),
            die=every[-1].die,
        )
        return Stage(self.campaign, setup, has_board=False)

    def all_boards(self) -> dict[str, Board]:
        return {id_: self.boards[id_] for id_ in self.fixtures}

    def _board(self, battle_id: str) -> Board:
        battle, path = self.campaign.battle(battle_id), ("battles", self.campaign.number_of(battle_id))
        stage = Stage(self.campaign, assemble(self.fixtures[battle.id].scenario), has_board=True)
        title, zones = self.title(battle.id), stage.setup.zones
        places = [
            stage.formula(
                _as_hexes(each.at, zones), HEXES, title, (*path, "units", number, "at"), sided=False
            )
            for number, each in enumerate(battle.units)
        ]
        rules = [
            stage.rule(title, battle.before, (*path, "before")),
            *stage.triggers("before-battle", battle.id),
        ]
        arrivals = {
            at: stage.rule(link.name or f"After {self.title(before.id)}", link.do, at, sided=True)
            for at, before, link in self.campaign.all_links()
            if link.to == battle_id
        }
        return Board(stage, stage.words(battle.text, title, (*path, "text")), places, rules, arrivals)

    def _way(self, battle: Battle, link: Link, path: KeyPath) -> Way:
        camp, name = self.camp, f"After {self.title(battle.id)}"
        return Way(
            link,
            link.name or ("End the campaign" if link.to == END else self.title(link.to)),
            camp.formula(link.condition, TRUTH, name, (*path, "if")),
            camp.formula(link.chosen_by, SIDE, name, (*path, "chosen_by"), sided=False),
            camp.formula(link.appeal, NUMBER, name, (*path, "appeal")),
            camp.words(link.text, name, (*path, "text")),
            path,
            camp.rule(link.name or name, link.do * (link.to == END), path, sided=True),
        )

    def _model(self, troops: Troops) -> Piece:
        setups = (fixture.setup for fixture in self.fixtures.values())
        setup = next((each for each in setups if troops.type in each.rules.units), self.camp.setup)
        piece = setup.piece_of(-1, troops, 0)
        setup.combat.muster([piece])
        return piece

    def full_strength(self, troops: Troops) -> int:
        bare = Troops(type=troops.type, badge=troops.badge, figures=troops.figures, squad=troops.squad)
        return self.models[bare].full

    @cached_property
    def start(self) -> Standing:
        units = (
            but(Veteran(**vars(unit)), name=plain_name(unit.title), left=full, full=full)
            for unit in self.campaign.units
            for full in [self.full_strength(unit)]
        )
        return Standing(counters=starting_counters(self.campaign), units=tuple(units))

    def points(self, scope: Scope) -> tuple[int, int]:
        """A side's points if the campaign ended now, and its track's part in them."""
        track = self.campaign.sides[scope.side].track
        bonus = (
            track[max(0, min(len(track) - 1, int(self.track_by(scope))))] if track and self.track_by else 0
        )
        return int(self.score(scope) if self.score else 0) + bonus, bonus

    def ways_on(self, scope: Scope, last: Result) -> list[int]:
        """The links that can follow a battle, by their numbers: the first that applies, with any to choose among."""
        ways, sides = self.ways[last.battle], [*(side.id for side in self.campaign.sides), DRAW]
        found = [
            number
            for number, (link, _, holds, chooser, *_) in enumerate(ways)
            if link.winner in ("", sides[last.winner])
            and last.margin >= link.margin
            and (chooser is None or chooser(scope) in (0, 1))
            and (holds is None or holds(replace(scope, side=chooser(scope)) if chooser else scope))
        ]
        return [n for n in found if ways[n].chooser] if found and ways[found[0]].chooser else found[:1]


def _as_hexes(text: str, zones: Mapping[str, int]) -> str:
    """Hexes may be listed as in a scenario, `G8 H8`, and a zone's name may start with a digit."""
    words = text.replace(",", " ").split()
    if "-".join(words).lower() in zones:
        return f'"{text}"'
    return (
        f"[{', '.join(words)}]"
        if words[1:] and all(re.fullmatch(LABEL_PATTERN, w.upper()) for w in words)
        else text
    )
