"""The ruleset `ancients`: the worked cases of its rules sheet, and then the rules that those leave out."""

from collections import Counter

import pytest

from hexwright.engine.bots.playing import play
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.referee import supply_dice
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.board import Board
from support.battle import Battle


def at(label):
    return tuple(Board().parse(label))


def placed(text):
    """`G6 bowmen, G3 auxilia 2/4`. A second unit in a hex is its leader."""
    return [(at(entry.split()[0]), " ".join(entry.split()[1:])) for entry in text.split(",") if entry]


class Field(Battle):
    """The Allies, at the bottom, have played a card that orders all who matter."""

    def __init__(self, ours, theirs, ground="", card="four-centre", hand="", their_hand="two-left", **more):
        sides = [placed(ours), placed(theirs)]
        units = [
            {"at": label(place), "side": side, "type": words.split()[0]}
            for side, army in zip(("allies", "axis"), sides, strict=True)
            for place, words in army
        ]
        super().__init__(
            None,
            None,
            dict(placed(ground)),
            ruleset="ancients",
            units=units,
            hand=f"{card} {hand}",
            their_hand=their_hand,
            **more,
        )
        for piece, (_, words) in zip(self.game.pieces, sides[0] + sides[1], strict=True):
            piece.figures = int(words.split()[1]) if " " in words else piece.figures
        self.card = card

    def unit(self, place):
        return next(iter(self.game.at.get(self.hex(place), ())), None)

    def hex(self, place):
        return super().hex(at(place) if isinstance(place, str) else place)

    def dice(self, faces=""):
        """Later dice show helmets, which miss unless a leader is about."""
        return self.do(supply_dice(*faces.split(), *["helmet"] * 30))

    def begin(self):
        return self.play(self.card)

    def fight(self, place, target, faces):
        return (self if self.ordered else self.begin()).attack(place, target, faces)

    def labelled(self, verb):
        return {label(place) for place in self.options(verb)}

    def answer(self, words):
        game = self.game
        return self.do(
            next(a for a in game.legal_actions() if game.decision.label(game, a).startswith(words))
        )

    def take(self, *places):
        for place in places:
            self.do(Action("pick", self.unit(place).number))
        return self

    @property
    def with_orders(self):
        return {label(place) for place in self.ordered}

    def types(self, place):
        return [piece.troops.type for piece in self.game.at.get(self.hex(place), ())]


def label(place):
    return Hex(*place).label


def test_fire():
    field = Field("G7 bowmen", "G4 medium-infantry").fight("G7", "G4", "medium swords")
    assert (field.figures("G4"), field.rolled) == (3, [2])
    assert Field("G8 bowmen", "G4 medium-infantry").begin().move("G8", "G7").odds("G7", "G4").dice == 1
    assert Field("G7 bowmen", "G4 medium-infantry, H7 auxilia").begin().odds("G7", "G4").dice == 0
    assert Field("G7 bowmen", "G4 medium-infantry, H7 leader").begin().odds("G7", "G4").dice == 2


def test_swords():
    field = Field("G6 light-infantry", "G5 auxilia").fight("G6", "G5", "swords light  swords light helmet")
    assert (field.figures("G5"), field.figures("G6"), field.rolled) == (3, 2, [2, 3])


def test_helmets():
    field = Field("G6 medium-infantry, H6 leader", "G5 heavy-infantry")
    field.fight("G6", "G5", "helmet helmet heavy medium")
    assert (field.figures("G5"), field.rolled, field.figures("G6")) == (1, [4, 5], 4)


def test_evade():
    field = Field("G6 heavy-infantry", "G5 light-cavalry").fight(
        "G6", "G5", "light swords swords flag helmet"
    )
    assert field.answer("Yes").labelled("pick") == {"F3", "G3", "H3"}
    field.choose("pick", "G3")
    assert (field.figures("G3"), field.rolled, field.asking) == (2, [5], "axis card")


def test_an_evader_that_dies_gives_no_momentum():
    field = (
        Field("G6 heavy-infantry", "G5 light-cavalry 1, A1 auxilia").fight("G6", "G5", "light").answer("Yes")
    )
    assert (field.scores, field.asking) == ((1, 0), "axis card")


