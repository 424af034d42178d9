import pytest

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
def test_every_kind_of_lever_leaves_a_bundled_scenario_playable(name):
    scenario = pulled = open_scenario(name).scenario
    for lever in {
        (each.kind, each.subject if each.kind == "units" else ""): each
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
    tuner = tuned(scenario, band=band, games=100, locks=["units", "sandbags"])
    assert tuner.before.score.win_rate(0).low > 0.6
    best = tuner.proposals[0]
    assert best.in_band and best.score.games == 100
    assert best.changes == changes(scenario, best.applied(scenario))
    assert len(best.changes) <= 2 and not {"units", "sandbags"} & {lever.kind for lever in best.plan}
    assert played(best.applied(scenario), 100, seed=99).score.win_rate(0).value == pytest.approx(
        0.5, abs=0.22
    )
    # The figure is that of seeds from the second half of the batch seed's, which no race reaches.
    assert played(best.applied(scenario), 100, offset=500_000).score == best.score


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


def test_tune_goes_on_from_the_games_that_there_are():
    scenario = skirmish(needs=(1, 4), locks=list(KINDS))
    tuner = tuned(scenario, games=40, before=played(scenario, 60))
    assert tuner.played == 0 and "of 60 games" in tuner.verdict


def test_a_side_of_one_arm_is_offered_others_and_a_hand_changes_by_two_at_most():
    scenario = skirmish()
    assert {"Axis armor added at D1", "Axis artillery added at D1"} <= pulls(scenario, 1)
    more, _ = (each for each in levers(prepare(scenario), 1) if each.kind == "cards")
    for _ in range(4):
        scenario = more.pull(scenario)
    assert scenario.sides[1].cards == 5
