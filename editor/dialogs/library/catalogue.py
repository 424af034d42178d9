"""What the library knows of each scenario and campaign. It is kept between runs, so only changed files are read."""

import contextlib
import hashlib
import json
import os
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from hexwright.engine.base.words import counted
from hexwright.schema.base.problems import FileError
from hexwright.schema.campaign_files import open_campaign, scenarios_of
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import layers_of
from hexwright.schema.edits.campaigns import file_of
from hexwright.schema.model.board import NAMED_SIZES
from hexwright.schema.model.campaigns import CAMPAIGN, Campaign
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import open_scenario
from hexwright.schema.storage.saving import write_atomically

BUNDLED, OWN = "/bundled", "/own"
"""The collections that are not packs. No pack's id can be like them."""
OTHER_SIZE = "Another size"

_LONGEST_LINE = 200
_LONGEST_STORY = 1500


class Summary(NamedTuple):
    title: str
    subtitle: str = ""
    sides: str = ""
    date: str = ""
    author: str = ""
    ruleset: str = ""
    variants: str = ""
    board: str = ""
    size: str = ""
    face: str = ""
    background: str = ""
    fault: str = ""
    """Why the file cannot be read, if it cannot."""
    words: str = ""
    """All that a search looks through, as `plain` gives it."""
    rules_files: str = ""
    """The files that its picture also depends on, one to a line."""
    stamp: str = ""
    """It changes when any of its files does."""


@dataclass(eq=False)
class Item:
    id: str
    path: Path
    collection: str
    summary: Summary
    """Until it `is_read`, only a title made from the file's name."""
    kind: str = "scenario"

    @property
    def is_read(self) -> bool:
        return bool(self.summary.stamp)

    def matches(self, words: Iterable[str]) -> bool:
        return all(word in self.summary.words for word in words)