@pytest.mark.parametrize(
    ("attacker", "target", "may"),
    [
        ("heavy-cavalry", "medium-cavalry", True),
        ("auxilia", "medium-cavalry", True),
        ("light-cavalry", "medium-cavalry", False),
        ("medium-cavalry", "medium-cavalry", False),
        ("warriors", "heavy-cavalry", True),
        ("heavy-cavalry", "heavy-cavalry", False),
        ("light-cavalry", "slingers", True),
        ("warriors", "auxilia", False),
        ("warriors", "light-infantry, F4 auxilia, G4 auxilia", False),
    ],
)
def test_who_may_evade(attacker, target, may):
    assert (Field(f"G6 {attacker}", f"G5 {target}").fight("G6", "G5", "").rolled == []) == may


def test_short_retreat():
    field = Field("G6 bowmen", "G3 light-cavalry").fight("G6", "G3", "flag heavy")
    assert field.labelled("retreat") == {"F1", "G1", "H1"}
    assert field.choose("retreat", "G1").figures("G1") == 1


def test_support():
    theirs = "G5 medium-infantry, G5 leader, F5 auxilia, H5 auxilia"
    field = Field("G6 auxilia", theirs).fight("G6", "G5", "flag flag flag")
    assert {"F4", "G4"} <= field.labelled("retreat")
    assert "G5" not in field.labelled("retreat")
    assert (field.choose("retreat", "G4").types("G4"), field.rolled) == (["medium-infantry", "leader"], [3])
    field = Field("G6 auxilia", theirs).fight("G6", "G5", "flag flag heavy  heavy heavy heavy heavy")
    assert field.choose("retreat", "G5").rolled == [3, 4]


def test_warriors():
    field = Field("G6 medium-infantry", "G5 warriors").fight("G6", "G5", "medium flag light light")
    field.choose("retreat", "G5")
    assert (field.figures("G5"), field.rolled, field.odds("G5", "G6").dice) == (3, [4, 4], 3)


def test_warriors_move_two_only_into_a_fight_and_must_then_attack():
    field = Field("G7 warriors", "G4 auxilia").begin()
    assert {label(end) for end in field.reach("G7")} == {"F7", "H7", "F6", "G6", "F8", "G8", "G5", "H5"}
    field.move("G7", "G5")
    assert "must attack" in field.game.refusal(DONE)


def test_leader_casualty():
    def attacked(faces, blocks=""):
        return Field("G6 auxilia", f"G5 medium-infantry {blocks}, G5 leader, A1 auxilia").fight(
            "G6", "G5", faces
        )

    field = attacked("medium swords flag  helmet helmet")
    assert (field.scores, field.labelled("retreat")) == ((1, 0), {"F4", "G4"})
    field = attacked("medium swords flag  helmet swords")
    assert field.scores == (0, 0)
    assert "G5" in field.labelled("retreat")
    field = attacked("medium swords flag  helmet", "2")
    assert (field.scores, field.rolled) == ((2, 0), [3, 1])


def test_a_leader_is_checked_once_for_a_roll_and_its_retreat():
    field = Field("G2 auxilia", "G1 heavy-infantry, G1 leader").fight(
        "G2", "G1", "heavy flag flag  swords swords"
    )
    assert (field.figures("G1"), field.rolled[:2], field.rolled[2:]) == (2, [3, 2], [5])


def test_a_leader_who_outlives_his_unit_flees_and_joins_another():
    field = Field("G6 auxilia", "G5 auxilia 1, G5 leader, G3 warriors").fight(
        "G6", "G5", "light heavy heavy swords"
    )
    field.choose("pick", "G4").answer("Go on").choose("pick", "G3").answer("Stop")
    assert (field.types("G3"), field.asking) == (["warriors", "leader"], "allies take-ground")


def test_a_lone_leader_is_hit_by_helmets_and_runs_the_gauntlet():
    assert Field("G6 auxilia", "G5 leader, A1 auxilia").fight("G6", "G5", "helmet").scores == (1, 0)
    field = Field("G6 auxilia, F4 heavy-infantry, G4 bowmen", "G5 leader, A1 auxilia")
    field.fight("G6", "G5", "flag swords light  swords helmet").choose("pick", "G4")
    assert (field.rolled, field.scores) == ([3, 2], (1, 0))


