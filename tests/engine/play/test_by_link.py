import base64
import json
import random
import zlib
from dataclasses import replace

import pytest

from hexwright import api
from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.play import logs
from hexwright.engine.play.by_link import ANSWER, ASK, HOLD, LinkGame, is_news
from hexwright.engine.play.codes import MARK, BadCode, Code, for_players, version_of
from hexwright.engine.play.results import feedback_in, result_file
from hexwright.engine.play.secrecy import Secrecy
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits import versions
from hexwright.schema.model.scenario import Briefing
from support.battle import position

NEAR, FAR = (4, 12), (4, 14)


def duel(**more):
    """Half of the deck is Ambushes, and each side holds five cards."""
    scenario = position({NEAR: "infantry"}, {FAR: "infantry"})
    counts = {
        name: {"count": 9 * (name in ("ambush", "direct-from-hq"))} for name in rules_for(scenario).cards
    }
    sides = [
        {"id": "allies", "cards": 5, "medals": 1},
        {"id": "axis", "seat": "top", "cards": 5, "medals": 1},
    ]
    return position({NEAR: "infantry"}, {FAR: "infantry"}, rules={"cards": counts}, sides=sides, **more)


@pytest.fixture(scope="module")
def setup():
    return prepare(duel())


def go(play, choose):
    """Until the turn must be sent, or the game is over."""
    while play.awaits_person or play.awaits_bot:
        if play.awaits_bot:
            play.accept(play.thinker()())
        else:
            play.apply(choose(list(play.facts.labels)))
    assert not play.failure
    return play


def assault(actions):
    wanted = (
        each for each in actions if each.verb in ("play", "order", "battle") and each.option != "ambush"
    )
    return next(wanted, actions[-1])


def opened(setup, link):
    return LinkGame.of(setup, Code.read(link))


@pytest.mark.parametrize(("name", "variant"), [("pegasus-bridge", "hidden-mines"), ("outpost-snipe", "")])
def test_a_turn_is_one_link_and_the_opponent_gets_the_same_game(name, variant):
    scenario = api.load(name)
    setup, chance = prepare(api.with_variant(scenario, variant) if variant else scenario), random.Random(2)
    play = LinkGame.start(setup, 0, seed=5)
    for _ in range(6):
        go(play, chance.choice)
        last = next((e for e in play.recent_events() if e.kind in ("turn-started", "turn-ended")), None)
        assert play.awaits_sending and not (last and last.kind == "turn-started" and last.side == play.side)
        other = opened(setup, play.send())
        assert (other.side, other.awaits_person) == (1 - play.side, True)
        assert [step.check for step in other.history.steps] == [step.check for step in play.history.steps]
        assert Secrecy().open_sides(other) == {other.side}
        play = other
    play.watch()
    assert play.position + 1 == play.seen[play.side] < len(play.history)
    assert Secrecy().open_sides(play) == {play.side}


@pytest.mark.parametrize(
    ("orders", "ambushes", "is_asked"), [(ANSWER, 1, False), (HOLD, 0, False), (ASK, 0, True)]
)
def test_standing_orders_decide_an_ambush(setup, orders, ambushes, is_asked):
    defender = LinkGame.start(setup, 1, seed=1)
    assert "ambush" in defender.facts.hands[1]
    defender.orders[1] = orders
    play = go(opened(setup, defender.send()), assault)
    played = [event.words[0] for event in play.recent_events() if event.kind == "played" and event.side == 1]
    assert played == ["ambush"] * ambushes
    assert (play.game.active == 0) == is_asked


def test_one_who_wants_to_be_asked_is_asked_without_the_card_too(setup):
    games = (LinkGame.start(setup, 1, seed) for seed in range(200))
    defender = next(each for each in games if "ambush" not in each.facts.hands[1])
    defender.orders[1] = ASK
    asked = opened(setup, go(opened(setup, defender.send()), assault).send())
    assert asked.moment.is_stand_in and list(asked.facts.labels) == [DONE]


def test_taking_back_gives_the_same_dice_and_stops_at_what_was_sent(setup):
    def rolls():
        return [event.words for event in play.recent_events() if event.kind == "attacked"]

    play = go(LinkGame.start(setup, 0, seed=1), assault)
    first = rolls()
    while play.can_take_back:
        play.take_back()
    assert (len(play.history), rolls()) == (1, [])
    assert go(play, assault) and rolls() == first != []
    steps, other = len(play.history), opened(setup, play.send())
    for each in (play, other):
        each.take_back()
        each.seek(1)
        each.play_on()
        assert len(each.history) == steps


