"""A scenario in few words, for players who know its ruleset: a box for each side, and the rules that differ."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from hexwright.editor.export.publish import armies, content, events, tables, usage
from hexwright.editor.export.publish.blocks import Block, Box, Facts, Grid, Item, Key, Paragraph, Subheading
from hexwright.editor.export.publish.prose import paragraphs
from hexwright.editor.export.publish.subject import Entry, Subject, variant_of
from hexwright.engine.authoring.rules_text import Line
from hexwright.engine.base.words import listed, sentence
from hexwright.engine.text.describe import describe_group
from hexwright.schema.model.features import has_headquarters
from hexwright.schema.model.scenario import Group, Side

_START = re.compile(r"(?:starts with )?(\d+) (card|command point)s?(?: at the start)?(\.$)?")
"""How a command system tells what a side starts with."""
_MOST_CARDS = 6
"""More changed cards than this are a deck to print, and are only listed."""
_TYPES = (*usage.GROUND_TABLES, "units", "badges", "figures")


def _told_of(side: Side, line: Line) -> str:
    """What a sentence says of a side, if it starts with the side's name, as those of the seams do."""
    found = re.match(rf"{re.escape(side.title)}[:,] (.+)", line.text, re.DOTALL)
    return found[1] if found else ""


def _of_both(subject: Subject, *seams: str) -> list[Line]:
    sides = subject.scenario.sides
    return [line for line in subject.lines(*seams) if not any(_told_of(side, line) for side in sides)]


def _opening(subject: Subject, side: Side) -> Iterator[Block]:
    """Its hand and its target as numbers, and whatever else the command system and the victory rule say of it."""
    setup, counts, told = subject.truth, [], []
    for words in filter(None, (_told_of(side, line) for line in subject.lines("command"))):
        if start := _START.match(words):
            counts.append((int(start[1]), "hand" if start[2] == "card" else "pool"))
        told += [] if start and start[3] else [words]
    if has_headquarters(subject.rules):
        counts.append((side.hq.actions or setup.command.settings.actions, "actions"))
        counts += [(side.cards, "hand")] * bool(side.hq.decks)
        counts += [(side.hq.points, "pool")] * bool(side.hq.points)
    number, unit = setup.side_numbers.get(side.id, -1), setup.victory.unit
    target = setup.victory.shown_target(number) if number in (0, 1) else None
    if target is not None:
        counts.append(
            (target, f"{unit}s" if f"{unit}s" in subject.phrases else f"{unit} to win|{unit}s to win")
        )
    if last := setup.victory.last_round():
        counts.append((last, "rounds"))
    facts = [subject.counting(*each) for each in counts]
    victory = (_told_of(side, line) for line in subject.lines("victory"))
    told += [words for words in victory if words and f" {target} {unit}" not in words]
    facts += [("", subject.phrases["first"].capitalize())] * armies.moves_first(subject, side)
    yield Facts(tuple(facts))
    if told:
        yield Paragraph(" ".join(sentence(words.removesuffix(".")) for words in told), quiet=True)


def _run_in(blocks: Iterable[Block]) -> list[Block]:
    """Each table becomes a paragraph, with its heading as the first words."""
    found: list[Block] = []
    heading = Paragraph("", quiet=True)
    for block in blocks:
        if isinstance(block, Subheading):
            heading = Paragraph("", lead=f"{block.text}.", note=block.note, quiet=True)
        elif isinstance(block, Paragraph) and block.introduces:
            heading = heading._replace(text=block.text)
        elif isinstance(block, Grid):
            rows = (f"{roll}:\u00a0{result.removesuffix('.')}" for roll, result, *_ in block.rows)
            found.append(heading._replace(text=f"{heading.text} {'; '.join(rows)}.".lstrip()))
            heading = Paragraph("", quiet=True)
        else:
            found.append(block)
    return found


def _group(subject: Subject, group: Group, lead: str) -> Paragraph:
    units = (
        f"{each.name}{f' ({each.text})' * bool(each.text)}".replace(" × ", "\u00a0×\u00a0", 1)
        for each in armies.units(subject, group.side, group.units)
    )
    words = f"{', '.join(units)}. " * bool(group.units) + f"{describe_group(subject.scenario, group)}."
    return Paragraph(words, lead=f"{lead}:", note=armies.standing(subject, group), quiet=True)


