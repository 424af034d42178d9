"""The house rules that add cards and decks. Each first test is the rule's worked case."""

from collections import Counter

import pytest

from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.rules.command.cards import deck
from support.battle import ALLIES, AXIS
from support.house_rules import Sheet, at, hexes
from support.variants import zone


class TestLineCommand:
    def played(self, allies="C7 infantry, D7 infantry, E7 infantry, G7 infantry, F7 armor", **more):
        return Sheet("line-command", allies, "D4 infantry", **more).orders("", "line-command")

    def test_case(self):
        assert self.played().pick("C7 D7 E7").ordered == hexes("C7 D7 E7")
        assert self.played().pick("G7").ordered == hexes("G7")
        battle = self.played().pick("C7")
        assert battle.game.refusal(Action("pick", battle.unit("E7").number))
        assert battle.press("Done").ordered == hexes("C7")

    def test_each_moves_one_hex_even_on_a_road_and_may_battle(self):
        battle = self.played("G7 infantry", paths={"road": [at("G7"), at("H7"), at("I7")]}).pick("G7")
        assert battle.reach("G7") == dict.fromkeys(hexes("F6 G6 F7 H7 F8 G8"), True)

    def test_with_no_infantry_any_one_unit(self):
        battle = self.played("G7 armor", spare="armor").order("G7")
        assert (battle.ordered, at("J7") in battle.reach("G7")) == (hexes("G7"), True)

    def test_four_copies(self):
        assert self.played().game.setup.rules.cards["line-command"].count == 4


class TestOrdersByCommand:
    def played(self, scores):
        armor = ", ".join(f"{place} armor" for place in ("C6", "E6", "G6", "I6", "K6"))
        hand = "orders-by-command probe-left probe-right barrage"
        battle = Sheet("orders-by-command", armor, "C5 infantry 1, E5 infantry, G3 infantry", hand=hand)
        battle.game.scores[:] = scores
        return battle.play("orders-by-command")

    def test_case(self):
        battle = self.played([1, 2])
        assert battle.options("order") == hexes("C6 E6 G6 I6 K6")
        for place in ("C6", "E6", "G6", "I6"):
            battle.choose("order", place)
        assert battle.asking == "allies move"
        battle.attack("C6", "C5", "grenade").done().attack("E6", "E5").attack("G6", "G3")
        assert (battle.scores, battle.rolled) == ((2, 2), [4, 4, 3])

    def test_no_extra_die_unless_behind(self):
        assert self.played([2, 2]).order("E6").attack("E6", "E5").rolled == [3]


class TestRallyToTheColours:
    def held(self, allies):
        return Sheet("rally-to-the-colours", allies, hand="rally-to-the-colours")

    def test_case(self):
        battle = self.held("G7 infantry commander, G5 infantry 3/4, G4 infantry 3/4, H7 infantry")
        assert battle.press("Rally to the Colours").ordered == hexes("G7 G5")

    def test_one_commander_and_up_to_three_others(self):
        worn = ", ".join(f"{place} infantry 3/4" for place in ("G5", "F7", "H7", "G8"))
        battle = self.held(f"G7 infantry commander, A1 armor commander, {worn}").play("rally-to-the-colours")
        assert battle.options("pick") == hexes("G7 A1")
        battle.pick("G7").choose("order", "G5").choose("order", "F7").choose("order", "H7")
        assert battle.options("order") == hexes("G7")

    def test_with_no_commander_it_is_discarded_as_a_turn(self):
        battle = self.held("G5 infantry 3/4").press("Discard Rally to the Colours")
        kinds = [event.kind for event in battle.events]
        assert (battle.asking, len(battle.hand(ALLIES))) == ("axis card", 1)
        assert ("discarded" in kinds, "played" in kinds, "ordered" in kinds) == (True, False, False)


