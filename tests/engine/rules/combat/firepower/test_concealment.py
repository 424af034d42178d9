"""A concealed unit is hidden from the other side's view, log, picture and bot."""

import pytest

from hexwright.engine.base.chance import Stream
from hexwright.engine.bots import make_bot
from hexwright.engine.core.actions import Action
from hexwright.engine.play.snapshot import snapshot
from hexwright.engine.text.narration import tell
from support.squads import Fight

WOODS = dict.fromkeys(("F5", "G5", "F7"), "forest")


def test_it_cannot_be_fired_at():
    fight = Fight(["A5 sherman"], ["F5 squad concealed"], WOODS).activate("A5")
    assert not fight.options("fire")
    assert fight.game.refusal(fight.shot("F5")) == "Only a unit that is seen on the map can be fired at."


@pytest.mark.parametrize(("end", "hidden"), [("D5", True), ("E5", False)])
def test_an_adjacent_enemy_reveals_it(end, hidden):
    fight = Fight(["A5 sherman"], ["F5 squad concealed"], WOODS).activate("A5").move(end)
    assert fight.unit("F5").hidden == hidden


def test_firing_or_being_seen_in_the_open_reveals_it():
    fight = Fight(["F5 squad concealed", "F7 squad concealed", "G5 squad concealed"], ["A5 squad"], WOODS)
    fight.activate("F5").fire("A5", "1 1 1 1").activate("F7").move("E7").done().activate("G5").move("H5")
    assert [fight.unit(at).hidden for at in ("F5", "E7", "H5")] == [False, False, True]


def test_a_vehicle_is_concealed_only_in_cover():
    fight = Fight(["A5 squad"], ["F5 panther concealed", "H5 panther concealed"], WOODS)
    assert [fight.unit(at).hidden for at in ("F5", "H5")] == [True, False]


def known(fight, player):
    """All that a player is shown."""
    game, view = fight.game, fight.game.view(player)
    units = [(p.number, p.hex, p.name, p.figures, p.troops, p.status) for p in (*view.pieces, *view.enemies)]
    log = [tell(game, event) for event in view.seen(fight.events)]
    return units, log, view.seen(fight.events), snapshot(game, player).units, view.legal_actions()


def ambush(first, second):
    fight = Fight(
        ["A5 sherman", "A7 mortar-squad"],
        [f"F5 {first} concealed", f"F7 {second} concealed"],
        WOODS,
        first="axis",
    )
    return fight.activate("F5").move("G5").done().activate("F7").take("op-fire").done()


def test_nothing_shown_to_the_enemy_depends_on_what_is_concealed():
    one, other = ambush("panther", "squad"), ambush("elite-squad anti-tank", "machine-gun-squad")
    assert known(one, "allies") == known(other, "allies")
    assert known(one, "axis") != known(other, "axis")
    assert "A concealed unit moves from F5 to G5." in known(one, "allies")[1]
    markers = [
        (u.at.label, u.squad.stance) for u in snapshot(one.game, "allies").units if u.type == "concealed"
    ]
    assert markers == [("G5", "fatigued"), ("F7", "op-fire")]


def test_the_bot_plays_the_same_whatever_is_concealed():
    def choices(fight):
        bot, view, made = make_bot("greedy", 1, "allies"), fight.game.view("allies"), []
        while view.decision and fight.unit("F7").hidden and fight.unit("G5").hidden and len(made) < 3:
            made.append(bot.choose(view))
            fight.do(made[-1])
        return made

    first = choices(ambush("panther", "squad"))
    assert len(first) > 1
    assert first == choices(ambush("squad regular", "squad anti-tank"))


def test_a_shell_that_misses_does_not_give_away_its_armor():
    fight = Fight(["A5 squad mortar"], ["F5 panther concealed"], WOODS).activate("A5")
    fight.do(Action("fire", 0, fight.hex("F5"), option="normal"), "6 1 6 1 1 1 1 1 1")
    assert known(fight, "allies")[1][-1] == "A concealed unit at F5 defends. That leaves no hits."


def test_a_guess_deals_the_concealed_out_again():
    fight = Fight(
        ["A5 squad"],
        ["F5 panther concealed", "F7 squad concealed", "F9 squad concealed"],
        WOODS | {"F9": "town"},
    )
    view = fight.game.view("allies")
    guesses = [view.guess(Stream.named(seed, "test")) for seed in range(20)]
    assert {fight.label(game.pieces[2]) for game in guesses} == {"F5", "F7"}
    assert all(game.occupied == fight.game.occupied for game in guesses)
    assert fight.label(fight.game.pieces[2]) == "F5"
