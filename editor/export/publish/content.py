"""The published text of a scenario, for paper and the web alike. Every rule in it comes from the engine."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from hexwright.editor.export.publish import armies, tables, usage
from hexwright.editor.export.publish.blocks import Block, Grid, Heading, Item, Paragraph, Subheading
from hexwright.editor.export.publish.collection import Balance
from hexwright.editor.export.publish.prose import emphasised, paragraphs
from hexwright.editor.export.publish.subject import Entry, Subject, variant_of
from hexwright.engine.analysis import stats
from hexwright.engine.authoring.forces import Inventory, needs
from hexwright.engine.authoring.rules_text import SPECIAL, Line
from hexwright.engine.base.words import counted, listed, sentence
from hexwright.engine.text.describe import describe_medal
from hexwright.engine.text.paragraphs import covering
from hexwright.schema.model.board import OPEN
from hexwright.schema.model.features import has_objectives
from hexwright.schema.model.scenario import Medal

GENERATED = tuple(table for table in SPECIAL if table != "paragraphs")


def summary(subject: Subject) -> str:
    """A line for a list of contents."""
    sides = " – ".join(side.title for side in subject.scenario.sides)
    return " · ".join(filter(None, (subject.subtitle or subject.date, sides, subject.ruleset)))


def shares(subject: Subject, balance: Balance) -> str:
    """`British 62% · Germans 38%`, and whether the scenario's page has caveats."""
    rates = (stats.percent(balance.score.win_rate(number).value) for number in (0, 1))
    return " · ".join(
        f"{side.title} {rate}" for side, rate in zip(subject.scenario.sides, rates, strict=False)
    ) + " (unsure)" * bool(balance.caveats)


def _bullets(lines: Iterable[Line]) -> Iterator[Paragraph]:
    return (Paragraph(line.text, marker="•", quiet=True) for line in lines)


def named(entries: Iterable[Entry]) -> Iterator[Paragraph]:
    """Rules of one name make one paragraph."""
    found: dict[tuple[str, str, bool], list[str]] = {}
    for line, name, words in entries:
        note = variant_of(line) if line.path[0] != "traits" else line.changed_by
        # An author's "Title: and so on" stays as it was written.
        lead = name + (":" if words[:1].islower() else ".")
        key = lead, note * (note.lower() != name.lower()), line.path[0] == "paragraphs"
        found.setdefault(key, []).append(words)
    for (lead, note, is_authors), texts in found.items():
        paragraph = Paragraph(" ".join(texts), lead=lead, note=note, quiet=True)
        yield emphasised(paragraph) if is_authors else paragraph


def uncovered(subject: Subject, *parts: str) -> list[Entry]:
    """Those that no paragraph speaks of."""
    return [each for each in subject.entries(*parts) if not covering(subject.context, each[0].path)]


def _cards(subject: Subject) -> Iterator[Block]:
    """Each deck, and those of its cards that no box has and no paragraph speaks of."""
    decks = [*subject.entries("decks")]
    cards = uncovered(subject, "cards", "strategy")
    command = [line for line in subject.lines("cards") if not line.path[1:]]
    headings = dict.fromkeys([*(line.heading for line in command), *(line.heading for line, _, _ in decks)])
    for heading in headings:
        is_command = any(line.heading == heading for line in command)
        yield from (
            [Paragraph(command[0].text, quiet=True)]
            if is_command
            else [Subheading(heading)] * (len(headings) > 1)
        )
        for line, name, words in (*decks, *cards):
            if line.heading == heading and (line.changed_by or not is_command):
                lead = f"{name}." * (name != heading or len(headings) == 1)
                yield Paragraph(
                    words, lead=lead, note=variant_of(line) * (line.changed_by != heading), quiet=True
                )


def items(subject: Subject, entries: Iterable[Entry]) -> Iterator[Item]:
    for line, name, words in entries:
        if words != "No effect." or line.path != ("terrain", OPEN):
            yield Item(subject.icon(str(line.path[0]), str(line.path[1])), name, words, line.changed_by)


