"""Keeping a version, going back to one, and recording table games against one."""

import json
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import count

from hexwright.schema.base.data import Data
from hexwright.schema.base.problems import HexwrightError, quoted, suggestion
from hexwright.schema.base.records import changed, write_record
from hexwright.schema.edits.embedding import with_rules_embedded
from hexwright.schema.model.scenario import Scenario, read_scenario
from hexwright.schema.model.versions import Playtest, Version
from hexwright.schema.storage.packed import packed, unpacked

LONGEST_NAME = 80
RULE_FIELDS = ("ruleset", "variants", "rules")


def bare(scenario: Scenario) -> Scenario:
    """The scenario without its history."""
    return changed(scenario, versions=(), locks=())


def _text(data: Data) -> str:
    return json.dumps(data, separators=(",", ":"), default=str)


def _snapshot(scenario: Scenario) -> str:
    return packed(write_record(bare(scenario)))


def _rules_in(scenario: Scenario) -> dict[str, Data]:
    data = write_record(Scenario(**{name: getattr(scenario, name) for name in RULE_FIELDS}))
    return {key: data[key] for key in ("format", *RULE_FIELDS) if key in data}


def _own_rules(scenario: Scenario) -> str:
    """Nothing for a scenario that names no rules file of the designer's."""
    embedded = with_rules_embedded(scenario)
    return "" if embedded == scenario else packed(_rules_in(embedded))


@lru_cache(maxsize=128)
def _unpacked(snapshot: str, folder: str) -> Scenario | None:
    data = unpacked(snapshot)
    try:
        return bare(read_scenario(data, folder)) if isinstance(data, dict) else None
    except (ValueError, RecursionError):
        return None


def _as_kept(version: Version, folder: str) -> Scenario | None:
    """It names its rules files while they are as they were. After that it has their old rules inside it."""
    named = _unpacked(version.snapshot, folder)
    if not (named and version.rules):
        return named
    if (kept := _unpacked(version.rules, folder)) is None:
        return None
    # As text, because the order of triggers counts.
    if _text(_rules_in(with_rules_embedded(named))) == _text(_rules_in(kept)):
        return named
    return replace(named, **{name: getattr(kept, name) for name in RULE_FIELDS})


def _with_rules_kept(scenario: Scenario) -> Scenario:
    """A version that has no copy of its rules gets one of them as they now are."""
    for number, version in enumerate(scenario.versions):
        if not version.rules and (named := _unpacked(version.snapshot, scenario.folder)):
            scenario = _with(scenario, number, replace(version, rules=_own_rules(named)))
    return scenario


def title_of(scenario: Scenario, number: int) -> str:
    return scenario.versions[number].name or f"Version {number + 1}"


def scenario_of(scenario: Scenario, number: int) -> Scenario:
    """A version as a scenario of its own. Raises `HexwrightError` if its snapshot has been damaged."""
    if found := _as_kept(scenario.versions[number], scenario.folder):
        return found
    raise HexwrightError(
        f"The version {quoted(title_of(scenario, number))} cannot be read: its “snapshot” or “rules” line in "
        "the file has been changed or removed. Its playtests are safe."
    )


def readable(scenario: Scenario) -> dict[int, Scenario]:
    """Every version whose snapshot is whole, by its number."""
    found = (_as_kept(version, scenario.folder) for version in scenario.versions)
    return {number: each for number, each in enumerate(found) if each}


def number_of(scenario: Scenario, name: str) -> int:
    """Raises `HexwrightError` if there is no version of that name."""
    titles = [title_of(scenario, number) for number in range(len(scenario.versions))]
    folded = [_folded(title) for title in titles]
    if _folded(name) not in folded:
        hint = suggestion(name, titles) if titles else "None has been kept yet."
        raise HexwrightError(f"There is no version called {quoted(name)}. {hint}")
    return folded.index(_folded(name))


def revised(scenario: Scenario, revise: Callable[[Scenario], Scenario]) -> Scenario:
    """The scenario with a change made to each of its versions."""
    for number, version in enumerate(scenario.versions):
        earlier = _unpacked(version.snapshot, scenario.folder)
        if earlier and (later := revise(earlier)) != earlier:
            scenario = _with(scenario, number, changed(version, snapshot=_snapshot(later)))
    return scenario


def current(scenario: Scenario) -> int | None:
    """The latest version that is just as the scenario now is."""
    now = with_rules_embedded(bare(scenario))
    alike = (number for number, each in readable(scenario).items() if with_rules_embedded(each) == now)
    return max(alike, default=None)


