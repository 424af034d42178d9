from random import Random

import pytest

from hexwright.engine.analysis.batches import Score
from hexwright.engine.analysis.stats import paired_difference, percent, points, quantile, rate
from hexwright.engine.analysis.verdicts import verdict


# Worked out apart, as the roots of (share - p)² = 1.96² p (1 - p) / games.
@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_wilsons_interval(wins, games, low, high):
    assert rate(wins, games) == pytest.approx((wins / games, low, high), abs=5e-5)


def test_no_games_rule_nothing_out():
    assert rate(0, 0)[1:] == (0, 1)
    assert paired_difference(0, 0, 0)[1:] == (-1, 1)
    assert paired_difference(0, 0, 50).margin > 0.04


def test_the_paired_interval_holds_the_truth_about_19_times_in_20():
    random, held = Random(1), 0
    for _ in range(1000):
        pairs = random.choices("+-=", (0.25, 0.15, 0.6), k=100)
        held += paired_difference(pairs.count("+"), pairs.count("-"), 100).holds(0.1)
    assert 930 <= held <= 975


def test_numbers_in_words():
    assert [percent(x) for x in (0, 0.004, 0.714, 0.996, 1)] == ["0%", "under 1%", "71%", "over 99%", "100%"]
    assert [points(x) for x in (0.07, -0.031, -0.001)] == ["+7", "−3", "0"]
    assert [quantile({1: 2, 5: 6, 9: 2}, share) for share in (0.1, 0.5, 0.9)] == [1, 5, 9]


@pytest.mark.parametrize(
    ("score", "words"),
    [
        (Score((505, 495)), "Even"),
        (Score((300, 300), draws=400), "Even"),
        (Score((540, 460)), "Close to even"),
        (Score((400, 600)), "Favours the Axis"),
        (Score((80, 20), unfinished=900), "Strongly favours the Allies"),
        (Score((7, 3)), "Too few games to tell"),
        (Score((41, 59)), "Too few games to tell"),
        (Score(unfinished=3), "No game has finished"),
    ],
)
def test_a_verdict_claims_no_more_than_the_games_show(score, words):
    assert verdict(score, ("Allies", "Axis")) == words
