"""Every modifier and trigger of a scenario, whoever owns it. What comes from shorthand is compiled when needed."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hexwright.engine.base.cache import Memo
from hexwright.engine.language import shorthand
from hexwright.engine.language.effects.cards import IN_PLAY
from hexwright.engine.language.effects.in_force import Rule, Sort
from hexwright.engine.language.effects.modifiers import compile_modifier
from hexwright.engine.language.effects.owners import CARRIED, GROUND, Holder
from hexwright.engine.language.effects.scripts import Scripts
from hexwright.engine.language.effects.squad_owners import SQUAD_OWNERS, Owned
from hexwright.engine.language.effects.strategy import StrategyScripts
from hexwright.engine.language.effects.triggers import compile_trigger
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.presence import TROOPS, Key
from hexwright.schema.base.data import KeyPath
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.effects import Marker, Modifier, Owner, Trigger
from hexwright.schema.model.rules import Card, Rules
from hexwright.schema.model.scenario import Troops

_RANKS = (*GROUND, "units", "badges", *SQUAD_OWNERS, "cards", "markers", "")
"""The order in which the triggers of one moment fire, by their owners."""
_RULE_KEYS = ("modifiers", "triggers", "knacks", "confirmed_by", "clears_in_battle")


class Source(NamedTuple):
    holder: Holder
    path: KeyPath
    rule: Modifier | Trigger
    is_shorthand: bool

    @property
    def is_ability(self) -> bool:
        return self.is_shorthand and self.holder.table in ("badges", *SQUAD_OWNERS)


def card_markers(cards: Mapping[str, Card]) -> dict[str, Marker]:
    """A card whose own rules hold for a while is in play as a marker, which has none of its own."""
    return {
        IN_PLAY.format(name): Marker(
            name=card.name,
            description=card.description,
            per="game" if card.deck and not card.when else "side",
            until=card.until or ("attack-ends" if card.when else "turn-ends"),
            seen_by="all" if card.until not in (None, "attack-ends") else "nobody",
        )
        for name, card in cards.items()
        if card.until or card.triggers or (card.modifiers and (card.deck or card.when))
    }


def _of(holder: Holder, path: KeyPath, whole: Owner | Rules, own: Owner | Rules | None) -> Iterator[Source]:
    for table in ("modifiers", "triggers"):
        for name, rule in getattr(whole, table).items():
            if rule.enabled:
                titled = rule if rule.name else replace(rule, name=getattr(whole, "name", name))
                yield Source(holder, (*path, table, name), titled, name not in getattr(own, table, ()))


class Sources:
    def __init__(
        self, rules: Rules, written: Rules, scripts: Scripts, present: Container[Key] | None
    ) -> None:
        """With None, any type may turn up in a game."""
        self._rules, self._scripts = rules, scripts

        def is_live(source: Source) -> bool:
            table, name, badge, _ = source.holder
            may_lack = table in (*GROUND, *TROOPS) or (table == "markers" and name in written.markers)
            return (
                present is None or not may_lack or (("badges", badge) if badge else (table, name)) in present
            )

        general = list(self._all_but_units(written))
        self._general = list(filter(is_live, general))
        self._of_sort: Memo[tuple[str, str], list[Source]] = Memo(lambda key: list(self._of_units(*key)))
        self._compiled: dict[tuple[Holder, KeyPath], Rule] = {}
        sorts = [(name, "") for name in rules.units]
        for name, badge in rules.badges.items():
            if not badge.changes.keys().isdisjoint(_RULE_KEYS):
                wearers = (key for key, kind in rules.units.items() if kind.unit_class in badge.classes)
                sorts.append((next(wearers, next(iter(rules.units), "")), name))
        self.all = general + [source for sort in sorts for source in self._of_sort[sort]]
        """One of each, though a badge's may be worn by several types."""
        self.live = list(filter(is_live, self.all))
        """Those that can matter in the scenario."""
        self.beyond_abilities = {
            each.rule.changes for each in self.all if isinstance(each.rule, Modifier) and not each.is_ability
        }
        """The quantities that anything but the abilities of squads changes."""
        self.strategy = StrategyScripts(scripts, rules.strategy)

    def _all_but_units(self, written: Rules) -> Iterator[Source]:
        yield from _of(Holder(), ("rules",), written, self._rules)
        in_play = card_markers(written.cards)
        for table in (*GROUND, "badges", *SQUAD_OWNERS, "markers", "cards"):
            for name, kind in getattr(written, table).items():
                own, path = getattr(self._rules, table).get(name), ("rules", table, name)
                per = CARRIED if getattr(kind, "carried", False) else getattr(kind, "per", "")
                for source in _of(Holder(table, name, per=per), path, kind, own):
                    goes_with_orders = isinstance(source.rule, Modifier) and table == "cards"
                    if table != "cards" or (goes_with_orders and not (kind.until or kind.deck or kind.when)):
                        yield source
                    else:
                        marker = IN_PLAY.format(name)
                        yield source._replace(holder=Holder("markers", marker, per=in_play[marker].per))

    def _of_units(self, name: str, badge: str) -> Iterator[Source]:
        kind = unit_type_of(self._rules, Troops(type=name, badge=badge))
        changes = self._rules.badges[badge].changes if badge in self._rules.badges else {}
        for source in _of(Holder("units", name, badge), ("rules", "units", name), shorthand.unit(kind), kind):
            table, key = source.path[-2:]
            is_badges = isinstance(changes.get(str(table)), Mapping) and key in changes[str(table)]
            yield (
                source._replace(path=("rules", "badges", badge, "changes", table, key))
                if is_badges
                else source
            )

    def compiled(self, source: Source) -> Rule:
        holder, path, rule, is_shorthand = source
        if (holder, path) not in self._compiled:
            formulas = self._scripts.formulas
            compiler = formulas.for_shorthand if source.is_ability else formulas.rolling
            compiler = replace(compiler, kept=()) if holder.table else compiler

            def compile_for(owner: Holder, compiler: Compiler) -> Rule:
                if isinstance(rule, Modifier):
                    return compile_modifier(rule, owner, path, self._scripts, compiler)
                return compile_trigger(rule, owner, path, self._scripts, compiler)

            with formulas.muted(is_shorthand):
                self._compiled[holder, path] = (
                    Owned(holder, rule, is_shorthand).bound(
                        partial(compile_for, Holder()), compiler, self._rules
                    )
                    if holder.table in SQUAD_OWNERS
                    else compile_for(holder, compiler)
                )
            self._compiled[holder, path].is_shorthand = is_shorthand
        return self._compiled[holder, path]

    def for_roster(self, roster: frozenset[Sort]) -> list[Rule]:
        """All that can matter in a game with these units, in the order in which triggers fire."""
        found = []
        for sources in (self._general, *(self._of_sort[key] for key in {sort[1:3] for sort in roster})):
            for number, source in enumerate(sources):
                found.append(rule := self.compiled(source))
                of_units = source.holder[1:3] if source.holder.table == "units" else ()
                rule.order = _RANKS.index(source.holder.table), of_units, number
        return sorted(found, key=lambda rule: rule.order)