def test_a_leader_leaves_by_his_own_edge_for_no_banner_and_gives_no_momentum():
    field = Field("G2 auxilia", "G1 leader, A1 auxilia").fight("G2", "G1", "flag flag flag")
    assert (field.types("G1"), field.scores, field.asking) == ([], (0, 0), "axis card")


def test_a_leader_with_no_hex_to_end_on_dies():
    field = Field("G6 auxilia", "G5 leader, A1 auxilia", "F4 lake, G4 lake").fight(
        "G6", "G5", "flag flag flag"
    )
    assert field.scores == (1, 0)


def test_leaders_move_through_friends_and_end_a_units_move():
    field = Field(
        "G8 leader, G7 auxilia, H7 auxilia, F8 auxilia, G5 leader", "A1 auxilia", card="four-centre"
    )
    field.begin().do(Action("order", 0)).do(Action("order", 1)).do(Action("order", 2)).done()
    ends = {label(end) for end in field.reach("G8")}
    assert {"G7", "G6", "H5"} <= ends
    assert "G5" not in ends
    field.move("G8", "H7")
    assert not field.unit("H7").may_move
    assert field.move("G7", "G5").types("G5") == ["auxilia", "leader"]


def test_a_retreat_stops_on_a_lone_leader_and_owes_no_more():
    field = Field("G6 bowmen", "G3 light-cavalry, G2 leader").fight("G6", "G3", "flag heavy")
    assert (field.types("G2"), field.figures("G2")) == (["light-cavalry", "leader"], 3)


def test_momentum():
    field = Field("G7 medium-cavalry", "G6 medium-infantry 1, H4 auxilia").fight("G7", "G6", "medium")
    field.choose("take-ground").choose("press-on", "H5").attack("H5", "H4", "flag heavy medium")
    field.choose("retreat", "H3").choose("take-ground")
    assert (field.rolled, field.types("H4"), field.asking) == ([3, 3], ["medium-cavalry"], "axis card")
    field = Field("G7 heavy-infantry", "G6 medium-infantry 1, G5 auxilia").fight("G7", "G6", "medium")
    assert field.choose("take-ground").asking == "axis card"
    field = Field("G7 heavy-infantry, G7 leader", "G6 medium-infantry 1, G5 auxilia").fight(
        "G7", "G6", "medium"
    )
    assert field.choose("take-ground").labelled("battle") == {"G5"}


@pytest.mark.parametrize(
    ("ground", "card", "dice"),
    [
        ("hill", "four-centre", [2, 3]),
        ("hill", "clash-of-shields", [4, 3]),
        ("forest", "four-centre", [2, 2]),
    ],
)
def test_terrain(ground, card, dice):
    field = Field("G6 heavy-infantry", "G5 medium-infantry", f"G5 {ground}", card)
    assert field.fight("G6", "G5", "").rolled == dice


@pytest.mark.parametrize(
    ("unit", "ground", "may"),
    [
        ("auxilia", "forest", True),
        ("warriors", "forest", True),
        ("heavy-infantry", "forest", False),
        ("heavy-infantry", "broken-ground", True),
        ("light-cavalry", "broken-ground", False),
        ("light-cavalry", "river ford", True),
    ],
)
def test_who_may_fight_on_entering(unit, ground, may):
    assert Field(f"G7 {unit}", "G5 auxilia", f"G6 {ground}").begin().reach("G7")[at("G6")] == may


def test_line_command():
    ours = "C7 light-infantry, D7 auxilia, E7 warriors, F7 light-cavalry, G7 auxilia"
    field = Field(ours, "A1 auxilia", card="line-command").begin().take("C7", "D7", "E7")
    assert field.with_orders == {"C7", "D7", "E7"}
    assert len(field.reach("C7")) == 5
    assert Field(ours, "A1 auxilia", card="line-command").begin().take("G7").with_orders == {"G7"}