def plain(text: str) -> str:
    """Text as a search sees it, so that `mere eglise` finds Sainte-Mère-Église."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def cache_folder() -> Path:
    return library.home() / "cache" / "library"


def keep_in_cache(name: str, content: str | bytes) -> None:
    """With nowhere to keep things, the library is only slower."""
    with contextlib.suppress(OSError, FileError):
        cache_folder().mkdir(parents=True, exist_ok=True)
        write_atomically(cache_folder() / name, content)


@cache
def _program() -> str:
    return version("hexwright")


def _stamp(path: Path, rules_files: str) -> str:
    facts: list[object] = [_program()]
    for file in (str(path), *rules_files.splitlines()):
        with contextlib.suppress(OSError, ValueError):
            state = os.stat(file)  # noqa: PTH116 - making a Path of each would double the time
            facts.append((file, state.st_mtime_ns, state.st_size))
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:24]


def _line(text: str) -> str:
    return " ".join(text[: 4 * _LONGEST_LINE].split())[:_LONGEST_LINE]


def _title_from(path: Path) -> str:
    return path.stem.replace("-", " ").title()


def _summary(scenario: Scenario, id_: str) -> Summary:
    layers, board, story = layers_of(scenario), scenario.board, scenario.briefing.background.strip()
    summary = Summary(
        title=_line(scenario.title),
        subtitle=_line(scenario.briefing.subtitle),
        sides=_line(" v ".join(side.title for side in scenario.sides[:2])),
        date=_line(scenario.about.date),
        author=_line(scenario.about.author),
        ruleset=_line(next((layer.title for layer in reversed(layers) if layer.is_base), "Its own rules")),
        variants=_line(", ".join(layer.title for layer in layers if layer.variant)),
        board=f"{board.columns} × {board.rows}",
        size=str(board.size).capitalize() if board.size in NAMED_SIZES.values() else OTHER_SIZE,
        face=board.face.capitalize(),
        background=story[:_LONGEST_STORY] + "…" * (len(story) > _LONGEST_STORY),
    )
    others = [*(text.title for text in scenario.text.values()), *(label.text for label in scenario.labels)]
    return summary._replace(
        words=plain(" ".join([*summary, id_, " ".join(others)[:_LONGEST_STORY]])),
        rules_files="\n".join(str(layer.file) for layer in layers if layer.file),
    )


def _campaign_summary(campaign: Campaign, battles: list[Scenario], id_: str) -> Summary:
    story, first = campaign.description.strip(), _summary(battles[0], "") if battles else Summary("")
    summary = Summary(
        title=_line(campaign.title),
        subtitle=f"A campaign of {counted(len(campaign.battles), 'battle')}",
        sides=_line(" v ".join(side.title for side in campaign.sides[:2])),
        date=_line(campaign.about.date),
        author=_line(campaign.about.author),
        ruleset=first.ruleset,
        background=story[:_LONGEST_STORY] + "…" * (len(story) > _LONGEST_STORY),
    )
    files = (file_of(battle.scenario, campaign.folder) for battle in campaign.battles if battle.scenario)
    return summary._replace(
        words=plain(" ".join([*summary, id_, *(_line(battle.title) for battle in battles)])),
        rules_files="\n".join(str(file) for file in files if file),
    )


class Catalogue:
    def __init__(self, *, only_bundled: bool = False) -> None:
        self._only_bundled = only_bundled
        self._known, self._changed = self._load(), False
        self.items: list[Item] = []
        self.look()

    def _load(self) -> dict[str, Summary]:
        try:
            rows = json.loads((cache_folder() / "index.json").read_bytes())
            return {path: Summary._make(map(str, row)) for path, row in rows.items()}
        except (OSError, ValueError, TypeError, AttributeError, RecursionError):
            return {}

    def look(self) -> None:
        """Find what there is now."""
        kinds = ("scenario", CAMPAIGN)
        found = [(kind, *each, BUNDLED) for kind in kinds for each in library.bundled_files(kind).items()]
        if not self._only_bundled:
            found += [(kind, *each, OWN) for kind in kinds for each in library.own_files(kind).items()]
            # In a pack, a campaign comes before its battles.
            found += [
                (kind, id_, path, id_.partition("/")[0])
                for kind in reversed(kinds)
                for id_, path in library.packed_files(kind).items()
            ]
        self.items = [Item(id_, path, shelf, self._recalled(path), kind) for kind, id_, path, shelf in found]

    def _recalled(self, path: Path) -> Summary:
        known = self._known.get(str(path))
        if known and known.stamp == _stamp(path, known.rules_files):
            return known
        return Summary(_title_from(path), words=plain(path.stem))

    def read(self, item: Item) -> list[Scenario]:
        """Read an item's file, and bring its summary up to date. Gives its scenario, or a campaign's battles."""
        try:
            if item.kind == CAMPAIGN:
                campaign = open_campaign(item.path).campaign
                scenarios = [each for each in scenarios_of(campaign).values() if isinstance(each, Scenario)]
                summary = _campaign_summary(campaign, scenarios, item.id)
            else:
                scenarios = [open_scenario(item.path).scenario]
                summary = _summary(scenarios[0], item.id)
        except FileError as error:
            fault = f"Line {error.line}: {error.cause}" if error.line else error.cause
            scenarios, summary = [], Summary(_title_from(item.path), fault=fault, words=plain(item.id))
        item.summary = summary._replace(stamp=_stamp(item.path, summary.rules_files))
        self._changed |= self._known.get(str(item.path)) != item.summary
        self._known[str(item.path)] = item.summary
        return scenarios

    def save(self) -> None:
        """Keep the summaries, and drop them and the pictures of what has changed or gone."""
        if not self._only_bundled:
            known = {str(item.path): item.summary for item in self.items if item.is_read}
            self._known, self._changed = known, self._changed or known != self._known
        if not self._changed:
            return
        self._changed = False
        keep_in_cache("index.json", json.dumps(self._known))
        stamps = {summary.stamp for summary in self._known.values()}
        for picture in cache_folder().glob("*.png"):
            if picture.name.partition("@")[0] not in stamps:
                with contextlib.suppress(OSError):
                    picture.unlink()