def test_a_turn_names_no_card_even_when_it_is_unpacked(setup):
    text = go(LinkGame.start(setup, 0, seed=1), assault).turn_file()
    word = text.partition(MARK)[2].strip()
    plain = zlib.decompress(base64.b32decode(word.upper()).lstrip(b"\0")).decode()
    assert len(text) < 400 and not any(card in text + plain for card in setup.rules.cards)


def test_any_cut_or_altered_letter_is_noticed_and_a_mail_programs_wrapping_is_not(setup):
    link = "file:///page.html" + go(LinkGame.start(setup, 0, seed=1), assault).send()
    code, start = Code.read(link), link.index(MARK) + len(MARK)
    wrapped = "\r\n> ".join(link[n : n + 40] for n in range(0, len(link), 40))
    assert (
        Code.read(f"Your move: <{wrapped}> good luck") == Code.read(link.replace("#", "%23").upper()) == code
    )
    for index in range(start, len(link)):
        with pytest.raises(BadCode, match="cut short or has been altered"):
            Code.read(link[:index])
        # A compressed stream has a few bits that mean nothing.
        try:
            assert Code.read(link[:index] + "ab"[link[index] == "a"] + link[index + 1 :]) == code
        except BadCode as error:
            assert "altered" in str(error)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": "00000000"}, "another version"),
        ({"seed": 2}, "would go differently"),
        ({"steps": [800] * 9}, "would go differently"),
        ({"steps": [-1] * 9}, "altered"),
        ({"seen": (1, 99)}, "altered"),
        ({"side": 2}, "altered"),
    ],
)
def test_a_turn_that_does_not_fit_is_refused(setup, change, words):
    code = Code.read(go(LinkGame.start(setup, 0, seed=1), assault).send())
    with pytest.raises(BadCode, match=words):
        opened(setup, MARK + code._replace(**change).word)


@pytest.mark.parametrize(
    ("text", "words"), [("hello", "not a turn"), ("#turn=" + "a" * 200_000, "too long")], ids=len
)
def test_what_is_no_turn_is_refused(text, words):
    with pytest.raises(BadCode, match=words):
        Code.read(text)


def test_a_turn_must_go_on_from_the_game_in_hand():
    kept = Code("", 1, {}, [1, 2], "")
    assert [is_news(kept, kept._replace(steps=steps)) for steps in ([1], [1, 2], [1, 2, 3])] == [
        False,
        False,
        True,
    ]
    with pytest.raises(BadCode, match="does not follow"):
        is_news(kept, kept._replace(steps=[1, 3, 3]))


def test_a_referees_step_cannot_be_sent(setup):
    play = LinkGame.start(setup, 0, seed=1)
    play.apply(Action("set-score", target=1, amount=0))
    with pytest.raises(BadCode, match="referee"):
        play.send()


def test_a_version_goes_by_play_and_not_by_words():
    scenario = api.load("trebia")
    reworded = versions.keep(
        replace(scenario, text={"en": Briefing(title="New", notes="x")}, art="map-symbols"), "A"
    )
    assert version_of(scenario) == version_of(reworded) == version_of(for_players(scenario))
    others = (replace(scenario, units=scenario.units[1:]), api.with_variant(scenario, "growing-hand"))
    assert len({version_of(each) for each in (scenario, *others)}) == 3


def test_a_result_replays_and_has_its_comments_and_version(setup, tmp_path):
    play = LinkGame.start(setup, 0, seed=1)
    while not go(play, assault).game.outcome():
        play = opened(setup, play.send())
    assert play.awaits_sending and not opened(setup, play.send()).awaits_sending
    (path := tmp_path / "result.json").write_bytes(result_file(play.history, " Zoë ", "Too <b>short</b>"))
    history, feedback = logs.replay(path), feedback_in(path)
    assert (history.differs_at, history.game.outcome()) == (None, play.game.outcome())
    assert (feedback.player, feedback.comments) == ("Zoë", "Too <b>short</b>")
    assert feedback.version == version_of(history.setup.scenario) == version_of(duel())
    assert json.loads(path.read_bytes())["seats"] == {"allies": None, "axis": None}
