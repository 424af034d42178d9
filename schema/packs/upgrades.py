"""Telling an upgrade from another pack with the same id. Ids are often just a file's name, so many are alike."""

import re
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from hexwright.schema.base.filenames import folded
from hexwright.schema.base.problems import FileError
from hexwright.schema.model.board import UNPAINTED
from hexwright.schema.model.manifest import USUAL_ID_ENDING, Manifest
from hexwright.schema.model.scenario import Scenario, read_scenario
from hexwright.schema.packs.archive import Pack, checksum
from hexwright.schema.storage.source import parse_yaml


class _Traits(NamedTuple):
    titles: Set[str]
    layout: Set[object]
    words: Set[str]


def is_edition_of(pack: Pack, old: Manifest, scenarios: Iterable[bytes]) -> bool:
    """Whether a pack is the `old` one again, earlier or later, given the old scenarios that are as packed."""
    new = pack.manifest
    same_author = bool({*map(folded, old.authors)} & {*map(folded, new.authors)})
    if old.authors and new.authors and not same_author:
        return False
    sums = {content.sha256 for content in new.contents}
    if all(content.sha256 in sums for content in old.contents):
        return True
    same_title = _title(old) == _title(new) != folded(Scenario().title)
    renumbered = old.numbers != new.numbers
    chosen_id = not new.id.endswith(USUAL_ID_ENDING)
    if renumbered and same_title and (same_author or chosen_id):
        return True
    scenarios = list(scenarios)
    if not scenarios:
        return same_title and (same_author or renumbered)
    before = [_traits(content) for content in scenarios if checksum(content) not in sums]
    after = [_traits(pack.files[file]) for file in new.files("scenario")] if before else []
    # The more that the manifests agree, the more a scenario may have changed.
    may_be_retitled = same_author and renumbered and chosen_id
    may_be_rewritten = same_author or renumbered
    carried_on = [True] * (len(scenarios) - len(before)) + [
        any(
            (may_be_retitled or was.titles & now.titles)
            and _alike(was.layout, now.layout)
            and (may_be_rewritten or _alike(was.words, now.words))
            for now in after
        )
        for was in before
    ]
    return all(carried_on) or (any(carried_on) and renumbered and (same_title or may_be_retitled))


def _title(manifest: Manifest) -> str:
    return folded(re.sub(r" and \d+ more$", "", manifest.title))


def _alike(one: Set[object], other: Set[object]) -> bool:
    """Whether at least half of the smaller is in the larger."""
    return 2 * len(one & other) >= min(len(one), len(other))


def _traits(content: bytes) -> _Traits:
    try:
        data = parse_yaml(content.decode("utf-8", "replace")).data
    except FileError:
        data = None
    scenario = read_scenario(data) if isinstance(data, Mapping) else Scenario()
    rows = enumerate(scenario.map.rows)
    painted = ((row, column, each) for row, cells in rows for column, each in enumerate(cells))
    pieces = [(it.at, it.type) for it in scenario.units] + [(it.at, it.type) for it in scenario.obstacles]
    return _Traits(
        {folded(text.title) for text in scenario.text.values()} or {""},
        {*(each for each in painted if each[-1] != UNPAINTED), *pieces},
        set(scenario.briefing.background.casefold().split()),
    )
