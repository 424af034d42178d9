"""Decisions that the screen has never met, and rules that break."""

from dataclasses import dataclass

import pytest

from hexwright.editor.art import marks
from hexwright.engine.bots import Bot
from hexwright.engine.core.actions import Action, BrokenRule, Event
from hexwright.engine.core.seams.command import CommandSystem
from hexwright.engine.core.steps import Decision
from hexwright.schema.base.hexes import Hex
from support.battle import position
from support.window import words

HERE, THERE = (6, 12), (2, 12)


@dataclass
class Omen(Decision):
    kind = "omen"
    side: int

    def actions(self, game):
        return [
            Action("pray", option="to-mars"),
            Action("pray", option="for-doom"),
            Action("pray", option="in-vain"),
            Action("bless", 0),
            Action("curse", target=1),
            Action("dig", hex=game.grid.number(Hex(4, 4))),
        ]

    def prompt(self, game):
        return "Read the omens."

    def carry_out(self, game, action):
        if action.option == "for-doom":
            raise BrokenRule("The rule “doom” divides by zero.")
        if action.option == "in-vain":
            raise KeyError("altar")
        game.emit(Event("note", text=f"Chose {action.verb}."))
        game.push(self)


class Oracle(CommandSystem):
    title = "Oracle"

    def turn(self, game, side):
        game.push(Omen(side))

    def status(self, game, side):
        return {"Favour": str(7 + side)}

    def markers(self, game):
        return [(0, game.pieces[0].hex, "Priest")]


def under(command):
    return position({HERE: "infantry"}, {THERE: "infantry"}, rules={"command": command})


@pytest.fixture
def table(sit_down, plug_in):
    plug_in("command", "oracle", Oracle)
    return sit_down(under("oracle"))


def test_an_unknown_decision_is_played_by_its_shape(table):
    assert "Read the omens." in table.said and not table.mode.tray.hand.isVisible()
    assert "Favour: 7" in words(table.mode.record) and "Favour: 8" in words(table.mode.record)
    assert [(mark.at, mark.side) for mark in table.marks(marks.Figure)] == [(HERE, "allies")]
    assert table.buttons == ["To mars", "For doom", "In vain"]
    table.keys("1")
    table.click(HERE, THERE, (4, 4), (0, 0))
    assert table.log.splitlines()[-4:] == ["Chose pray.", "Chose bless.", "Chose curse.", "Chose dig."]
    assert table.banner == "That cannot be done now. Read the omens."


@pytest.mark.parametrize(
    ("answer", "message"),
    [("For doom", "The rule “doom” divides by zero."), ("In vain", "A plug-in failed: KeyError: 'altar'")],
)
def test_a_rule_that_breaks_stops_the_game_with_its_message(table, answer, message):
    table.press("To mars")
    table.point_at(answer)
    table.press(answer)
    assert f"The game cannot go on\n{message}" in table.said
    table.click(HERE)
    assert table.play.position == 1
    table.press("Take back")
    assert "Read the omens." in table.said


def test_a_part_that_fails_when_it_is_only_asked_stops_the_game_too(sit_down, plug_in):
    class Mute(Oracle):
        def status(self, game, side):
            raise ValueError("no words")

    plug_in("command", "mute", Mute)
    assert "ValueError: no words" in sit_down(under("mute")).said


def test_a_game_that_cannot_start_says_why(open_window, plug_in):
    class Stillborn(Oracle):
        def start(self, game):
            raise BrokenRule("The triggers “a” and “b” set each other off.")

    plug_in("command", "stillborn", Stillborn)
    editor = open_window(under("stillborn"))
    with editor.answering("OK") as asked:
        editor.keys("F5")
    assert "set each other off" in asked[0] and editor.window.mode.id == "design"


def test_a_bot_that_fails_is_named(table, plug_in):
    class Broken(Bot):
        def choose(self, view):
            return 1 / 0

    plug_in("bot", "broken", Broken)
    table.mode.screen.seat("allies", "broken")
    table.wait()
    assert "The bot “broken” failed: ZeroDivisionError" in table.said
