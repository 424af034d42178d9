"""A battle as its campaign has it, before anything is carried over."""

import copy
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from frozendict import frozendict

from hexwright.engine.base.cache import Memo
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.formulas.compiler import Clause
from hexwright.engine.play.campaigns import dormant
from hexwright.engine.play.campaigns.standing import plain_name
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import Data, freeze, merged
from hexwright.schema.base.records import Record, changed, write_record
from hexwright.schema.catalog.layers import layers_of
from hexwright.schema.model.campaigns import Battle, Campaign, NamedUnit
from hexwright.schema.model.scenario import Scenario, Troops
from hexwright.schema.model.variants import Variant, VariantUse

R = TypeVar("R", bound=Record)


def titled(entries: Mapping[str, R]) -> Mapping[str, R]:
    """Each with a name, made from its id if it has none."""
    return frozendict(
        {
            id_: changed(each, name=getattr(each, "name", "") or re.sub("[-_]", " ", id_).capitalize())
            for id_, each in entries.items()
        }
    )


def with_variant(scenario: Scenario, id_: str, name: str, rules: Mapping[str, Data]) -> Scenario:
    use = VariantUse(embedded=Variant(id=id_, name=name, rules=freeze(rules)))
    return changed(scenario, variants=(*scenario.variants, use)) if rules else scenario


def their_sides(campaign: Campaign, battle: Battle) -> list[str]:
    """The scenario's ids for the campaign's sides."""
    return [battle.sides.get(side.id, side.id) for side in campaign.sides]


class Fixture:
    """The scenario has the campaign's rules in it, and its sides in the campaign's order."""

    def __init__(self, campaign: Campaign, battle: Battle, scenario: Scenario) -> None:
        self.battle, self.title = battle, battle.name or scenario.title
        self._campaign, self._printed = campaign, scenario
        own = [layer.rules for layer in layers_of(scenario) if not layer.is_base]
        self._others = repr([battle.rules, *own])
        text = f"{campaign.rules!r}{self._others}".lower().replace("_", "-")

        def is_in(pattern: str, name: str) -> bool:
            return bool(re.search(pattern.format(re.escape(name.replace("_", "-"))), text))

        self.counters = {
            name: counter for name, counter in titled(campaign.counters).items() if is_in(r"\b{}\b", name)
        }
        """The campaign's counters that its rules speak of. The others are left out of it, and off its sheet."""
        self.changes = [name for name in self.counters if is_in("'(change|set)': '{}'", name)]
        """Those of them that play can change."""
        counters = {"counters": {name: write_record(each) for name, each in self.counters.items()}}
        self.variants: dict[int, tuple[str | int, ...]] = {}
        """By their places among the scenario's: where the campaign has the variants that it adds."""
        for id_, name, rules, path in (
            (
                "campaign",
                campaign.title,
                merged(counters, campaign.rules) if self.counters else campaign.rules,
                (),
            ),
            ("campaign-battle", self.title, battle.rules, ("battles", campaign.number_of(battle.id))),
        ):
            self.variants |= {len(scenario.variants): path} if rules else {}
            scenario = with_variant(scenario, id_, name, rules)
        order = their_sides(campaign, battle)
        self.scenario = replace(
            scenario, sides=tuple(sorted(scenario.sides, key=lambda side: order.index(side.id)))
        )
        self.compiled: Memo[Scenario, Setup] = Memo(assemble, 8)
        """The battle as it has lately been entered, where that needs a set-up of its own."""
        self.stand_ins: Memo[tuple[int, Troops, int], Piece] = Memo(self._stand_in, 5000)
        """By number, troops and side: a unit that is not as the battle prints it."""
        self._pruned: Memo[frozenset[tuple[str, frozenset[str]]], Fixture] = Memo(self._without, 32)
        self.odds: tuple[float, float] | None = None
        """How often each side wins it as it is printed, once a bot has needed to know."""

    @cached_property
    def setup(self) -> Setup:
        return assemble(self.scenario)

    def namesakes(self, unit: NamedUnit) -> list[Piece]:
        """The scenario's units whose place a named unit would take."""
        side, name = self._campaign.side_number(unit.side), plain_name(unit.title).lower()
        return [
            it for it in self.setup.pieces if it.side == side and plain_name(it.troops.name).lower() == name
        ]

    @cached_property
    def _gates(self) -> dict[str, list[Clause]]:
        lasting = [name for name in self.counters if self.setup.rules.counters[name].reset == "never"]
        return dormant.gates(self.setup, self._campaign.rules, lasting)

    def as_entered(self, staged: Game) -> "Fixture":
        """Without those of the campaign's triggers that cannot fire, from a position that is ready."""
        return self._pruned[dormant.closed(self._gates, staged)]

    def _without(self, closed: frozenset[tuple[str, frozenset[str]]]) -> "Fixture":
        campaign = changed(self._campaign, rules=dormant.without(self._campaign.rules, closed, self._others))
        return (
            self if campaign.rules is self._campaign.rules else Fixture(campaign, self.battle, self._printed)
        )

    def _stand_in(self, key: tuple[int, Troops, int]) -> Piece:
        piece = self.setup.piece_of(*key)
        # The bots take a unit that has its printed number and kind for the printed unit.
        piece.kind = copy.copy(piece.kind)
        return piece
