"""Edits to a campaign. `keyed.set_at` makes those that change one key."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from frozendict import frozendict

from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.base.data import freeze, merged
from hexwright.schema.base.records import Record, changed, fields_of
from hexwright.schema.catalog import library
from hexwright.schema.edits.keyed import retargeted, unused_id
from hexwright.schema.edits.references import path_from
from hexwright.schema.model.campaigns import END, Battle, Campaign, CampaignSide, Link, NamedUnit
from hexwright.schema.model.scenario import Scenario, Troops
from hexwright.schema.model.scripts import Formula

_LISTS = {"battle": "battles", "named-unit": "units"}


def new_campaign(name: str, folder: str = "") -> Campaign:
    """It takes its sides from its first battle."""
    return Campaign(name=name, folder=folder)


def is_path(name: str) -> bool:
    """Whether a battle names its scenario by a file, and not by an id."""
    return name.strip().lower().endswith((*YAML_SUFFIXES, ".m44"))


def file_of(name: str, folder: str) -> Path | None:
    """The file that a battle's `scenario` stands for. It need not exist, if it is named by its path."""
    return (
        Path(folder, name.strip().replace("\\", "/"))
        if is_path(name)
        else library.find("scenario", name, folder)
    )


def name_for(path: Path, folder: str) -> str:
    """What a campaign in a folder calls a scenario's file: its id if it is bundled, and otherwise its path."""
    ids = (id_ for id_, each in library.bundled_files("scenario").items() if each.resolve() == path.resolve())
    if (id_ := next(ids, "")) and file_of(id_, folder) == library.bundled_files("scenario")[id_]:
        return id_
    return path_from(Path(folder), path) if folder else path.absolute().as_posix()


def relinked(campaign: Campaign, rename: Callable[[str], str]) -> Campaign:
    """With a new name for each battle's scenario."""
    battles = (replace(each, scenario=each.scenario and rename(each.scenario)) for each in campaign.battles)
    return replace(campaign, battles=tuple(battles))


def moved_to(campaign: Campaign, folder: str) -> Campaign:
    """As it must be in another folder, to mean the same scenarios."""

    def rename(name: str) -> str:
        path = file_of(name, campaign.folder)
        is_same = path == file_of(name, folder) and not Path(name).is_absolute()
        return name if path is None or is_same else name_for(path, folder)

    return replace(relinked(campaign, rename), folder=folder)


def add_battle(campaign: Campaign, name: str, scenario: Scenario, position: tuple[int, ...] = ()) -> Campaign:
    """Add the `scenario` that a `name` stands for, last. Sides with other ids are matched by name, or else in order."""
    sides = campaign.sides or tuple(CampaignSide(id=side.id, name=side.name) for side in scenario.sides[:2])
    theirs = list(scenario.sides[:2])
    if len(theirs) == len(sides) == 2 and any(
        ours.id == other.id or ours.title == other.title
        for ours, other in zip(sides, theirs[::-1], strict=True)
    ):
        is_kept = any(ours.id == other.id for ours, other in zip(sides, theirs, strict=True))
        theirs = theirs if is_kept else theirs[::-1]
    matched = {ours.id: other.id for ours, other in zip(sides, theirs, strict=False) if ours.id != other.id}
    id_ = unused_id(scenario.title, {END, *(each.id for each in campaign.battles)}, "battle")
    battle = Battle(id=id_, scenario=name, sides=frozendict(matched), position=position)
    return changed(campaign, sides=sides, battles=(*campaign.battles, battle))


def with_rules_of(campaign: Campaign, other: Campaign) -> Campaign:
    """Add another campaign's rules, but for its battles and units. Where an id is taken, this one's entry stays."""
    tables = ("counters", "triggers", "dice", "tables", "choices", "scripts")
    own = {key: frozendict({**getattr(other, key), **getattr(campaign, key)}) for key in tables}
    return changed(campaign, rules=freeze(merged(other.rules, campaign.rules)), **own)


def with_battle(campaign: Campaign, battle_id: str, **values: Any) -> Campaign:
    """Change some of a battle's fields, such as its `position`."""
    battles = (changed(each, **values) if each.id == battle_id else each for each in campaign.battles)
    return changed(campaign, battles=tuple(battles))


def remove_battle(campaign: Campaign, battle_id: str) -> Campaign:
    """The links that led to it end the campaign instead. A trigger that was for it alone goes with it."""
    triggers = {
        name: changed(trigger, battles=tuple(each for each in trigger.battles if each != battle_id))
        for name, trigger in campaign.triggers.items()
        if set(trigger.battles) != {battle_id}
    }
    left = changed(
        campaign,
        battles=tuple(each for each in campaign.battles if each.id != battle_id),
        start="" if campaign.start == battle_id else campaign.start,
        triggers=frozendict(triggers),
    )
    return retargeted(left, "battle", battle_id, END)


