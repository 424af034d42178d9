"""Battles under house rules and under command points."""

from textwrap import dedent

from hexwright.engine.checks import validate
from hexwright.engine.core.actions import Action
from hexwright.engine.core.referee import supply_dice
from hexwright.engine.rules.command.points.pools import groups_of, pool_of, set_pool
from hexwright.engine.text.narration import tell
from hexwright.schema.opening import open_scenario
from hexwright.schema.storage.source import parse_yaml
from support.battle import ALLIES, SIDE_IDS, Battle, labels

HERE, NEXT, TWO_OFF, THREE_OFF, FAR = (6, 12), (6, 14), (6, 16), (6, 18), (0, 0)

SCENARIO = """\
kind: scenario
text: {en: {title: Test}}
sides: [{id: allies, seat: bottom, medals: 1}, {id: axis, seat: top, medals: 1}]
map: {rows: [. . . . ., . . . ., . . . . .]}
board: {size: 5x3}
units: [{at: C3, side: allies, type: infantry}, {at: C1, side: axis, type: infantry}]
"""
"""A sound scenario of six lines, to add rules to."""


def data(text):
    return parse_yaml(dedent(text)).data


def write(path, *texts):
    path.write_text("".join(dedent(text).lstrip("\n") for text in texts), "utf-8")
    return path


def problems_in(path):
    draft = open_scenario(path)
    return validate(draft.scenario, draft.source)


def zone(name, *places, **more):
    return {"id": name, "hexes": labels(*places), **more}


class Trial(Battle):
    """A battle whose rules compile. Left out, each side has one infantry, and they are far apart."""

    def __init__(self, allies=None, axis=None, ground=None, **more):
        if isinstance(more.get("rules"), str):
            more["rules"] = data(more["rules"])
        super().__init__(allies or {HERE: "infantry"}, axis or {FAR: "infantry"}, ground, **more)
        assert self.game.setup.faults == []

    def roll(self, *faces):
        """The next dice, of any kind, show these faces."""
        return self.do(supply_dice(*map(str, faces)))

    def counter(self, name, owner=0):
        """`owner` is a side, or the hex of a unit."""
        number = self.unit(owner).number if isinstance(owner, tuple) else owner
        return self.game.setup.counters.get(self.game, name, number)

    @property
    def log(self):
        return [line for event in self.events if (line := tell(self.game, event))]

    @property
    def notes(self):
        return [event.text for event in self.events if event.kind == "note"]

    @property
    def buttons(self):
        return [self.game.decision.label(self.game, action) for action in self.game.legal_actions()]

    def press(self, label):
        return self.do(self.game.legal_actions()[self.buttons.index(label)])


class Field(Trial):
    """A battle under command points. The Allied general is on `general`, and `settings` are the variant's."""

    def __init__(self, allies=None, axis=None, ground=None, *, general=HERE, settings=None, **more):
        more["variants"] = [{"use": "command-points", "with": settings or {}}, *more.get("variants", ())]
        if general:
            more["zones"] = [zone("hq", general, kind="general", side=SIDE_IDS[ALLIES])]
        super().__init__(allies, axis, ground, **more)

    def pool(self, side=ALLIES):
        return pool_of(self.game, side)

    def give(self, side=ALLIES, **values):
        """Set a side's `points`, `advantages` or `rally_bonus`."""
        for key, value in values.items():
            if key == "points":
                set_pool(self.game, side, self.pool(side)._replace(points=value))
            else:
                counter = {"advantages": "combat-advantages", "rally_bonus": "rally-bonus"}[key]
                self.game.setup.counters.put(self.game, counter, side, value)
        return self

    @property
    def points(self):
        return self.pool(0).points, self.pool(1).points

    @property
    def advantages(self):
        return tuple(self.game.setup.counters.get(self.game, "combat-advantages", side) for side in (0, 1))

    @property
    def verbs(self):
        return {action.verb for action in self.game.legal_actions()}

    def groups(self, side=ALLIES):
        """Each group by its hexes."""
        return {frozenset(self.places(group.hexes)): group for group in groups_of(self.game, side)}

    def declare(self, order, place=None, option=""):
        self.finish("volley").do(Action(order, option=option))
        return self.choose("activate", place) if place else self

    def event(self, *faces):
        return self.finish("volley").roll(*faces).do(Action("event", amount=len(faces)))

    def apply(self, option):
        return self.do(Action("apply", option=option))
