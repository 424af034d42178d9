"""Building a squad, and setting the level of the ground."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.edits.legend import with_terrain
from hexwright.schema.model.rules import GroundType, Rules
from hexwright.schema.model.scenario import Scenario, Troops
from hexwright.schema.model.squads import slots_filled

T = TypeVar("T", bound=Troops)
_RAISED = re.compile(r"(.+)-level-\d")


def figures_of(rules: Rules, troops: Troops) -> tuple[str, ...]:
    """A squad's own figures, or else its type's. Anything else has none."""
    stats = unit_type_of(rules, troops).stats
    return troops.squad.figures or stats.figures[: troops.figures] if stats and not stats.vehicle else ()


def with_figure(rules: Rules, troops: T, position: int, figure: str) -> T:
    """Put a figure in another's place, or with none, take that out. The last others make room for a crew."""
    kind, figures = unit_type_of(rules, troops), figures_of(rules, troops)
    before, new, after = list(figures[:position]), [figure] * bool(figure), list(figures[position + 1 :])
    while (before or after) and slots_filled((*before, *new, *after), rules.figures) > kind.figures:
        (after or before).pop()
    made = (*before, *new, *after)
    if not (made and figures and kind.stats):
        return troops
    squad = changed(troops.squad, figures=() if made == kind.stats.figures else made)
    return changed(troops, figures=None, squad=squad)


def specializations(rules: Rules) -> list[str]:
    return [name for name, badge in rules.badges.items() if badge.abilities.specialization]


def specialization_of(rules: Rules, troops: Troops) -> str:
    known = specializations(rules)
    return next((name for name in (troops.badge, *troops.squad.tokens) if name in known), "")


def with_specialization(rules: Rules, troops: T, name: str) -> T:
    """Give a squad its one specialization, or none. Any other badge that it has stays."""
    known = specializations(rules)
    badge = "" if troops.badge in known else troops.badge
    tokens = [token for token in troops.squad.tokens if token not in known] + [name] * bool(badge and name)
    return changed(troops, badge=badge or name, squad=changed(troops.squad, tokens=tuple(tokens)))


def with_usual_figures(troops: T) -> T:
    return changed(troops, squad=changed(troops.squad, figures=())) if troops.squad.figures else troops


def _in_play(kind: GroundType) -> GroundType:
    """What a terrain does, apart from its level."""
    return replace(kind, name="", extends="", description="", look="", height=0)


def _at_level(rules: Rules, terrain: str, level: int) -> tuple[str, str]:
    """The terrain that is like another at some level, which the rules may lack, and the matching terrain at level 0."""
    kinds = rules.terrain
    wanted = _in_play(kinds[terrain])
    alike = [name for name, kind in kinds.items() if _in_play(kind) == wanted and not _RAISED.fullmatch(name)]
    low = [name for name in alike if not kinds[name].height] or [terrain]
    raised = _RAISED.fullmatch(terrain)
    base = raised[1] if raised and raised[1] in kinds else terrain if terrain in low else low[0]
    if level == kinds[base].height:
        return base, base
    # A church that is raised stays a church, though a hill building plays the same.
    ready = (name for name in alike if kinds[name].height == level and base == low[0])
    return next(ready, f"{base}-level-{level}"), base


def set_level(scenario: Scenario, rules: Rules, hexes: Iterable[Hex], level: int) -> Scenario:
    """Raise or lower hexes, keeping what is on them. A terrain that the rules lack at that level is added."""
    before = {place: scenario.terrain_at(place) for place in hexes if scenario.on_map(place)}
    after = {}
    for terrain in sorted(set(before.values()) & rules.terrain.keys()):
        if rules.terrain[terrain].height != level:
            after[terrain], base = _at_level(rules, terrain, level)
            if after[terrain] not in rules.terrain:
                name = f"{rules.terrain[base].name}, level {level}"
                made = {"name": name, "extends": base, "height": level}
                scenario = set_at(scenario, ("rules", "terrain", after[terrain]), made)
    return with_terrain(scenario, {place: after[was] for place, was in before.items() if was in after})