def add_link(campaign: Campaign, battle_id: str, to: str = END, winner: str | None = None) -> Campaign:
    """A link goes before the first that would always be taken in its place.

    With no `winner` given, the first link is for any result, and a second shares the results with it: one each.
    """
    links, sides = list(campaign.battle(battle_id).links), [side.id for side in campaign.sides]
    if winner is None:
        if len(links) == 1 and is_plain(links[0]) and not links[0].winner and sides:
            links[0] = changed(links[0], winner=sides[0])
        covered = {link.winner for link in links if is_plain(link)}
        winner = next((side for side in sides if side not in covered), "") if links else ""
    place = next(
        (n for n, link in enumerate(links) if is_plain(link) and link.winner in ("", winner)), len(links)
    )
    links.insert(place, Link(winner=winner, to=to))
    return with_battle(campaign, battle_id, links=tuple(links))


def is_plain(link: Link) -> bool:
    """Whether it goes by the winner alone."""
    return not (link.margin or link.condition or link.chosen_by)


def move_link(campaign: Campaign, battle_id: str, number: int, place: int) -> Campaign:
    """Links are tried in their order."""
    links = list(campaign.battle(battle_id).links)
    links.insert(max(0, place), links.pop(number))
    return with_battle(campaign, battle_id, links=tuple(links))


def add_unit(campaign: Campaign, side: str, troops: Troops) -> Campaign:
    """Make a scenario's unit a named one. It is carried to every battle that has a unit of its name."""
    own = {
        field.name: getattr(troops, field.name) for field in fields_of(Troops).values() if field.name != "m44"
    }
    id_ = unused_id(troops.name or troops.type, {unit.id for unit in campaign.units}, "unit")
    return changed(campaign, units=(*campaign.units, NamedUnit(id=id_, side=side, **own)))


def renamed(campaign: Campaign, kind: str, old: str, name: str) -> Campaign:
    """Give a `battle` or a `named-unit` an id made from a name, in the links and formulas that speak of it too."""
    entries = getattr(campaign, _LISTS[kind])
    new = unused_id(name, {END, *(each.id for each in entries if each.id != old)}, kind)
    word = re.compile(rf"""("[^"]*"|'[^']*')|(?<![\w.-]){re.escape(old)}(?![\w(-])""", re.IGNORECASE)

    def in_formula(text: str) -> str:
        return text if old.isdecimal() else word.sub(lambda match: match[1] or new, text)

    def within(value: Any, is_formula: bool, refers: str) -> Any:
        if isinstance(value, Record):
            fields = (field for field in fields_of(type(value)).values() if field.key != "rules")
            values = {
                field.name: within(
                    getattr(value, field.name), isinstance(field.codec, Formula), field.spec.refers
                )
                for field in fields
            }
            return replace(value, **values)
        if isinstance(value, tuple):
            return tuple(within(each, is_formula, refers) for each in value)
        if isinstance(value, frozendict):
            return frozendict({key: within(each, False, "") for key, each in value.items()})
        if not isinstance(value, str) or refers:
            return new if refers == kind and value == old else value
        return in_formula(value) if is_formula else re.sub(r"\{[^{}]*\}", lambda m: in_formula(m[0]), value)

    result: Campaign = within(campaign, False, "")
    entries = (changed(each, id=new) if each.id == old else each for each in getattr(result, _LISTS[kind]))
    return changed(result, **{_LISTS[kind]: tuple(entries)})


def laid_out(campaign: Campaign) -> dict[str, tuple[int, int]]:
    """A column and a row for each battle, so that links lead to the right wherever they can."""
    ids = [battle.id for battle in campaign.battles]
    finished: list[str] = []
    seen: set[str] = set()

    def visit(battle_id: str) -> None:
        if battle_id in ids and battle_id not in seen:
            seen.add(battle_id)
            for link in campaign.battle(battle_id).links:
                visit(link.to)
            finished.append(battle_id)

    for battle_id in (campaign.first, *ids):
        visit(battle_id)
    columns = dict.fromkeys(ids, 0)
    for place, battle_id in reversed(list(enumerate(finished))):
        for to in {link.to for link in campaign.battle(battle_id).links}.intersection(finished[:place]):
            columns[to] = max(columns[to], columns[battle_id] + 1)
    order = list(columns.values())
    return {
        each: (column, order[:number].count(column)) for number, (each, column) in enumerate(columns.items())
    }
