"""Tables, choices, scripts, markers, dice, decks and cards that nothing ever brings into play."""

from collections.abc import Iterator, Mapping

from hexwright.engine.checks.dead.entries import Reading
from hexwright.engine.checks.dead.needs import read_by
from hexwright.engine.language.shorthand.events import EVENT_ID
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import Record, write_record
from hexwright.schema.catalog.rulebook import SEAMS

_USED_BY = {
    "scripts": (("run",), "no rule runs it. Add “Run a script” (run: {}) to a trigger or a card."),
    "choices": (("offer",), "no rule offers it. Add “Offer a choice” (offer: {}) to a trigger or a card."),
    "tables": (
        ("roll_on", "table", "supply"),
        "no rule rolls on it. Add “Roll on a table” (roll_on: {}) to a trigger or a card.",
    ),
    "markers": (
        ("mark", "disguise"),
        "no rule puts it down. Add “Put down a marker” (mark: {}) to a trigger or a card.",
    ),
    "dice": (("die",), "nothing rolls it. Add “die: {}” to a unit type, or to a “roll”."),
    "decks": (
        ("turn_up", "deck"),
        "its cards never come into play. Give it a “hand”, or add “turn_up: {}” to a trigger.",
    ),
}
"""For each table: the keys that use one of its entries, and what to say if none does."""
_COMMAND_CARD = read_by("command", "cards", "To use it, put it in a “deck” of your own.")


def _mentions(data: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Each word in some data, with the key that it is given under."""
    if isinstance(data, str):
        yield key, data
    elif isinstance(data, Mapping):
        for inner, value in data.items():
            yield from _mentions(value, inner)
    elif isinstance(data, list | tuple):
        for value in data:
            yield from _mentions(value, key)
    elif isinstance(data, Record):
        yield from _mentions(write_record(data))


def _in_use(reading: Reading) -> set[tuple[str, str]]:
    """All that is mentioned by a rule which can itself come into play."""
    rules = reading.rules
    waiting = {(table, name): [each] for table in _USED_BY for name, each in getattr(rules, table).items()}
    live: list[object] = [rules.triggers, rules.units, rules.badges, rules.factions, rules.strategy]
    live += [rules.terrain, rules.obstacles, rules.paths, rules.operations, rules.figures, rules.traits]
    for card in rules.cards.values():
        waiting.get(("decks", card.deck), live).append((card.do, card.triggers))
    found = {("deck", name) for name, deck in rules.decks.items() if deck.hand or deck.cards}
    # A part may take the name of any of them as a setting.
    named = {word for seam in SEAMS for _, word in _mentions(getattr(reading.setup, seam).settings)}
    found |= {(keys[0], word) for keys, _ in _USED_BY.values() for word in named}
    if rules.command.use == "command-points":
        found |= {("run", name) for name in rules.scripts if EVENT_ID.fullmatch(name)}
    while live:
        found.update(_mentions(live))
        due = [
            (table, name)
            for table, name in waiting
            if any((key, name) in found for key in _USED_BY[table][0])
        ]
        live = [waiting.pop(each) for each in due]
    return found


def problems(reading: Reading) -> Iterator[Problem]:
    entries = [e for e in reading.entries if len(e.path) == 3 and e.path[0] == "rules"]
    needed = any(entry.table in _USED_BY or getattr(entry.record, "deck", "") for entry in entries)
    used, decks = _in_use(reading) if needed else set(), reading.rules.decks
    for entry in entries:
        name, record = str(entry.path[2]), entry.record
        if entry.table in _USED_BY and not any((key, name) in used for key in _USED_BY[entry.table][0]):
            yield entry.warning("never-used", "", _USED_BY[entry.table][1].format(name))
        elif entry.table == "decks" and not (record.cards or reading.rules.cards_of(name)):
            yield entry.warning("never-used", "", f"it has no cards. Give some cards “deck: {name}”.")
        elif entry.table == "strategy" and not any(name in deck.cards for deck in decks.values()):
            yield entry.warning("never-used", "", "it is in no deck. List it under a deck's “cards”.")
        elif entry.table == "cards" and record.count and not record.deck:
            if why := _COMMAND_CARD(entry):
                yield entry.warning("never-used", "", f"a command card is never dealt {why}")
        elif entry.table == "cards" and record.count and record.deck in decks:
            deck = decks[record.deck]
            if deck.cards:
                message = f"{deck.name} is a deck of strategy cards, and takes no others. Start another deck."
                yield entry.warning("never-used", "deck", message)
            elif ("deck", record.deck) in used and not record.when and ("turn_up", record.deck) not in used:
                message = "it can be held, but never played. Say at which moment, under “when”."
                yield entry.warning("never-used", "", message)
            elif record.when and ("deck", record.deck) not in used and ("turn_up", record.deck) in used:
                message = f"“when” does nothing, since {deck.name} is only turned up. Give that a “hand”."
                yield entry.warning("dead-key", "when", message)
