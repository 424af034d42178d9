from itertools import count
from types import SimpleNamespace

import pytest

from hexwright.engine.analysis import tune
from hexwright.engine.analysis.budget import default_budget
from hexwright.engine.analysis.changes import changes
from hexwright.engine.analysis.levers import KINDS, check_lock, levers
from hexwright.engine.analysis.tune import Band, Tuner
from hexwright.engine.checks import prepare
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog import library
from hexwright.schema.opening import open_scenario
from support.analysis import here, played, skirmish


def tuned(scenario, **options):
    tuner = Tuner(prepare(scenario), **options)
    list(tuner.run(here()))
    return tuner


def pulls(scenario, helping, locks=()):
    return {
        " + ".join(changes(scenario, it.pull(scenario))) for it in levers(prepare(scenario), helping, locks)
    }


def test_the_levers_are_the_changes_that_designers_make():
    scenario = skirmish(
        allies="C5 D4",
        needs=(3, 3),
        obstacles=[{"at": "D4", "type": "sandbag"}],
        reinforcements=[{"id": "late", "side": "axis", "turn": 3, "units": ["armor"]}],
    )
    assert pulls(scenario, helping=1) == {
        "Allies need 4 medals to win instead of 3",
        "Axis needs 2 medals to win instead of 3",
        "Axis holds 4 cards instead of 3",
        "Allies hold 2 cards instead of 3",
        "Axis moves first instead of Allies",
        "Allied infantry at C5 removed",
        "Allied infantry at D4 removed + Sandbags at D4 removed",
        "Axis infantry added at D1",
        "The group “late” gains 1 Axis armor",
        "Axis infantry moved from B2 to B3",
        "Sandbags added at C2",
        "Sandbags at D4 removed",
        "The group “late” is due on turn 2 instead of 3",
    }
    left = pulls(scenario, 1, ["medals:allies", " Cards", "first", "units", "sandbags", "arrivals:late"])
    assert left == {"Axis needs 2 medals to win instead of 3"}


def test_a_time_limit_is_a_lever_and_can_be_locked():
    timed = skirmish(rules={"victory": {"use": "formula", "with": {"last_round": 6}}})
    offered = {f"The game ends after round {last} instead of 6" for last in (5, 7)}
    assert pulls(timed, 0) - pulls(timed, 0, ["time"]) == offered


def test_levers_follow_the_rules_in_force():
    found = pulls(skirmish(needs=(3, 3), variants=["attrition", "command-points"]), 1)
    assert not [line for line in found if "medal" in line or "cards" in line]
    assert "Attrition victory: armor 3 instead of 2" in found


@pytest.mark.parametrize("name", library.files_of("scenario"))
@pytest.mark.thorough
def test_every_kind_of_lever_leaves_a_bundled_scenario_playable(name):
    scenario = pulled = open_scenario(name).scenario
    for lever in {
        (each.kind, each.subject if each.kind == "forces" else ""): each
        for each in levers(prepare(scenario), 0)
    }.values():
        pulled = lever.pull(pulled)
    assert changes(scenario, prepare(pulled).scenario)


def test_a_misspelt_lock_is_refused():
    setup = prepare(skirmish())
    check_lock(setup, "Units: Axis")
    with pytest.raises(HexwrightError, match="Did you mean “units:axis”"):
        check_lock(setup, "units:axsi")


def test_tune_finds_a_small_change_that_holds_on_other_seeds():
    scenario, band = skirmish(needs=(2, 3)), Band(0.5, 0.1)
    tuner = tuned(scenario, band=band, games=300, locks=["units", "sandbags"])
    assert tuner.before.score.win_rate(0).low > 0.6
    best = tuner.proposals[0]
    assert best.in_band and best.score.games == 300
    assert best.changes == changes(scenario, best.applied(scenario))
    assert len(best.changes) <= 2 and not {"forces", "positions", "sandbags"} & {
        lever.kind for lever in best.plan
    }
    assert played(best.applied(scenario), 100, seed=99).score.win_rate(0).value == pytest.approx(
        0.5, abs=0.22
    )
    # The figure is that of seeds from the second half of the batch seed's, which no race reaches.
    assert played(best.applied(scenario), 300, offset=500_000).score == best.score