def _seams(subject: Subject, *seams: str) -> Iterator[Block]:
    """Where a variant has put in a whole system, its name is given once."""
    # Command points' events have a table of their own.
    told = ([line for line in subject.lines(seam) if not re.match(r"Event \d:", line.text)] for seam in seams)
    for lines in filter(None, told):
        authors = {line.changed_by for line in lines}
        whole = authors.pop() if len(authors) == 1 else ""
        if len(seams) > 1:
            yield Subheading(lines[0].heading, whole)
        for line, bullet in zip(lines, _bullets(lines), strict=True):
            yield bullet._replace(note="" if whole else variant_of(line))


def _worth(subject: Subject, medal: Medal) -> str:
    if not subject.by_points:
        return describe_medal(subject.scenario, medal)
    whose = f", for {subject.side_name(medal.side)} only" * bool(medal.side)
    return f"Scores as {counted(medal.worth, 'objective')}{whose}"


def objectives(subject: Subject) -> Iterator[Item]:
    scenario = subject.scenario
    alike: dict[str, list[Medal]] = {}
    for medal in scenario.medals:
        alike.setdefault(_worth(subject, medal), []).append(medal)
    for words, medals in alike.items():
        names = listed(f"{m.name} ({armies.places(m.at)})" if m.name else armies.places(m.at) for m in medals)
        icon = subject.medal_icon(medals[0])
        yield Item(icon, names[:1].upper() + names[1:], f"{words}." + " Each counts." * (len(medals) > 1))


def _victory(subject: Subject) -> Iterator[Block]:
    yield from paragraphs(subject.briefing.victory)
    yield from _seams(subject, "victory")
    yield from objectives(subject)


def _special(subject: Subject) -> Iterator[Block]:
    yield from paragraphs(subject.briefing.special_rules)
    yield from named(subject.entries("paragraphs"))


def _generated(subject: Subject) -> Iterator[Block]:
    yield from named(subject.entries(*GENERATED))
    yield from tables.house_tables(subject)


def _units(subject: Subject) -> Iterator[Block]:
    yield from items(subject, subject.entries("units", "badges"))
    if figures := [*items(subject, subject.entries("figures"))]:
        yield Subheading("Figures")
        yield from figures
    if traits := [*named(subject.entries("traits"))]:
        yield Subheading("Traits")
        yield from traits


def _rules(subject: Subject) -> Iterator[Block]:
    yield from _seams(subject, "command", "players", "combat")
    yield from tables.point_events(subject)
    yield from tables.drift(subject)
    if subject.scenario.unenforced:
        yield Subheading("Where Hexwright's own play differs")
        yield from (Paragraph(words, marker="•", quiet=True) for words in subject.scenario.unenforced)


def _pieces(subject: Subject) -> Iterator[Block]:
    scenario, rules, board = subject.scenario, subject.rules, subject.scenario.board
    counts = usage.on_the_map(scenario, rules)
    for row in range(board.rows):
        del counts["terrain", board.ground(row)]

    def pieces(*parts: str) -> dict[str, int]:
        # A river is both a terrain and a path, under one name.
        found = Counter[str]()
        for table in parts:
            found.update({kind.name: counts[table, name] for name, kind in getattr(rules, table).items()})
        return found

    wanted = {"Tiles": pieces("terrain", "paths"), "Obstacles": pieces("obstacles", "edges")}
    wanted |= {f"Figures, {side.title}": armies.figures(subject, side.id) for side in scenario.sides}
    markers = (need for need in needs(scenario, rules, Inventory()) if need.piece in ("Medals", "Badges"))
    names = {"Medals": "Objectives"} if has_objectives(rules) or subject.by_points else {}
    wanted["Markers"] = {names.get(need.piece, need.piece): need.needed for need in markers}
    if event := usage.event_of(subject.truth):
        wanted["Markers"]["Rally points"] = usage.rally_points(event)
    yield Paragraph(f"{board.columns} × {board.rows} hexes, {board.face}.", lead="Board:", quiet=True)
    for lead, amounts in wanted.items():
        if parts := [f"{name}\u00a0×\u00a0{count}" for name, count in amounts.items() if count]:
            yield Paragraph(sentence(", ".join(parts)), lead=f"{lead}:", quiet=True)
    for side_id, faction in usage.factions_of(subject.truth):
        gifts = usage.gifts_of(rules, faction)
        kinds = [rules.figures[name].name for gift in gifts for name in gift.figures if name in rules.figures]
        kinds += [rules.units[gift.unit].name for gift in gifts if gift.unit in rules.units]
        words = f"{listed(dict.fromkeys(kinds))}, as they are rolled."
        yield Paragraph(words, lead=f"Figures, {subject.side_name(side_id)}:", quiet=True)


