import base64
import zlib
from dataclasses import replace

import pytest

from hexwright.engine.checks import validate
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog import library
from hexwright.schema.edits import versions
from hexwright.schema.model.versions import Playtest, Version
from hexwright.schema.opening import open_scenario, save_scenario
from support.analysis import saved, skirmish


@pytest.mark.parametrize("name", library.files_of("scenario"))
def test_a_version_is_the_whole_scenario(name):
    scenario = open_scenario(name).scenario
    kept = versions.keep(scenario, "One")
    assert versions.scenario_of(kept, 0) == versions.bare(scenario)
    assert versions.current(kept) == 0


def test_versions_survive_saving_and_editing_by_hand_and_stay_out_of_the_way(tmp_path):
    path = saved(tmp_path, skirmish())
    path.write_text("# Mine\n" + path.read_text("utf-8"), "utf-8")
    plain, opened = path.read_text("utf-8"), open_scenario(path)
    game = Playtest(winner="axis", scores={"allies": 1, "axis": 2}, players="Zoë")
    save_scenario(versions.record(versions.keep(opened.scenario, "1944"), 0, game), path, opened.source)
    text = path.read_text("utf-8")
    assert text.startswith(plain) and len(text.splitlines()) - len(plain.splitlines()) < 10
    snapshot = open_scenario(path).scenario.versions[0].snapshot
    wrapped = text.replace(snapshot, f"{snapshot[:60]}\n      {snapshot[60:]}")
    path.write_text(wrapped.replace("cards: 3", "cards: 6"), "utf-8", newline="\r\n")
    edited = open_scenario(path).scenario
    assert validate(edited) == validate(versions.bare(edited))
    assert (versions.current(edited), edited.versions[0].playtests) == (None, (game,))
    assert versions.scenario_of(edited, versions.number_of(edited, "1944")) == skirmish()


def test_going_back_loses_nothing():
    later = replace(
        skirmish(needs=(3, 3)), versions=versions.keep(skirmish(), "One").versions, locks=("first",)
    )
    back = versions.go_back(later, 0)
    assert (versions.bare(back), back.locks) == (skirmish(), ("first",))
    assert versions.scenario_of(back, 1) == skirmish(needs=(3, 3))
    assert len(versions.go_back(back, 1).versions) == 2


@pytest.mark.parametrize("content", [b"", b"[1]", b"{", b"[" * 100_000, b" " * 9_000_000 + b"{}"], ids=len)
def test_a_damaged_snapshot_is_named_and_harms_nothing_else(content):
    for snapshot in (base64.b64encode(zlib.compress(content)).decode(), "né"):
        scenario = versions.keep(replace(skirmish(), versions=(Version(snapshot=snapshot),)), "Good")
        with pytest.raises(HexwrightError, match="“Version 1” cannot be read"):
            versions.go_back(scenario, 0)
        assert list(versions.readable(scenario)) == [1]


def test_names_and_winners_are_checked():
    scenario = versions.keep(skirmish(), "First draft")
    for name, message in ((" first  DRAFT", "already"), ("  ", "needs a name")):
        with pytest.raises(HexwrightError, match=message):
            versions.keep(scenario, name)
    with pytest.raises(HexwrightError, match="Did you mean “First draft”"):
        versions.number_of(scenario, "frist draft")
    with pytest.raises(HexwrightError, match="Did you mean “axis”"):
        versions.record(scenario, 0, Playtest(winner="axys"))