def test_tune_says_when_there_is_nothing_to_do_or_nothing_it_may_do():
    assert "already" in tuned(skirmish(), band=Band(0.5, 0.3), games=40).verdict
    locked = tuned(skirmish(needs=(1, 4), locks=list(KINDS)), games=40)
    assert not locked.proposals and locked.verdict.endswith("Every change is locked.")


def test_tune_stops_when_it_is_told_to():
    tuner, workers = Tuner(prepare(skirmish(needs=(1, 4))), games=80), here()
    for standing in tuner.run(workers):
        if standing.progress.doing.startswith("Trying"):
            workers.stop.set()
    assert tuner.played < 80 and not tuner.proposals
    assert tuner.verdict.endswith("Stopped before any change was confirmed.")


def test_the_answer_depends_on_the_budget_and_not_on_the_jobs_or_the_clock(monkeypatch):
    def answer(jobs):
        tuner = Tuner(prepare(skirmish(needs=(2, 4))), locks=["units"], budget=80)
        list(tuner.run(here(jobs)))
        return tuner.verdict, tuner.played, [(each.changes, each.score) for each in tuner.proposals]

    first = answer(1)
    # A machine on which every look at the clock finds that an hour has passed.
    monkeypatch.setattr(tune, "time", SimpleNamespace(monotonic=count(0, 3600).__next__))
    assert answer(5) == first and first[1] <= 80 and first[2]


def test_a_time_limit_applies_only_when_it_is_given():
    assert tuned(skirmish(needs=(2, 4)), seconds=1e-9).played == 0


def test_the_default_budget_is_smaller_for_slower_games():
    names = ("sword-beach", "trebia", "villers-bocage")
    setups = [prepare(open_scenario(name).scenario) for name in names]
    # Two cores for three minutes, at the games a second that each is known to reach on one.
    for setup, pace in zip(setups, (40, 3, 4), strict=True):
        assert 300 <= default_budget(setup) <= 2 * 180 * pace
    assert default_budget(setups[0], ("search", "search")) <= 2 * 180 / 6


def test_an_objective_moves_only_on_to_its_own_kind_of_ground():
    others = [kind for kind in KINDS if kind != "objectives"]
    scenario = skirmish(medals=[{"at": "G1", "side": "allies", "name": "the farm"}])
    assert pulls(scenario, 0, others) == {"The objective “the farm” moved from G1 to F2"}
    rows = [". . . . . . F", ". . . . . .", ". . . . . . .", ". . . . . .", ". . . . . . ."]
    wooded = skirmish(medals=[{"at": "G1", "side": "allies"}], map={"legend": {"F": "forest"}, "rows": rows})
    assert pulls(wooded, 0, others) == set()


def test_locking_the_units_keeps_them_where_they_are_too():
    scenario = skirmish(allies="C5 D5", axis="C1 D1")

    def kinds(*locks):
        return {lever.kind for lever in levers(prepare(scenario), 0, locks)} & {"forces", "positions"}

    assert (kinds("units"), kinds("forces"), kinds("positions")) == (set(), {"positions"}, {"forces"})


def test_tune_aims_at_a_length_too():
    scenario = skirmish(needs=(4, 4))
    aim = played(skirmish(needs=(3, 3)), 20).mean_rounds
    locks = [kind for kind in KINDS if kind != "medals"]
    tuner = tuned(scenario, band=Band(0.5, 0.45, aim), games=20, locks=locks)
    best = tuner.proposals[0]
    assert tuner.before.mean_rounds > 1.1 * aim and best.in_band
    assert best.found.rounds.value == pytest.approx(aim, abs=max(0.5, aim / 10))
    assert "turns on average" in best.headline("Allies")


def test_a_side_of_one_arm_is_offered_others_and_a_hand_changes_by_two_at_most():
    scenario = skirmish()
    assert {"Axis armor added at D1", "Axis artillery added at D1"} <= pulls(scenario, 1)
    more, _ = (each for each in levers(prepare(scenario), 1) if each.kind == "cards")
    for _ in range(4):
        scenario = more.pull(scenario)
    assert scenario.sides[1].cards == 5
