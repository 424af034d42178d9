"""A small event with chosen squads, places and dice.

    day = Day(Ann=("us", "6 1 1 1", "C3"), Max=("de", "1 1 1 1", "D3"))
    day.go("Ann").fire("Max", dice="6 6")

Each player is a side, the dice that roll their squad, and where it stands. The map is open ground, 14 by 9, in two
boards. The church at G5 is an objective, and the one rally point is at B8.
"""

from functools import cache

from hexwright.api import Game
from hexwright.engine.checks import prepare
from hexwright.engine.core import referee
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.rules.hosted import host, roster
from hexwright.engine.rules.hosted.seating import BEGIN
from hexwright.engine.text.narration import tell
from hexwright.schema.base.data import freeze, merged, thaw
from hexwright.schema.base.records import read_record
from hexwright.schema.model.board import Board
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.opening import open_scenario

EVENT = "sainte-mere-eglise-event"
RALLY = "B8"
_BOARD = {"size": "14x9"}
_SIDES = {"us": 0, "de": 1}


@cache
def bundled():
    return prepare(open_scenario(EVENT).scenario)


def field(settings=None, rules=None, **more):
    """`settings` are the variant's parameters. `rules` lie over the variant."""
    hexes = list(read_record(Board, _BOARD).hexes())
    halves = [" ".join(at.label for at in hexes if (at.col < 14) == west) for west in (True, False)]
    own = merged(
        {"command": {"with": {"rally_zone": "rally"}}, "factions": {"americans": {"board_die": 2}}},
        rules or {},
    )
    return read_scenario(
        {
            "ruleset": "squad-battles",
            "variants": [
                {"use": "round-robin", "with": {"rally_points": 1, **(settings or {})}},
                {"embedded": {"id": "own", "name": "Own", "rules": own}},
            ],
            "board": _BOARD,
            "sides": [
                {"id": "allies", "name": "Americans"},
                {"id": "axis", "name": "Germans", "seat": "top"},
            ],
            "medals": [{"at": "G5", "name": "the church"}],
            "zones": [
                {"id": "west", "kind": "board", "number": 1, "hexes": halves[0]},
                {"id": "east", "kind": "board", "number": 2, "hexes": halves[1]},
                {"id": "road", "kind": "entry", "side": "axis", "hexes": "N1"},
                {"id": "rally", "hexes": RALLY},
            ],
            **more,
        }
    )


@cache
def _setup(settings):
    return prepare(field(thaw(settings)))


class Day:
    """Whatever acts returns the day, so that calls can be chained."""

    def __init__(self, setup=None, *, seed=0, settings=None, **players):
        self.game = Game(setup or _setup(freeze(settings or {})), seed)
        self.log = [tell(self.game, event) for event in self.game.events]
        for name, (side, dice, _) in players.items():
            self.enlist(name, side, dice)
        if players:
            self._seat({name: at for name, (_, _, at) in players.items()})

    def enlist(self, name, side, dice):
        """The lot is drawn again and again until it gives the side that is wanted."""
        self.do(host.sign_up(name))
        others = {each.number: each.side for each in roster.entrants(self.game) if each.enlisted}
        for number in others:
            roster.update(self.game, number, side=1 - _SIDES[side])
        while True:
            trial = self.game.copy()
            trial.apply(referee.supply_dice(*dice.split()))
            trial.apply(host.roll_squad(self[name].number))
            if roster.named(trial, name).side == _SIDES[side]:
                break
            self.game.shuffler.below(2)
        self.do(referee.supply_dice(*dice.split()), host.roll_squad(self[name].number))
        assert not self.game.supplied
        for number, was in others.items():
            roster.update(self.game, number, side=was)

    def _seat(self, places):
        """Real dice hold up the first drop, so that every unit can be put down by hand."""
        self.do(host.play("real-dice"), BEGIN)
        for name, at in places.items():
            self.do(referee.put_unit(self[name].unit, self.hex(at)))
        self.do(host.play("rolled-dice"))
        while self.game.round < 2:
            self.do(self.game.legal_actions()[-1])
        for name, at in places.items():
            assert self.unit(name).hex == self.hex(at)
            roster.update(self.game, self[name].number, objectives=0)
        self.game.scores[:] = [0, 0]

    def __getitem__(self, name):
        return roster.named(self.game, name)

    def unit(self, name):
        return self.game.pieces[self[name].unit]

    def figures(self, name):
        return sorted(self.unit(name).condition.profile.figures)

    def hex(self, label):
        return self.game.grid.number(self.game.setup.scenario.board.parse(label))

    def names(self, group):
        return [each.name for each in group(self.game)]

    @property
    def asked(self):
        return self.game.decision.kind

    @property
    def labels(self):
        return [self.game.decision.label(self.game, action) for action in self.game.legal_actions()]

    def do(self, *actions):
        for action in actions:
            self.log += [tell(self.game, event) for event in self.game.apply(action)]
        return self

    def pick(self, label, dice=""):
        if dice:
            self.do(referee.supply_dice(*dice.split()))
        return self.do(self.game.legal_actions()[self.labels.index(label)])

    def until(self, condition):
        """Everybody does nothing, and takes the last choice, until something is so."""
        for _ in range(500):
            if condition():
                return self
            self.do(self.game.legal_actions()[-1])
        raise AssertionError("waited in vain")

    def go(self, name):
        return self.until(lambda: self.asked == "act" and roster.up(self.game).name == name)

    def next_turn(self):
        turn = self.game.round
        return self.until(lambda: self.game.round > turn)

    def give(self, name, points):
        return self.do(host.correct_score(self[name].number, points, "for a test"))

    def fire(self, name, dice, manner="normal"):
        """Dice that are not given show 1."""
        target = self[name].unit
        shots = (
            a for a in self.game.legal_actions() if (a.verb, a.target, a.option) == ("fire", target, manner)
        )
        return self.roll(next(shots), dice)

    def assault(self, at, dice):
        return self.roll(Action("assault", self.game.decision.unit, self.hex(at)), dice)

    def roll(self, action, dice):
        self.do(referee.supply_dice(*dice.split(), *"1" * 40), action)
        while self.asked in ("casualties", "assault-support", "support"):
            self.do(DONE)
        return self.do(referee.supply_dice())
