"""Small campaigns of one small battle."""

import textwrap
from dataclasses import replace

from frozendict import frozendict

from hexwright.engine.play.campaigns import checks
from hexwright.engine.play.campaigns.interludes import Interlude
from hexwright.engine.play.campaigns.progress import Progress
from hexwright.schema.campaign_files import kits, open_campaign
from hexwright.schema.edits.campaigns import with_rules_of

FIELD = """\
kind: scenario
text: {en: {title: The field}}
board: {size: 7x5}
sides:
  - {id: allies, seat: bottom, cards: 5, medals: 2}
  - {id: axis, seat: top, cards: 5, medals: 2}
first: allies
map:
  legend: {R: river}
  rows: [". . . . . . .", ". . . . . .", ". . . . . . .", ". . . . . .", "R . . . . . ."]
units:
  - {at: C4, side: allies, type: infantry, name: Rangers}
  - {at: E4, side: allies, type: armor}
  - {at: C2, side: axis, type: infantry}
  - {at: E2, side: axis, type: armor}
"""
HEAD = "kind: campaign\nname: Trial\n"
SIDES = "sides: [{id: allies}, {id: axis}]\n"


def write(folder, text, field=FIELD):
    """The text starts on line 4 if it has no sides of its own."""
    (folder / "field.yaml").write_text(field, "utf-8")
    text = textwrap.dedent(text).lstrip("\n")
    path = folder / "trial.yaml"
    path.write_text(HEAD + SIDES * ("\nsides:" not in f"\n{text}") + text, "utf-8")
    return path


def planned(folder, text, field=FIELD, kit=False):
    opened = open_campaign(write(folder, text, field))
    campaign = opened.campaign
    if kit:
        campaign = with_rules_of(campaign, open_campaign(kits()["reserves-and-events"]).campaign)
    return checks.prepare(campaign, opened.source)[0]


def started(folder, text, seats=("", ""), **options):
    return Progress.start(planned(folder, text, **options), 1, seats)


def won(progress, winner, medals=None, units=None, **values):
    """`units` has the figures that named units are left with."""
    blank = progress.blank_result()
    fates = {id_: replace(blank.units[id_], figures=left) for id_, left in (units or {}).items()}
    medals = medals or ((2, 1), (1, 2))[winner]
    return progress.recorded(
        replace(blank, winner=winner, medals=medals, units=frozendict({**blank.units, **fates}), **values)
    )


def choosing(progress, *labels):
    for label in labels:
        progress = progress.answered([option.label for option in progress.question.options].index(label))
    return progress


def load_dice(monkeypatch, *rolls):
    """The faces that come up before each battle, from the first on."""
    fire = Interlude._fire

    def loaded(self, rules, side=0):
        if self.has_board and "loaded" not in self.game.state:
            self.game.state["loaded"] = True
            self.game.supplied = tuple(rolls[len(self.standing.results)].split())
        return fire(self, rules, side)

    monkeypatch.setattr(Interlude, "_fire", loaded)
