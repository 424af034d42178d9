"""Which of its ruleset's many pieces a scenario can bring to the table."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hexwright.engine.core.setup import Setup
from hexwright.engine.text.paths import scripts_of
from hexwright.schema.base.hexes import Hex
from hexwright.schema.catalog.rulebook import RULE_TABLES, unit_type_of
from hexwright.schema.model.board import VOID
from hexwright.schema.model.factions import Faction, Gives
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario, Troops, troops_of
from hexwright.schema.model.scripts import Effect
from hexwright.schema.model.squads import Fielding

if TYPE_CHECKING:
    from hexwright.engine.rules.hosted.settings import EventRules

GROUND_TABLES = ("terrain", "paths", "obstacles", "edges")

Key = tuple[str, str]
"""A table of the rules and an id in it."""


def effects_of(rules: Rules) -> Iterator[Effect]:
    """All that the house rules can do."""
    return (effect for _, script in scripts_of(rules) for effect in script)


def decks_of(scenario: Scenario, rules: Rules, side_id: str) -> list[str]:
    """The strategy decks that a side draws from, its heroes' too."""
    own = [deck for side in scenario.sides if side.id == side_id for deck in side.hq.decks]
    heroes = [token.deck for token in scenario.tokens if token.side == side_id]
    return [deck for deck in dict.fromkeys(own + heroes) if deck in rules.decks]


def recruits_of(scenario: Scenario, rules: Rules, side_id: str) -> Iterator[Troops]:
    """Every unit that a side's strategy cards could bring."""
    for deck in (rules.decks[name] for name in decks_of(scenario, rules, side_id)):
        for card in (rules.strategy[name] for name in deck.cards if name in rules.strategy):
            yield from [troops_of(recruit) for recruit in card.brings] * deck.copies


def event_of(setup: Setup) -> "EventRules | None":
    """None unless players join and leave."""
    event: EventRules | None = getattr(setup.command, "event", None)
    return event if event and any(event.rollers) else None


def factions_of(setup: Setup) -> list[tuple[str, Faction]]:
    """Each with its side."""
    rollers = event.rollers if (event := event_of(setup)) else []
    return [(side.id, roller.faction) for side, roller in zip(setup.sides, rollers, strict=False) if roller]


def rally_points(event: "EventRules") -> int:
    return event.settings.rally_points * any(roller and roller.faction.supply for roller in event.rollers)


def tables_from(rules: Rules, *names: str) -> list[str]:
    """Some tables, and all that their rows lead to."""
    found = [name for name in dict.fromkeys(names) if name in rules.tables]
    for name in found:  # It grows as it is read.
        onward = dict.fromkeys(row.gives.table for row in rules.tables[name].rows)
        found += [each for each in onward if each in rules.tables and each not in found]
    return found


def tables_of(rules: Rules, faction: Faction) -> list[str]:
    return tables_from(rules, faction.table, faction.supply)


def gifts_of(rules: Rules, faction: Faction) -> list[Gives]:
    """All that a faction's squads can roll."""
    return [row.gives for name in tables_of(rules, faction) for row in rules.tables[name].rows]


def troops_in(setup: Setup) -> Iterator[tuple[str, Troops]]:
    """Every unit that is set up, due, or to be bought or rolled, with its side."""
    scenario, rules = setup.scenario, setup.rules
    for side_id, faction in factions_of(setup):
        for gift in gifts_of(rules, faction):
            squad = Fielding(figures=gift.figures)
            yield side_id, Troops(type=gift.unit or faction.unit, badge=gift.badge, squad=squad)
    yield from ((unit.side, unit) for unit in scenario.units)
    yield from ((group.side, troops) for group in scenario.reinforcements for troops in group.units)
    for side in scenario.sides:
        yield from ((side.id, troops) for troops in recruits_of(scenario, rules, side.id))


def on_the_map(scenario: Scenario, rules: Rules) -> Counter[Key]:
    """How many there are of each terrain, obstacle and edge. A path counts where it needs a tile of its own."""
    found = Counter(("terrain", scenario.terrain_at(place)) for place in scenario.board.hexes())
    del found["terrain", VOID]
    crossed = {
        (path.type, stop)
        for path in scenario.paths
        for stop in path.route
        if isinstance(stop, Hex) and scenario.on_map(stop)
    }
    # A path that lays a terrain is told as that terrain.
    for name, stop in crossed:
        if name in rules.paths and not rules.paths[name].lays:
            found["paths", name] += scenario.terrain_at(stop) == scenario.board.ground(stop.row)
    found.update(("obstacles", obstacle.type) for obstacle in scenario.obstacles)
    found.update(("edges", edge.type) for edge in scenario.edges)
    return found


def used(setup: Setup) -> set[Key]:
    return set(on_the_map(setup.scenario, setup.rules)) | _off_the_map(setup)


def added_in_play(setup: Setup) -> set[Key]:
    """The terrain and obstacles that cards, units and house rules can lay."""
    return {key for key in _off_the_map(setup) if key[0] in GROUND_TABLES}


def _off_the_map(setup: Setup) -> set[Key]:
    scenario, rules = setup.scenario, setup.rules
    found = {(table, name) for table in (*RULE_TABLES, "markers") for name in getattr(rules, table)}
    found |= {("badges", token.badge) for token in scenario.tokens}
    for effect in effects_of(rules):
        found.add(("badges", effect.badge))
        found |= {("badges", effect.give_badge), ("terrain", effect.lay), ("obstacles", effect.lay)}
        found |= {("obstacles", effect.lays), ("obstacles", effect.terms.digs), ("units", effect.recruit)}
    cards = {
        name: card
        for name, card in rules.cards.items()
        if card.count and (card.deck or setup.command.uses_cards)
    }
    found |= {("cards", name) for name in cards} | {("obstacles", card.obstacle) for card in cards.values()}
    found |= {("decks", card.deck) for card in cards.values()}
    for side in scenario.sides:
        for name in decks_of(scenario, rules, side.id):
            found |= {("decks", name), *(("strategy", card) for card in rules.decks[name].cards)}
    for _, troops in troops_in(setup):
        found |= {
            ("units", troops.type),
            *(("badges", name) for name in (troops.badge, *troops.squad.tokens)),
        }
        if stats := unit_type_of(rules, troops).stats:
            found |= {("figures", name) for name in troops.squad.figures or stats.figures}
            found |= {("traits", name) for name in stats.traits}
    return _with_all_they_bring(rules, found)


def _with_all_they_bring(rules: Rules, found: set[Key]) -> set[Key]:
    known: set[Key] = set()
    waiting = list(found)
    while waiting:
        table, name = key = waiting.pop()
        if key in known or name not in getattr(rules, table):
            continue
        known.add(key)
        entry = getattr(rules, table)[name]
        gives = getattr(entry, "abilities", entry)
        waiting += [("traits", trait) for trait in getattr(gives, "traits", ())]
        waiting += [("obstacles", obstacle) for obstacle in getattr(gives, "digs", ())]
        if table == "strategy":
            waiting.append(("obstacles", entry.barrage.lays))
    return known
