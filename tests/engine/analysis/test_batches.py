import multiprocessing
import threading
import time
from collections import Counter
from dataclasses import replace

import pytest

from hexwright.engine.analysis import worker
from hexwright.engine.analysis.batches import Batch
from hexwright.engine.analysis.compare import Comparison
from hexwright.engine.analysis.findings import findings
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.tally import UNFINISHED
from hexwright.engine.analysis.trials import Trial, gameplay_of
from hexwright.engine.bots.playing import play, summary
from hexwright.engine.checks import prepare
from hexwright.engine.core import game as kernel
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.edits import versions
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.model.scenario import Label
from hexwright.schema.opening import open_scenario
from support.analysis import BROKEN, here, played, skirmish, studied


def test_one_seed_gives_the_same_games_with_one_worker_and_with_two_processes():
    alone = played(skirmish(), 40)
    with Workers(2) as workers:
        shared = played(skirmish(), 40, workers)
        assert len(multiprocessing.active_children()) == 2
    assert not multiprocessing.active_children()
    assert (list(shared), shared.tally) == (list(alone), alone.tally)
    assert list(played(skirmish(), 40, seed=2)) != list(alone)


@pytest.mark.parametrize("name", ["pegasus-bridge", "aldermill-ridge", "mill-lane"])
def test_a_batchs_game_is_the_one_that_its_seed_plays(name):
    scenario, bots = open_scenario(name).scenario, ("greedy", "random")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(kernel, "TURN_LIMIT", 16)
        batch = played(scenario, 1, bots=bots, seed=7)
        alone = summary(play(scenario, 7_000_000, batch.trial.bots_by_side))
    (result,) = batch
    assert not batch.failures
    assert [result.turns, *result[2:4]] == [alone["turns"], *alone["scores"].values()]


@pytest.mark.parametrize("variant", ["attrition", "command-points", "teams", "weather"])
def test_orders_and_losses_are_counted_under_other_rules(variant):
    figures = studied(switch_on(skirmish(), variant), 4)
    assert figures.score.finished == 4
    assert min(unit.never_ordered for unit in figures.units) < 1
    assert sum(figures.losses) >= 4


def test_the_figures_agree_with_watching_each_game():
    medals = [{"at": "D3", "side": "allies", "name": "the cross"}]
    late = [{"id": "late", "side": "axis", "arrives": "roll", "needs": 6, "units": ["infantry"]}]
    scenario, count = skirmish(needs=(3, 3), medals=medals, reinforcements=late), 25
    figures, setup = studied(scenario, count), prepare(scenario)
    games, taken, graves, changes = [], set(), Counter(), []
    for index in range(count):
        leads, places = [], {}

        def watch(game, _action, events, leads=leads, places=places):
            if any(event.kind == "objective" for event in events):
                taken.add(game.seed)
            if game.scores[0] != game.scores[1]:
                leads.append(game.scores[0] > game.scores[1])
            places.update({e.unit: game.grid.hexes[e.hex] for e in events if e.kind == "damaged"})

        games.append(play(setup, 1_000_000 + index, observer=watch))
        graves.update(places[p.number] for p in games[-1].pieces if p.side and p.status == "eliminated")
        changes.append(sum(a != b for a, b in zip(leads, leads[1:])))  # noqa: B905, RUF007
    winners = Counter(game.outcome().winner for game in games)
    assert figures.score.wins == (winners["allies"], winners["axis"])
    assert figures.spread("turns") == Counter(game.turns for game in games)
    assert figures.spread("lead_changes") == Counter(changes)
    assert figures.heat["die", 1] == pytest.approx({place: n / count for place, n in graves.items()})
    assert figures.units[0].survives == pytest.approx(sum(g.pieces[0].figures > 0 for g in games) / count)
    lost = sum(piece.full - piece.figures for game in games for piece in game.pieces if piece.side)
    assert figures.losses[1] * count >= lost - 1e-6
    assert (
        sum(unit.damage * unit.games for unit in figures.units if not unit.side)
        <= figures.losses[1] * count + 1e-6
    )
    assert figures.objectives[0].taken == len(taken) > 0
    assert figures.groups[0].arrived == sum(game.pieces[-1].status != "waiting" for game in games) > 0
    margins = {
        pick.title: abs(games[pick.game].scores[0] - games[pick.game].scores[1]) for pick in figures.picks
    }
    assert margins["Closest"] == min(abs(g.scores[0] - g.scores[1]) for g in games)
    assert margins["Most one-sided"] == max(abs(g.scores[0] - g.scores[1]) for g in games)


def test_a_mirrored_map_with_alternating_starts_is_even():
    batch = played(skirmish(), 200, alternate=True)
    assert batch.score.win_rate(0).holds(0.5)
    assert batch.score.win_rate(0).margin < 0.07
    assert [batch.trial.scenario_of(index).first for index in range(3)] == ["allies", "axis", "allies"]


