"""Positions for tests of squad battles, with chosen dice.

    fight = Fight(allies=["A5 squad", "A5 sherman"], axis=["D5 squad officer+regular pinned"], ground={"D5": "forest"})
    fight.activate("A5 sherman").fire("D5", dice="6 5 1")

A unit is its hex and type, then any of: figures joined by `+`, a badge, `@token`, `pinned`, `disrupted`, `light`,
`heavy`, `fatigued`, `op-fire`, `concealed` and `aboard`. It is found again by its hex, and its type or its place in
the stack. The Allies act first. Each side has a spare squad in a walled corner, so no game ends early.
"""

from hexwright.api import Game
from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.referee import supply_dice
from hexwright.engine.rules.command.actions.resources import RESOURCES, Held, resources_of
from hexwright.engine.text.narration import tell
from hexwright.schema.base.data import merged, thaw
from hexwright.schema.base.records import read_record
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.board import Board
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.opening import open_scenario

BOARD = {"size": "20x13"}
SPARES = ("A13", "T13")
_WALLS = dict.fromkeys(("A12", "B13", "S12", "S13"), "forest")
_SHAKEN = {"pinned": 1, "light": 1, "disrupted": 2, "heavy": 2}
_DERIVED = {key: thaw(open_scenario("villers-bocage").scenario.rules[key]) for key in ("units", "badges")}
_RULES = rules_for(read_scenario({"ruleset": "squad-battles", "rules": _DERIVED}))


def unit(side, words):
    at, kind, *rest = words.split()
    found, squad = {"at": at, "side": side, "type": kind}, {}
    for word in rest:
        if word in _SHAKEN:
            squad["shaken"] = _SHAKEN[word]
        elif word in ("fatigued", "op-fire"):
            squad["stance"] = word
        elif word in ("concealed", "aboard"):
            squad[word] = True
        elif word.startswith("@"):
            squad.setdefault("tokens", []).append(word[1:])
        elif word in _RULES.badges:
            found["badge"] = word
        else:
            squad["figures"] = word.split("+")
    return found | {"squad": squad}


def position(allies=(), axis=(), ground=None, *, hq=({}, {}), roads=(), rules=None, **more):
    """A scenario. `ground` gives a hex's terrain and obstacles; `more` is written as in a file."""
    painted, obstacles = dict(_WALLS), []
    for at, words in (ground or {}).items():
        for word in words.split():
            if word in _RULES.obstacles:
                obstacles.append({"at": at, "type": word})
            else:
                painted[at] = word
    board = read_record(Board, BOARD)
    rows = [" ".join(painted.get(at.label, ".") for at in board.row_hexes(row)) for row in range(board.rows)]
    sides = {"allies": (*allies, f"{SPARES[0]} squad"), "axis": (*axis, f"{SPARES[1]} squad")}
    return read_scenario(
        {
            "ruleset": "squad-battles",
            "board": BOARD,
            "sides": [
                {"id": "allies", "seat": "bottom", "cards": 0, "headquarters": hq[0]},
                {"id": "axis", "seat": "top", "cards": 0, "headquarters": hq[1]},
            ],
            "map": {"legend": {name: name for name in painted.values()}, "rows": rows},
            "obstacles": obstacles,
            "paths": [{"type": "road", "route": route} for route in roads],
            "units": [unit(side, words) for side, units in sides.items() for words in units],
            "rules": merged(_DERIVED, rules or {}),
            **more,
        }
    )


class Fight:
    """A game that is driven by hex labels. Whatever acts returns the fight, so that calls can be chained."""

    def __init__(self, *forces, hand="", **more):
        self.scenario = position(*forces, **more)
        self.game = Game(prepare(self.scenario), 0)
        self.events = list(self.game.events)
        if hand:
            cards = tuple(Held(card, _deck_of(card)) for card in hand.split())
            self.game.state[RESOURCES[0]] = self.resources()._replace(hand=cards)

    def hex(self, label):
        return self.game.grid.number(self.scenario.board.parse(label))

    def label(self, piece):
        return self.game.grid.label(piece.hex)

    def unit(self, words):
        if not isinstance(words, str):
            return words
        at, _, which = words.partition(" ")
        stack = sorted(self.game.at[self.hex(at)], key=lambda piece: piece.number)
        return stack[int(which or 0)] if which.isdecimal() or not which else _of_type(stack, which)

    def resources(self, side=0):
        return resources_of(self.game, side)

    @property
    def asked(self):
        return self.game.decision.kind

    @property
    def active(self):
        return self.game.pieces[self.game.decision.unit]

    @property
    def log(self):
        return [line for event in self.events if (line := tell(self.game, event))]

    def happened(self, kind):
        return [event for event in self.events if event.kind == kind]

    def options(self, verb):
        return [action for action in self.game.legal_actions() if action.verb == verb]

    def moves(self):
        return {self.game.grid.label(action.hex) for action in self.options("move")}

    def do(self, action, dice=""):
        if dice:
            self.dice(dice)
        self.events += self.game.apply(action)
        return self

    def dice(self, faces):
        return self.do(supply_dice(*faces.split()))

    def done(self, dice=""):
        return self.do(DONE, dice)

    def take(self, verb, dice="", **fields):
        """The one legal action with a verb, and these fields."""
        (action,) = (a for a in self.options(verb) if all(getattr(a, k) == v for k, v in fields.items()))
        return self.do(action, dice)

    def activate(self, words):
        return self.do(Action("activate", self.unit(words).number))

    def move(self, label, dice=""):
        return self.do(Action("move", self.active.number, self.hex(label)), dice)

    def shot(self, target, manner="normal", volley=0):
        verb = "fire-and-move" if self.active.moved else "fire"
        return Action(verb, self.active.number, target=self.unit(target).number, option=manner, amount=volley)

    def fire(self, target, dice="", manner="normal"):
        """Fire with no support."""
        self.do(self.shot(target, manner), dice)
        return self.done() if self.game.decision and self.asked == "support" else self

    def odds(self, action):
        return self.game.decision.odds(self.game, action)

    def finish_round(self, until=""):
        """Both sides do nothing more, until the next round starts or some kind of question is asked."""
        now = self.game.round
        while self.game.round == now and self.game.decision and self.asked != until:
            self.do(DONE if DONE in self.game.legal_actions() else self.game.legal_actions()[0])
        return self


def _of_type(stack, name):
    return next(piece for piece in stack if piece.troops.type == name)


def _deck_of(card):
    return next(name for name, deck in _RULES.decks.items() if card in deck.cards)


def figures(piece):
    return sorted(piece.condition.profile.figures)
