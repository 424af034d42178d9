"""Rolled squads keep every limit, and come up as often as the source's tables say."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import sqrt

import pytest

from hexwright.engine.base.chance import Stream
from hexwright.engine.rules.hosted.squads import Squad
from support.events import Day, bundled

MG = "german-machine-gun"
SLOTS = {"regular": 1, "elite": 1, "officer": 1, "mortar": 2, MG: 2}
GERMAN_FACES = (
    [("regular",)] * 4 + [("elite",)] * 2 + [("officer",), ("mortar",), (MG,), ("mortar", "mortar")]
)
VEHICLES = {"sdkfz-251": Fraction(3, 6), "panzer-iv": Fraction(2, 6), "tiger": Fraction(1, 6)}
SPECIALIZATIONS = ("engineer", "medic", "anti-tank")


def key(squad):
    return squad.type if squad.whole else (tuple(sorted(squad.figures)), squad.badge)


def is_lawful(figures, badge):
    crews = [figure for figure in figures if SLOTS[figure] == 2]
    allowed = [[]] if badge else [[], [MG], ["mortar"], ["mortar", "mortar"]]
    return crews in allowed and sum(map(SLOTS.get, figures)) <= 4


@cache
def german_odds(figures=(), badge=""):
    """Worked out from the rules sheet alone: each face of the d12 that stands is as likely as any other."""
    if sum(map(SLOTS.get, figures)) == 4:
        return {(figures, badge): Fraction(1)}
    faces = [
        german_odds(grown, badge)
        for face in GERMAN_FACES
        if is_lawful(grown := tuple(sorted(figures + face)), badge)
    ]
    if not badge:
        men, special = tuple(figure for figure in figures if SLOTS[figure] == 1), Counter()
        for each in SPECIALIZATIONS:
            special.update({squad: chance / 3 for squad, chance in german_odds(men, each).items()})
        faces += [special, VEHICLES]
    total = Counter()
    for face in faces:
        total.update({squad: chance / len(faces) for squad, chance in face.items()})
    return dict(total)


NO_SIX = Fraction(5, 6) ** 4
AMERICAN_ODDS = {(("elite",) * 4, ""): NO_SIX, (("elite", "elite", "elite", "officer"), ""): 1 - NO_SIX}


@pytest.mark.parametrize(("side", "expected"), [(0, AMERICAN_ODDS), (1, german_odds())])
def test_ten_thousand_squads_keep_the_limits_and_match_their_exact_odds(side, expected):
    roller, stream = bundled().command.event.roller(side), Stream.named(1944, "dice")
    assert {key(squad): chance for squad, chance in roller.odds().items()} == expected
    assert sum(expected.values()) == 1
    rolled = Counter(key(roller.roll(lambda faces: stream.below(faces) + 1)) for _ in range(10_000))
    for figures, badge in rolled.keys() - VEHICLES.keys():
        assert is_lawful(figures, badge) and sum(map(SLOTS.get, figures)) == 4
        assert side or figures.count("officer") <= 1
    assert rolled.keys() <= expected.keys()
    # Pearson's statistic has a mean of its degrees of freedom, and a variance of twice that.
    misfit = sum(
        (rolled[squad] - 10_000 * chance) ** 2 / (10_000 * chance) for squad, chance in expected.items()
    )
    freedom = len(expected) - 1
    assert misfit < freedom + 4 * sqrt(2 * freedom)


@pytest.mark.parametrize(
    ("side", "dice", "squad", "reroll"),
    [
        ("us", "1 2 3 5", "4 elites", ""),
        ("us", "6 6 1 1 1", "Officer and 3 elites", "a squad may have 1 officer"),
        ("de", "1 4 5 7", "Officer, elite and 2 regulars", ""),
        ("de", "8 8", "2 mortar crews", ""),
        ("de", "10", "2 mortar crews", ""),
        ("de", "8 10 1 1", "Mortar crew and 2 regulars", "a squad may have 2 mortar crews"),
        ("de", "9 9 1 1", "German machine-gun crew and 2 regulars", "1 german machine-gun crew"),
        ("de", "9 8 1 1", "German machine-gun crew and 2 regulars", "one kind of heavy weapon"),
        ("de", "1 1 1 8 6", "Elite and 3 regulars", "no room"),
        ("de", "11 3 8 1 1 1 1", "4 regulars (Medic)", "both a specialization and a heavy weapon"),
        ("de", "11 1 12 1 1 1 1", "4 regulars (Engineer)", "keeps its specialization"),
        ("de", "11 6 11 1 1 1 1", "4 regulars (Anti-tank)", "one specialization"),
        ("de", "9 5 11 4 1 1 1", "Elite and 3 regulars (Medic)", ""),
        ("de", "7 8 12 3", "SdKfz 251", ""),
        ("de", "12 4", "Panzer IV", ""),
        ("de", "12 6", "Tiger I", ""),
    ],
)
def test_worked_squads(side, dice, squad, reroll):
    day = Day()
    day.enlist("Ann", side, dice)
    assert f"Ann commands: {squad}." in day.log
    again = [line for line in day.log if "Roll again" in line]
    assert [reroll in line for line in again] == [True] * bool(reroll)


def test_a_die_that_never_fits_still_gives_a_squad():
    assert bundled().command.event.roller(0).roll(lambda _: 6) == Squad("squad", ("officer", *["elite"] * 3))
