"""The search for even terms, against made-up games whose odds are known."""

import math
import random
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest

from hexwright.engine.analysis.batches import Chunk
from hexwright.engine.analysis.tally import Ending, Result, Tally
from hexwright.engine.drafting.balancing import Balancer
from hexwright.engine.drafting.terms import Term
from support.analysis import here, skirmish

TERMS = [
    Term("medals", "", 6, 3, 10, -1, 1),
    Term("rounds", "", 12, 6, 20, 1, 0.4),
    Term("cards", "", 5, 4, 7, 1, 1.6),
]


def tuned(log_odds, kept=(), ending=lambda _: Ending.TARGET):
    base, workers = skirmish(), here()

    def fill(wanted):
        for batch, count in wanted.items():
            values = dict(batch.trial.scenario.m44)
            rolls = (random.Random(batch.trial.seed_of(n)).random() for n in range(len(batch), count))
            results = [
                Result(int(roll > chance(log_odds(**values))), ending=ending(values)) for roll in rolls
            ]
            batch.add(Chunk(results, Tally(), [], 0, frozenset(), Counter()))
        yield

    workers.fill = fill
    usual = {term.id: term.usual for term in TERMS}
    terms = SimpleNamespace(all=TERMS, usual=usual, applied=lambda values: replace(base, m44=values))
    balancer = Balancer(terms, base.sides[0].id, kept=kept, budget=1500)
    list(balancer.run(workers))
    assert balancer.played <= 1500
    return balancer.outcome


def chance(log_odds):
    return 1 / (1 + math.exp(-log_odds))


@pytest.mark.parametrize("lead", [-4, -1.3, 0, 0.9, 3.5])
@pytest.mark.parametrize("medal", [0.4, 1.8])
def test_even_terms_are_found_though_one_step_may_jump_over_them(lead, medal):
    def log_odds(medals, rounds, cards):
        return lead - medal * (medals - 6) + 0.3 * (rounds - 12) + 0.25 * (cards - 5)

    outcome = tuned(log_odds)
    assert outcome.is_even
    assert 0.4 < chance(log_odds(**outcome.values)) < 0.6


def test_a_hopeless_battle_gets_the_nearest_terms_and_a_kept_term_stays():
    outcome = tuned(lambda medals, rounds, cards: 3.4 + 0.3 * (rounds - 12) - medals + 6, kept=["medals"])
    assert not outcome.is_even
    assert (outcome.values["medals"], outcome.values["rounds"]) == (6, 6)


def test_the_clock_is_shortened_where_games_end_in_wipe_outs():
    def ending(values):
        return Ending.WIPE_OUT if values["rounds"] > 10 else Ending.TIME

    outcome = tuned(lambda medals, rounds, cards: 0.2 * (rounds - 12) - 0.3 * (medals - 6), ending=ending)
    assert outcome.is_even
    assert outcome.values["rounds"] <= 10