def test_taking_two_units_from_a_side_lowers_its_rate_and_compare_says_so():
    whole, weakened = (played(skirmish(allies=line), 100) for line in ("B4 C4 D4 E4", "B4 E4"))
    result = Comparison.of(whole, weakened)
    assert result.difference[0].high < 0 < result.difference[1].low
    assert result.difference[0].value == pytest.approx((weakened.score.wins[0] - whole.score.wins[0]) / 100)
    assert "The difference is real. Allies win less often" in result.verdict()


def test_compare_calls_noise_noise_and_follows_sides_by_their_ids():
    first = played(skirmish(), 30)
    assert "may be only noise" in Comparison.of(first, played(skirmish(), 30, seed=2)).verdict()
    turned = played(replace(skirmish(), sides=skirmish().sides[::-1]), 30)
    assert Comparison.of(first, turned).scores[1].wins == turned.score.wins[::-1]
    assert "No difference was found" in Comparison.of(first, first).verdict()
    fewer = played(skirmish(), 10)
    assert Comparison.of(first, fewer).scores == (fewer.score, fewer.score)


def test_moving_first_is_measured_on_the_same_seeds():
    # Whoever moves first shoots first, at one figure from the next hex.
    duel = skirmish("C3", "D3", needs=(1, 1))
    duel = replace(duel, units=tuple(replace(unit, figures=1) for unit in duel.units))
    figures = studied(duel, 60, swapped=60)
    assert (-figures.swapped.difference[0]).low > 0.3
    assert any(each.text.startswith("Moving first is worth") for each in findings(figures))


def test_findings_name_the_idle_unit_the_idle_objective_and_the_late_group():
    scenario = skirmish(
        axis="B2 C2 D2 E2 G1",
        map={
            "legend": {"R": "river"},
            "rows": [". . . . . R .", ". . . . . R", ". . . . . . .", ". . . . . .", ". . . . . . ."],
        },
        medals=[{"at": "G1", "side": "allies", "name": "the island"}],
        reinforcements=[{"id": "late", "name": "Reserve", "side": "axis", "turn": 40, "units": ["infantry"]}],
    )
    figures = studied(scenario, 40)
    texts = {each.code: each for each in findings(figures)}
    assert (
        texts["objective-idle"].text
        == "The Allies take the island in none of the games, so it hardly counts."
    )
    owned = replace(figures, objectives=[each._replace(owned=True) for each in figures.objectives])
    assert "objective-idle" not in [each.code for each in findings(owned)]
    assert texts["group-late"].text == "In 100% of games the group “Reserve” never arrives."
    idle = figures.units[-2]._replace(never_ordered=0.71)
    (found,) = [each for each in findings(replace(figures, units=[idle])) if each.code == "never-ordered"]
    assert found.text == "The Axis infantry at G1, on its left flank, is never ordered in 71% of games."
    assert [place.label for place in found.hexes] == ["G1"]


def test_a_game_that_raises_is_reported_with_a_seed_that_repeats_it():
    scenario = skirmish(rules=BROKEN)
    batch = played(scenario, 30)
    assert 0 < batch.score.failed == 30 - batch.score.finished < 30
    with pytest.raises(HexwrightError) as error:
        play(scenario, batch.failures[0].seed)
    assert str(error.value) == batch.failures[0].cause


def test_a_game_that_never_ends_is_counted_apart(monkeypatch):
    monkeypatch.setattr(kernel, "TURN_LIMIT", 1)
    figures = studied(skirmish(), 30)
    score = figures.score
    assert score.unfinished > 0 and score.finished + score.unfinished == 30
    assert score.win_rate(0).value == score.wins[0] / score.finished
    assert UNFINISHED not in {result.winner for result in figures.results}
    assert findings(figures)[0].code == "unfinished"


def test_a_stop_keeps_the_first_games_and_the_batch_can_go_on():
    batch, workers = Batch(Trial(skirmish())), here(2)
    for _ in workers.fill({batch: 100_000}):
        workers.stop.set()
    assert 0 < len(batch) < 2000
    workers.stop.clear()
    list(workers.fill({batch: len(batch) + 5}))
    assert list(batch) == list(played(skirmish(), len(batch)))


def test_a_stop_ends_a_worker_that_is_stuck():
    with Workers(1) as workers:
        workers.start().submit(worker.work, time.sleep, 600)
        stopper = threading.Timer(0.3, workers.stop.set)
        stopper.start()
        assert len(played(skirmish(), 5, workers)) == 0
        stopper.join()
        assert not multiprocessing.active_children()


def test_only_what_affects_play_is_in_a_scenarios_gameplay():
    plain = skirmish()
    dressed = versions.keep(
        replace(plain, text={}, labels=(Label(at=plain.units[0].at, text="Hill"),)), "One"
    )
    assert gameplay_of(dressed) == gameplay_of(plain) != gameplay_of(switch_on(plain, "attrition"))