def test_the_deck():
    counts = Counter(
        {name: card.count for name, card in Field("G7 auxilia", "A1 auxilia").game.setup.rules.cards.items()}
    )
    assert (counts.total(), counts["line-command"], counts["light-troops"], counts["leadership"]) == (
        60,
        4,
        4,
        3,
    )


def test_class_cards_order_as_many_as_the_hand_or_else_any_one():
    ours = "C7 auxilia, E7 bowmen, G7 light-cavalry, J7 warriors"
    field = Field(ours, "A1 auxilia", card="light-troops", hand="two-right").begin()
    assert field.labelled("order") == {"C7", "E7", "G7"}
    assert field.choose("order", "C7").choose("order", "E7").asking == "allies move"
    assert (
        Field(ours, "A1 auxilia", card="heavy-troops").begin().choose("order", "J7").asking == "allies move"
    )


def test_light_foot_pass_through_friends_under_their_own_card():
    ours = "G9 bowmen, F8 warriors, G8 warriors"
    assert at("G7") in Field(ours, "A1 auxilia", card="light-troops").begin().reach("G9")
    assert at("G7") not in Field(ours, "A1 auxilia").begin().reach("G9")


def test_leadership_orders_a_leaders_unit_and_those_linked():
    field = Field(
        "G7 leader, G7 auxilia, H7 bowmen, I7 bowmen, E7 bowmen", "A1 auxilia", card="leadership"
    ).begin()
    field.do(Action("pick", 0)).take("H7", "I7")
    assert field.with_orders == {"G7", "H7", "I7"}
    assert field.game.pieces[0].orders is None


def test_double_time():
    field = Field("G8 heavy-infantry, H8 warriors, I8 bowmen", "H4 auxilia, J6 auxilia", card="double-time")
    field.begin().take("G8", "H8", "I8")
    assert field.reach("G8")[at("G6")]
    assert field.reach("H8")[at("H5")]
    assert field.odds("I8", "J6").dice == 0


def test_mounted_charge_adds_its_die_after_the_limit():
    field = Field("G8 heavy-cavalry", "G4 auxilia", "G4 hill", card="mounted-charge").begin()
    assert field.move("G8", "G5").odds("G5", "G4").dice == 3


def test_move_fire_move():
    field = Field("G8 bowmen", "G4 warriors", card="move-fire-move").begin().move("G8", "G7")
    field.attack("G7", "G4", "heavy")
    assert (field.rolled, field.asking) == ([1], "allies move")
    assert max(field.game.grid.distance[field.hex("G7")][field.hex(end)] for end in field.reach("G7")) == 2


def test_darken_the_sky():
    field = Field("G7 bowmen, H7 warriors", "G4 warriors", card="darken-the-sky").fight("G7", "G4", "")
    assert field.attack("G7", "G4").rolled == [2, 2]


def test_rally():
    ours = "G7 auxilia 2, G7 leader, H7 warriors 3, K7 auxilia 1"
    field = (
        Field(ours, "A1 auxilia", card="rally", hand="two-right two-centre")
        .dice("light helmet heavy")
        .begin()
    )
    assert field.labelled("pick") == {"G7", "H7"}
    field.take("G7", "H7")
    assert (field.figures("G7"), field.figures("H7"), field.with_orders) == (3, 4, {"G7", "H7"})


def test_first_strike():
    field = Field("G6 auxilia", "G5 medium-infantry", their_hand="first-strike")
    field.fight("G6", "G5", "light heavy heavy heavy  medium").choose("ambush")
    assert (field.rolled, field.figures("G6"), field.figures("G5"), len(field.hand(1))) == ([4, 3], 3, 3, 1)


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_bots_play_it_to_the_end(bot):
    def army(row):
        kinds = ["light-cavalry", "slingers", "warriors", "heavy-infantry", "auxilia", "medium-cavalry"]
        return ", ".join(
            [
                *(f"{column}{row} {kind}" for column, kind in zip("DEFGHI", kinds, strict=True)),
                f"G{row} leader",
            ]
        )

    setup = Field(army(6), army(4), "F5 forest, H5 hill, D5 broken-ground", targets=(3, 3)).game.setup
    assert play(setup, 1, {"allies": bot, "axis": "greedy"}).outcome().finished