class TestBidding:
    def bids(self, *answers, lot=1):
        """Ann sits down with the Allies, and Bo with the Axis."""
        battle = Sheet("bidding").roll(lot)
        for answer in answers:
            battle.press(answer)
        return battle

    def test_case(self):
        battle = self.bids("Allies", "2", "Allies", "1")
        assert (battle.game.first_side_of(ALLIES), battle.scores) == (ALLIES, (0, 2))
        assert "bids 2 for Allies" in battle.notes[0] and "bids 1 for Allies" in battle.notes[0]

    @pytest.mark.parametrize(
        ("answers", "lot", "ann", "scores"),
        [
            ("Allies 3 Axis 1", 1, ALLIES, (0, 0)),
            ("Axis 0 Allies 2", 1, AXIS, (0, 0)),
            ("Allies 1 Allies 3", 1, AXIS, (0, 3)),
            ("Axis 2 Axis 0", 1, AXIS, (2, 0)),
            ("Axis 1 Axis 1", 3, AXIS, (1, 0)),
            ("Axis 1 Axis 1", 4, ALLIES, (1, 0)),
        ],
    )
    def test_who_plays_which_and_what_is_paid(self, answers, lot, ann, scores):
        battle = self.bids(*answers.split(), lot=lot)
        assert (battle.game.first_side_of(ann), battle.scores) == (ALLIES, scores)

    def test_it_comes_before_the_deal_and_bids_are_0_to_3(self):
        battle = self.bids("Axis")
        assert (battle.hand(ALLIES), battle.buttons) == ([], ["0", "1", "2", "3"])

    def test_the_second_bidder_learns_nothing(self):
        assert self.bids("Axis", "3").known_to(AXIS) == self.bids("Allies", "0").known_to(AXIS)


class TestSecretObjectives:
    def dealt(self, keep="objective-1", give_up="objective-2"):
        places = {"mill": "G6", "ford": "B2", "farm": "D2", "wood": "F2"}
        settings = {f"zone_{number}": name for number, name in enumerate(places, 1)}
        zones = [zone(name, at(place)) for name, place in places.items()]
        battle = Sheet([{"use": "secret-objectives", "with": settings}], "G7 infantry", zones=zones)
        assert [len(battle.held("objectives", side)) for side in (ALLIES, AXIS)] == [2, 0]
        battle.hold("objectives", ALLIES, f"{keep} {give_up}")
        battle.game.state["deck.objectives.pile"] = ("objective-3", "objective-4")
        battle.do(Action("discard", option=give_up)).do(Action("discard", option="objective-3"))
        battle.game.scores[ALLIES] = 1
        return battle.orders("G7").move("G7", "G6")

    def test_case(self):
        battle = self.dealt()
        assert (battle.asking, battle.scores) == ("axis card", (1, 0))
        assert battle.known_to(AXIS) == self.dealt("objective-2", "objective-1").known_to(AXIS)
        assert (battle.next_turn().press("Play Take mill").scores, battle.asking) == ((3, 0), "allies card")

    def test_the_medals_are_kept_and_scored_once(self):
        battle = self.dealt().next_turn().press("Play Take mill").next_turn().next_turn()
        assert battle.orders("G6").move("G6", "G7").scores == (3, 0)

    def test_it_may_wait_and_needs_a_unit_in_the_zone(self):
        battle = self.dealt().next_turn().do(DONE).next_turn().next_turn()
        assert (battle.scores, battle.asking) == ((1, 0), "allies play-now")
        assert self.dealt("objective-2", "objective-1").next_turn().asking == "allies card"