def _forces(subject: Subject, side: Side) -> Iterator[Block]:
    """Hexes are given only where the map leaves a doubt."""
    scenario = subject.scenario
    stacked = {at for at, count in Counter(unit.at for unit in scenario.units).items() if count > 1}
    placed = [unit for unit in scenario.units if unit.side == side.id]
    yield Key(tuple(armies.tally(subject, side.id, placed, stacked)), is_inline=True)
    for group in scenario.reinforcements:
        if group.side == side.id and group.arrives == "deploy":
            yield _group(subject, group, group.title)
    badges = subject.rules.badges
    if given := [
        f"{t.count}\u00a0×\u00a0{badges[t.badge].name} to {who}" for t, who in armies.tokens(subject, side)
    ]:
        yield Paragraph(f"{'; '.join(given)}.", lead="Once all are deployed, give:", quiet=True)
    yield from armies.decks(subject, side)
    yield from _run_in(events.faction(subject, side.id))


def _owner(subject: Subject, line: Line) -> str:
    """The side whose box has a rule: the only one that wears a badge, or that the scenario's own trigger is for."""
    table, name = line.path[:2]
    if table == "triggers" and not variant_of(line):
        side_id = subject.rules.triggers[str(name)].side
        return side_id if subject.scenario.side(side_id) else ""
    wearers = {side for side, troops in usage.troops_in(subject.setup) if troops.badge == name}
    wearers |= {token.side for token in subject.scenario.tokens if token.badge == name}
    return wearers.pop() if table == "badges" and len(wearers) == 1 else ""


def _differing(subject: Subject, side_id: str, *parts: str) -> list[Entry]:
    """What the ruleset does not have, and the rules of badges. With no side, those that are in neither box."""
    return [
        (line, name, words)
        for line, name, words in subject.entries(*parts)
        if (line.changed_by or line.path[0] == "badges")
        and not words.startswith("An insignia")
        and _owner(subject, line) == side_id
    ]


def sides(subject: Subject, is_brief: bool) -> Iterator[Box]:
    """A full sheet tells of units and rules further on, so its boxes have only the opening."""
    for side in armies.in_order(subject):
        blocks = [*_opening(subject, side)]
        if is_brief:
            blocks += _forces(subject, side)
            blocks += content.named(_differing(subject, side.id, "badges", "triggers"))
        yield Box(armies.banner(subject, side), tuple(blocks))


def reinforcements(subject: Subject) -> Iterator[Block]:
    for group in armies.arrivals(subject):
        yield _group(subject, group, f"{group.title} ({subject.side_name(group.side)})")


def victory(subject: Subject) -> Iterator[Block]:
    yield from paragraphs(subject.briefing.victory)
    if lines := _of_both(subject, "victory"):
        yield Paragraph(" ".join(line.text for line in lines), quiet=True)
    yield from content.objectives(subject)


def special(subject: Subject) -> Iterator[Block]:
    yield from paragraphs(subject.briefing.special_rules)
    yield from content.named(_differing(subject, "", "paragraphs"))


def _cards(subject: Subject) -> Iterator[Block]:
    """Cards that gain the same words share a paragraph, which has only those words."""
    alike: dict[tuple[str, str], list[Entry]] = {}
    for line, name, words in content.uncovered(subject, "cards"):
        if line.changed_by:
            is_added = line.before and line.text.startswith(line.before)
            told = line.text.removeprefix(line.before).strip() if is_added else words
            alike.setdefault((told, line.changed_by), []).append((line, name, told))
    if not 0 < len(alike) <= _MOST_CARDS:
        decks = (line for line in subject.lines("cards") if not line.path[1:] and line.changed_by)
        yield from (Paragraph(line.text, note=variant_of(line), quiet=True) for line in decks)
    yield from content.named(_differing(subject, "", "decks"))
    if len(alike) <= _MOST_CARDS:
        yield from content.named(
            (cards[0][0], listed(name for _, name, _ in cards), told) for (told, _), cards in alike.items()
        )


def generated(subject: Subject) -> Iterator[Block]:
    yield from content.named(_differing(subject, "", *content.GENERATED, "traits"))
    changed = {line.path[1] for line in subject.lines("tables") if line.changed_by}
    yield from _run_in(tables.house_tables(subject, changed))
    authors: dict[str, list[str]] = {}
    for line in _of_both(subject, "command", "players", "combat"):
        if line.changed_by:
            authors.setdefault(variant_of(line), []).append(line.text)
    for author, texts in authors.items():
        yield Paragraph(" ".join(texts), lead=f"{author}." * bool(author), quiet=True)
    yield from _cards(subject)
    for entry in _differing(subject, "", *_TYPES):
        yield from (item._replace(note=variant_of(entry[0])) for item in content.items(subject, [entry]))


def _usual(subject: Subject, *parts: str) -> Iterator[Item]:
    return content.items(subject, (each for each in subject.entries(*parts) if not each[0].changed_by))


def terrain(subject: Subject) -> Iterator[Block]:
    """The scenario's own types are among its special rules."""
    return _usual(subject, *usage.GROUND_TABLES)


def units(subject: Subject) -> Iterator[Block]:
    return _usual(subject, "units", "figures")
