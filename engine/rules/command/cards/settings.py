"""What a scenario or a variant can change about hands and the deck."""

from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.schema.base.records import Record, entry, record
from hexwright.schema.model.scripts import formula


@record
class CardSettings(Record):
    hand: str = formula(
        "The size of a side's hand. “cards” is the number that the scenario gives it, and “cards + first” is one "
        "more for the side that moves first. So too with second, top, bottom or a side's short name, here and below.",
        "cards",
    )
    growth: str = formula("After how many of its first turns a side draws an extra card.", "0")
    extra_orders: str = formula(
        "How many more units a side's cards order than they say. Below 0, fewer.", "0"
    )
    picks_ahead: str = formula("1 for a side that must pick each card a turn before playing it.", "0")
    reshuffle: bool = entry(True, "Discards are used again.")
    spent_deck_wins: str = formula(
        "With no reshuffle: 1 for the side that wins when a turn ends with the deck empty. With neither, the "
        "hands are played out and the higher score wins.",
        "0",
    )
    generals: bool = entry(
        False,
        "Each side has a commander, who hands cards out to a left, a centre and a right general.",
        title="Field generals",
    )
    most_played: int = entry(3, "With generals: the most cards that a side plays in a turn.", low=1, high=9)
    most_drawn: int = entry(
        2, "With generals: the cards that it then draws, up to its starting hand.", low=1, high=9
    )
    initiative: bool = entry(
        False, "With generals: one who has no card carries out the card whose id is “initiative”."
    )


def by_side(setup: Setup, settings: CardSettings, key: str, title: str, lowest: int = 0) -> tuple[int, ...]:
    """What one of the formulas comes to for each side."""
    path, found = ("rules", "command", "with", key), []
    for number, side in enumerate(setup.sides):
        words: dict[str, float] = {each.id.replace("-", "_"): each is side for each in setup.sides}
        words |= {seat: side.seat == seat for seat in ("top", "bottom")}
        words |= {"cards": side.cards, "first": number == setup.first, "second": number != setup.first}
        amount = house_rules_of(setup).formulas.arithmetic(getattr(settings, key), words, title, path)
        found.append(max(lowest, min(999, int(amount))))
    return tuple(found)
