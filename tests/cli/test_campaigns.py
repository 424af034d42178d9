"""The `campaign` commands, and campaigns in the others."""

import pytest

from hexwright.engine.analysis import pool
from hexwright.engine.analysis.campaign_figures import figures_of, findings
from hexwright.engine.analysis.campaigns import Fought, Run, Simulation, _unpacked, play_run
from hexwright.schema.campaign_files import open_campaign, save_campaign_as
from support.campaigns import planned, write
from support.commands import answer, run

TEXT = """
units: [{id: rangers, side: allies, type: infantry, name: Rangers}]
battles:
  - {id: one, scenario: field.yaml, next: [{winner: allies, to: two}, {winner: axis, to: three}]}
  - {id: two, name: Second, scenario: field.yaml, before: [{recruit: armor, for: allies, at: edge(allies)}]}
  - {id: three, name: Third, scenario: field.yaml}
"""


@pytest.fixture
def trial(tmp_path, monkeypatch):
    monkeypatch.setattr(pool.Workers, "start", lambda self: pool.InThisThread())
    return write(tmp_path, TEXT)


def test_simulate_and_compare(trial):
    data = answer("campaign", "simulate", trial, "--runs", 12)
    assert data["runs"] == sum(data["wins"].values()) + data["draws"] + data["unfinished"] == 12
    one, two, three = data["battles"]
    assert (one["played"], two["played"], three["played"]) == (12, one["wins"]["allies"], one["wins"]["axis"])
    other = trial.with_name("other.yaml")
    other.write_text(trial.read_text("utf-8") + "victory: {score: side == axis}\n", "utf-8")
    data = answer("compare", trial, other, "--runs", 6)
    assert data["second"]["wins"] == {"allies": 0, "axis": 6}
    assert any("each side scores" in line for line in data["changes"])


def test_a_run_does_not_depend_on_those_that_its_worker_played_before(tmp_path):
    simulation = Simulation(planned(tmp_path, TEXT, kit=True))
    forwards = simulation.job(0, 6)()[0]
    _unpacked.cache_clear()
    assert [simulation.job(number, 1)()[0][0] for number in range(6)[::-1]] == forwards[::-1]
    assert play_run(simulation.plan, 1_000_003) == forwards[3]


def test_findings_name_dead_branches_and_runaway_leads(tmp_path):
    simulation = Simulation(planned(tmp_path, TEXT))
    simulation.runs = [Run(side, (Fought("one", side, 0), Fought("two", side, 0))) for side in (0, 1) * 20]
    found = {each.code: each.text for each in findings(figures_of(simulation))[::-1]}
    assert found["dead-branch"] == "“Third” was never reached in 40 runs."
    assert (
        "the Allies win 100% of campaigns after winning it, and 0% after losing it" in found["runaway-lead"]
    )


def test_at_a_table_and_by_bots(trial, tmp_path):
    saved, battle = tmp_path / "club.json", tmp_path / "next.yaml"
    run("campaign", "start", trial, "-o", saved)
    typed = ("--winner", "Allies", "--medals", "2-1", "--unit", "Rangers=2")
    assert answer("campaign", "result", saved, *typed)["waiting_for"] == "answer"
    run("campaign", "choose", saved, "d5")
    run("campaign", "next", saved, "-o", battle)
    assert "{at: C4, side: allies, type: infantry, figures: 2, name: Rangers}" in battle.read_text("utf-8")
    assert answer("campaign", "undo", saved)["question"]["side"] == "allies"
    data = answer("campaign", "play", saved, "--all")
    assert data["finished"] and [each["id"] for each in data["battles"]] == ["one", "two"]
    assert answer("campaign", "play", saved, status=1) == {"error": "The campaign is over."}


def test_a_pack_gathers_a_campaigns_battles_and_installs_them(trial, tmp_path):
    run("pack", "build", trial, "-o", tmp_path / "club.hexpack")
    (tmp_path / "field.yaml").unlink()
    assert answer("pack", "install", tmp_path / "club.hexpack")["campaigns"] == ["trial-pack/trial"]
    assert {"id": "trial-pack/trial", "name": "Trial"} in answer("list")["campaigns"]
    opened = open_campaign("trial")
    copy = save_campaign_as(opened.campaign, tmp_path / "mine.yaml", opened.source)
    run("pack", "remove", "trial-pack")
    assert answer("validate", copy.path)["files"][0]["problems"] == []


def test_new_links_scenarios_in_a_row(tmp_path):
    run(
        "campaign",
        "new",
        tmp_path / "mine",
        "pegasus-bridge",
        "sword-beach",
        "--rules",
        "reserves-and-events",
    )
    said = [line["text"] for line in answer("campaign", "rules", tmp_path / "mine.yaml")["rules"]]
    assert said[:2] == ["It starts with Pegasus Bridge.", "The next battle is Sword Beach."]
