"""Fitting a scenario to a table: its sides take the table's names, and the scale suits the forces."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hexwright.schema.base.records import changed
from hexwright.schema.edits.keyed import unused_id
from hexwright.schema.formats.forces.headings import MEASURES
from hexwright.schema.formats.forces.importing import SKIP, Choices, Entry, unit_counts
from hexwright.schema.formats.forces.matching import Sides, phrase_of
from hexwright.schema.formats.forces.rows import ForcesTable
from hexwright.schema.model.nations import NATIONS, nation_code
from hexwright.schema.model.scenario import Scenario

_ROUND = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)
_FINEST = 1 / 5
"""A unit stands for no less than this share of what is usual."""
_PEOPLES = {"us": "Americans", "usa": "Americans", "uk": "British", "gb": "British", "allied": "Allies"}


def rounded(number: float) -> float:
    """The nearest of 100, 120, 150, 200, 250 and so on, as a designer would choose."""
    power = 10 ** math.floor(math.log10(number))
    return max(1, round(power * min(_ROUND, key=lambda it: round(abs(math.log(it * power / number)), 6))))


def _as_a_side(word: str) -> str:
    """`German` is `Germans`, and `US` is `Americans`."""
    if known := _PEOPLES.get(word.lower()):
        return known
    word = word.title() if word.islower() else word
    return word + "s" * word.lower().endswith(("an", "soviet"))


def with_sides(table: ForcesTable, scenario: Scenario, choices: Choices) -> tuple[Scenario, Choices]:
    """A side that the table knows by one word takes that name. A new word takes a side that no row is for."""
    vocabulary, answers = Sides(scenario, choices.mapping), dict(choices.answers)
    given = {phrase_of(text): answer for (topic, text), answer in answers.items() if topic == "side"}
    words = {phrase_of(row["side"]): row["side"] for row in table.rows if row["side"]}
    meanings = {
        word: vocabulary.match(given.get(key, word)) or (SKIP if key in given else None)
        for key, word in words.items()
    }
    new = [word for word, meaning in meanings.items() if meaning is None]
    sides = list(scenario.sides)
    for index, side in enumerate(scenario.sides):
        own = [word for word, meaning in meanings.items() if meaning == side.id]
        if not own and new:
            own = [new.pop(0)]
            if side.id not in choices.mapping.sides:
                # Rules that know the Allies and the Axis treat them differently, so those ids stay.
                side = changed(side, id=unused_id(own[0], {it.id for it in sides}, side.id))
            answers["side", own[0]] = side.id
        if len(own) == 1:
            side = changed(side, name=_as_a_side(own[0][:40]))
            # The emblems are those of the war between the Allies and the Axis.
            if side.id in choices.mapping.sides and (nation := nation_code(side.name)) in NATIONS:
                side = changed(side, country=side.country or nation)
        sides[index] = side
    return changed(scenario, sides=tuple(sides), first=sides[0].id), replace(choices, answers=answers)


def _scales(choices: Choices) -> Iterator[tuple[float, Choices]]:
    """Each scale, with how much it departs from the rules' own. Ratios that the designer gave stay."""
    usual = choices.mapping.ratios
    for step in range(-10, 60):
        factor = max(_FINEST, 10 ** (step / 10))
        ratios = {
            each: rounded(factor * getattr(usual, each)) if step else getattr(usual, each)
            for each in MEASURES
        }
        yield abs(step) / 10, replace(choices, ratios=ratios | dict(choices.ratios))
        if step >= 0:
            ratios = {"units": rounded(factor), **ratios, **choices.ratios}
            yield 2 + step / 10, replace(choices, ratios=ratios, pooled=True)


def at_playable_scale(entries: Sequence[Entry], choices: Choices, playable: range) -> Choices:
    """The scale at which each side's number of units is nearest to the range."""
    if any(entry.measure in choices.ratios for entry in entries if entry.measure == "men"):
        # The other arms keep in proportion to the designer's men to a unit.
        factor = choices.ratio("men") / choices.mapping.ratios.men
        others = {each: rounded(factor * choices.ratio(each)) for each in MEASURES}
        return replace(choices, ratios=others | dict(choices.ratios))

    def misfit(scale: tuple[float, Choices]) -> float:
        totals = Counter[str]()
        for entry, number in zip(entries, unit_counts(list(entries), scale[1]), strict=True):
            totals[entry.side.id if entry.side else ""] += number
        counts = [count for count in totals.values() if count]
        over = sum(max(0, count - playable[-1]) for count in counts)
        under = sum(max(0, playable[0] - count) ** 2 for count in counts)
        return over + under / 2 + scale[0]

    return min(_scales(choices), key=misfit)[1]