class TestCombatCards:
    def dealt(self, ours, theirs=""):
        battle = Sheet("combat-cards", "B7 infantry, C7 infantry, K7 infantry", "C6 infantry")
        assert [len(battle.held("combat", side)) for side in (ALLIES, AXIS)] == [2, 2]
        return battle.hold("combat", ALLIES, ours).hold("combat", AXIS, theirs)

    def test_case(self):
        battle = self.dealt("runner extra-rounds grit").orders("B7 C7", "probe-left")
        assert battle.press("Play Runner").order("K7").ordered == hexes("B7 C7 K7")
        assert battle.attack("C7", "C6").rolled == [3]
        battle.end_turn().orders("C6").attack("C6", "C7", "flag").press("Play Grit").press("Stand firm")
        assert (battle.figures("C7"), battle.held("combat", ALLIES)) == (4, ("extra-rounds",))
        assert (battle.asking, len(battle.hand(ALLIES))) == ("allies card", 1)

    def test_grit_counts_as_ignoring_a_flag_and_works_against_a_barrage(self):
        battle = Sheet("combat-cards suppression", "C7 infantry", "C6 infantry")
        battle.hold("combat", ALLIES, "").hold("combat", AXIS, "grit grit")
        battle.orders("C7").attack("C7", "C6", "flag").press("Play Grit").press("Stand firm")
        assert battle.markers("suppression") == ["C6"]
        battle.next_turn().dice("flag").orders("", "barrage").choose("target", "C6").press("Play Grit")
        assert (battle.figures("C6"), battle.asking) == (4, "axis card")

    def test_extra_rounds_is_for_one_roll(self):
        battle = self.dealt("extra-rounds extra-rounds").orders("B7 C7").attack("C7", "C6")
        assert battle.press("Play Extra rounds").attack("B7", "C6").rolled == [4, 2]

    def test_a_recon_card_draws_one_and_the_fourth_is_discarded_by_choice(self):
        battle = self.dealt("grit grit runner")
        battle.game.state["deck.combat.pile"] = ("extra-rounds",)
        battle.orders("", "recon-left")
        assert battle.buttons == ["Discard Extra rounds", "Discard Grit", "Discard Runner"]
        assert sorted(battle.press("Discard Grit").held("combat", ALLIES)) == [
            "extra-rounds",
            "grit",
            "runner",
        ]
        assert self.dealt("grit").orders("", "recon-in-force").held("combat", ALLIES) == ("grit",)

    def test_four_of_each_apart_from_the_command_deck(self):
        state = Sheet("combat-cards").game.state
        cards = Counter(state["deck.combat.pile"] + state["deck.combat.hand.0"] + state["deck.combat.hand.1"])
        assert cards == {"grit": 4, "extra-rounds": 4, "runner": 4}
        assert cards.keys().isdisjoint(state[deck.DECK])

    def test_the_hands_are_secret(self):
        def seen(theirs, pile):
            battle = self.dealt("extra-rounds", theirs)
            battle.game.state["deck.combat.pile"] = (pile,)
            return battle.orders("C7").attack("C7", "C6").known_to(ALLIES)

        assert seen("grit", "runner") == seen("runner", "grit")


class TestEventDeck:
    def test_case(self):
        battle = Sheet("event-deck", seed=3)
        while battle.game.round < 16:
            battle.next_turn()
        turned = [event.words[0] for event in battle.events if event.kind == "card-up"]
        assert Counter(turned[:8]) == {"quiet": 4, "mud": 2, "fog": 1, "dispatch": 1}
        assert Counter(turned[8:]) == {"quiet": 4, "mud": 2, "fog": 1}

    def under(self, card):
        road = {"road": [at("C7"), at("D7"), at("E7")]}
        battle = Sheet("event-deck", "G7 artillery, C7 armor", "G4 infantry, H5 infantry", paths=road)
        battle.game.state["deck.events.pile"] = (card, "quiet")
        return battle.next_turn().next_turn()

    def test_mud_lasts_for_both_turns_of_its_round(self):
        battle = self.under("mud")
        assert (len(battle.reach("C7")), len(battle.next_turn().reach("G4"))) == (6, 5)
        assert len(battle.next_turn().reach("C7")) > 6

    def test_fog(self):
        battle = self.under("fog")
        assert [battle.odds("G7", place).dice for place in ("G4", "H5")] == [0, 3]
        assert not any("put down" in line for line in battle.log)
        assert (battle.next_turn().next_turn().odds("G7", "G4").dice, battle.notes) == (2, ["Fog is over."])

    def test_dispatch(self):
        battle = self.under("dispatch")
        assert [len(battle.hand(side)) for side in (ALLIES, AXIS)] == [2, 2]