def _balance(subject: Subject, balance: Balance) -> Iterator[Block]:
    score, sides = balance.score, subject.scenario.sides[:2]
    rates = [score.win_rate(number) for number in range(len(sides))]
    rows = [
        (side.title, f"{wins:,}", stats.percent(rate.value), stats.span(rate))
        for side, wins, rate in zip(sides, score.wins, rates, strict=False)
    ]
    if score.draws:
        drawn = stats.rate(score.draws, score.finished)
        rows.append(("Draws", f"{score.draws:,}", stats.percent(drawn.value), stats.span(drawn)))
    yield Grid(("Winner", "Games", "Share", "95% interval"), tuple(rows), (3, 1.6, 1.9, 2.4))
    yield from (Paragraph(text, marker="•", quiet=True) for text in balance.caveats)
    bots = listed(f"the {bot} bot for {side.title}" for bot, side in zip(balance.bots, sides, strict=False))
    left_out = score.games - score.finished
    method = [
        f"Hexwright played {counted(score.games, 'game')} from seed {balance.seed}, with "
        + (bots if len(set(balance.bots)) > 1 else f"the {balance.bots[0]} bot on both sides")
        + ", and each side first in half of them" * balance.alternate,
        f"{left_out} did not finish and count in no share" * bool(left_out),
        f"a game took {balance.length} on average" * bool(score.finished),
        "the intervals are Wilson's, and allow only for luck: people do not play as bots do",
    ]
    yield Paragraph(" ".join(map(sentence, filter(None, method))), lead="Method.", quiet=True)


_SECTIONS: dict[str, Callable[[Subject], Iterable[Block]]] = {
    "background": lambda subject: paragraphs(subject.briefing.background),
    "briefing": lambda subject: paragraphs(subject.briefing.setup),
    "forces": armies.forces,
    "reinforcements": armies.reinforcements,
    "victory": _victory,
    "special": _special,
    "generated": _generated,
    "terrain": lambda subject: items(subject, subject.entries(*usage.GROUND_TABLES)),
    "units": _units,
    "cards": _cards,
    "rules": _rules,
    "pieces": _pieces,
    "notes": lambda subject: paragraphs(subject.briefing.notes),
    "sources": lambda subject: (
        each._replace(quiet=True) for each in paragraphs(subject.scenario.about.sources)
    ),
}


def section(subject: Subject, name: str, balance: Balance | None = None) -> Iterable[Block]:
    if name == "balance":
        return _balance(subject, balance) if balance else ()
    return _SECTIONS[name](subject)


def headed(subject: Subject, name: str, blocks: Iterable[Block]) -> list[Block]:
    """A section with nothing to say has no heading either."""
    told = [*blocks]
    return [Heading(subject.phrases["special" if name == "generated" else name]), *told] if told else []


def sections(subject: Subject) -> list[Block]:
    """All the text, whatever the designer chose for the sheet."""
    parts = {name: [*told(subject)] for name, told in _SECTIONS.items()}
    parts["special"] += parts.pop("generated")
    return [block for name, blocks in parts.items() for block in headed(subject, name, blocks)]