def _folded(name: str) -> str:
    return " ".join(name.split()).casefold()


def _taken(scenario: Scenario) -> list[str]:
    return [_folded(title_of(scenario, number)) for number in range(len(scenario.versions))]


def free_name(scenario: Scenario) -> str:
    taken, number = _taken(scenario), len(scenario.versions) + 1
    while _folded(f"Version {number}") in taken:
        number += 1
    return f"Version {number}"


def _checked_name(name: str, taken: list[str]) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise HexwrightError(f"A version needs a name of 1 to {LONGEST_NAME} letters.")
    if _folded(name) in taken:
        raise HexwrightError(f"There is a version called {quoted(name)} already. Choose another name.")
    return name


def _with(scenario: Scenario, number: int, *versions: Version) -> Scenario:
    return changed(
        scenario, versions=(*scenario.versions[:number], *versions, *scenario.versions[number + 1 :])
    )


def keep(scenario: Scenario, name: str, notes: str = "", earlier: Scenario | None = None) -> Scenario:
    """Add the scenario as it is, or as it was `earlier`. Raises `HexwrightError` if the name will not do."""
    name, kept = _checked_name(name, _taken(scenario)), earlier or scenario
    snapshot, rules = _snapshot(kept), _own_rules(kept)
    version = Version(name=name, date=date.today().isoformat(), notes=notes, snapshot=snapshot, rules=rules)
    return _with(_with_rules_kept(scenario), len(scenario.versions), version)


def adopt(scenario: Scenario, earlier: Scenario, name: str) -> Scenario:
    """Add a version that people have played and that was never kept. A name that is taken gets a number."""
    names = (f"{name}{f' ({number})' * (number > 1)}" for number in count(1))
    free = next(each for each in names if _folded(each) not in _taken(scenario))
    return keep(scenario, free, "Kept when a game of it came back.", earlier)


def as_version(scenario: Scenario) -> tuple[Scenario, int]:
    """The number of the version that the scenario now is. It is kept as one if it is none yet."""
    if (number := current(scenario)) is not None:
        return scenario, number
    return keep(scenario, free_name(scenario)), len(scenario.versions)


def rename(scenario: Scenario, number: int, name: str) -> Scenario:
    others = [each for position, each in enumerate(_taken(scenario)) if position != number]
    return _with(scenario, number, changed(scenario.versions[number], name=_checked_name(name, others)))


def forget(scenario: Scenario, number: int) -> Scenario:
    return _with(scenario, number)


def go_back(scenario: Scenario, number: int) -> Scenario:
    """The scenario as a version has it, with every version still there. Unkept work becomes one first."""
    earlier = scenario_of(scenario, number)
    if current(scenario) is None:
        scenario = keep(scenario, free_name(scenario), f"Kept on going back to {title_of(scenario, number)}.")
    return replace(earlier, versions=scenario.versions, locks=scenario.locks)


def gone_back(before: Scenario, after: Scenario, number: int) -> str:
    """What to tell the designer after `go_back`."""
    lines = [f"Went back to {quoted(title_of(before, number))}."]
    if bare(after) != _unpacked(before.versions[number].snapshot, before.folder):
        lines.append("Its rules files have changed since, so the scenario now holds the rules as they were.")
    lines += [f"Your work is kept as {quoted(it.name)}." for it in after.versions[len(before.versions) :]]
    return " ".join(lines)


def record(scenario: Scenario, number: int, playtest: Playtest) -> Scenario:
    """Add a table game to a version. Raises `HexwrightError` if it names a side that the version lacks."""
    sides = [side.id for side in readable(scenario).get(number, scenario).sides]
    for side in filter(None, (playtest.winner, *playtest.scores)):
        if side not in sides:
            raise HexwrightError(f"There is no side called {quoted(side)}. {suggestion(side, sides)}")
    scenario = _with_rules_kept(scenario)
    version = scenario.versions[number]
    return _with(scenario, number, changed(version, playtests=(*version.playtests, playtest)))


def amend(scenario: Scenario, number: int, game: int, *instead: Playtest) -> Scenario:
    """Put another record, or none, in place of one of a version's games."""
    version = scenario.versions[number]
    games = (*version.playtests[:game], *instead, *version.playtests[game + 1 :])
    return _with(scenario, number, changed(version, playtests=games))


def strike_out(scenario: Scenario, number: int, game: int) -> Scenario:
    return amend(scenario, number, game)
