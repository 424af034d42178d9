"""The house rules that put markers on the map. Each first test is the rule's worked case."""

from support.battle import ALLIES, AXIS
from support.house_rules import Sheet, at, hexes
from support.variants import zone


class TestSmoke:
    def ordered(self, ground=""):
        return Sheet("smoke", "G7 infantry, H5 infantry", "F5 infantry", ground).orders("G7")

    def test_case(self):
        battle = self.ordered("G5 wire").pick("G5").end_turn()
        assert (battle.asking, battle.odds("F5", "H5").dice, battle.markers("smoke")) == (
            "axis card",
            0,
            ["G5"],
        )
        battle.next_turn()
        assert (battle.odds("F5", "H5").dice, battle.markers("smoke")) == (2, [])
        assert battle.ground("G5") == ["open", "wire"]

    def test_within_three_of_an_ordered_unit_and_in_its_sight(self):
        options = self.ordered("H7 forest").options("pick")
        assert [at(place) in options for place in ("D7", "C7", "H7", "I7", "H3")] == [1, 0, 1, 0, 0]

    def test_attacks_into_or_out_of_it_lose_a_die(self):
        battle = self.ordered().pick("H5")
        assert (battle.odds("F5", "H5").dice, battle.odds("H5", "F5").dice) == (1, 1)

    def test_each_marker_keeps_its_own_time(self):
        battle = self.ordered().pick("H5").end_turn().orders("F5").pick("H5")
        assert (battle.markers("smoke"), battle.odds("F5", "H5").dice) == (["H5", "H5"], 1)
        assert (battle.end_turn().markers("smoke"), battle.next_turn().markers("smoke")) == (["H5"], [])

    def test_twice_in_a_game_and_declining_is_free(self):
        battle = self.ordered().press("Not now")
        for _ in range(2):
            battle.end_turn().next_turn().orders("G7").pick("G6")
        assert battle.end_turn().next_turn().orders("G7").asking == "allies move"


class TestPlottedBarrage:
    def plotted(self, place):
        battle = Sheet("plotted-barrage", "G7 infantry", "G4 infantry, H4 armor")
        return battle.orders("G7").done().finish("battle").pick(place)

    def test_case(self):
        battle = self.plotted("G4").orders("G4 H4").move("G4", "G3").move("H4", "G4").finish("battle")
        battle.dice("armor grenade").press("Not now")
        assert (battle.rolled, battle.figures("G4"), battle.figures("G3")) == ([4], 1, 4)
        assert "Shown: Plotted shoot at G4." in battle.log_of(AXIS)
        assert (battle.markers("plot"), battle.next_turn().next_turn().rolled) == ([], [4])

    def test_the_enemy_is_told_only_that_a_shoot_is_plotted(self):
        battle = self.plotted("G4")
        assert battle.known_to(AXIS) == self.plotted("B2").known_to(AXIS)
        assert any("Plotted shoot" in line for line in battle.log_of(AXIS))

    def test_it_strikes_the_sides_own_unit_too(self):
        battle = self.plotted("G7").dice("infantry").next_turn()
        assert (battle.figures("G7"), [e.side for e in battle.events if e.kind == "struck"]) == (3, [ALLIES])

    def test_three_times_in_a_game(self):
        battle = self.plotted("B2")
        for _ in range(2):
            battle.next_turn().orders("A9").done().pick("B2")
        assert battle.next_turn().orders("A9").done().asking == "axis card"


class TestHiddenMines:
    FIELD = "G6 B4 C4 D4 E4"

    def laying(self):
        field = [zone("field", *hexes(f"{self.FIELD} F4 I4"))]
        variants = [{"use": "hidden-mines", "with": {"zone": "field"}}]
        return Sheet(variants, "G7 armor", "I4 infantry, F3 armor", zones=field)

    def laid(self, live):
        return self.laying().pick(self.FIELD).pick(live)

    def test_case(self):
        battle = self.laid("B4 C4 D4").orders("G7")
        battle.move("G7", "H4")
        assert (battle.figures("G6"), battle.rolled, battle.options("battle", "G6")) == (
            3,
            [],
            hexes("I4 F3"),
        )
        assert battle.markers("dummy-mines") == ["E4"] and "Shown: Dummy mines at G6." in battle.log_of(
            ALLIES
        )

    def test_the_attacker_then_knows_only_that_three_of_the_other_four_are_live(self):
        one, other = (self.laid(live).orders("G7").move("G7", "G6") for live in ("B4 C4 D4", "E4 C4 B4"))
        assert one.known_to(ALLIES) == other.known_to(ALLIES)
        assert one.known_to(ALLIES)[4]["markers.placed"].count("live-mines") == 3

    def test_a_live_one_strikes_with_three_dice_and_is_removed(self):
        battle = self.laid("G6 C4 D4").orders("G7").dice("armor").move("G7", "G6")
        assert (battle.rolled, battle.figures("G6"), battle.markers("live-mines")) == ([3], 2, ["C4", "D4"])

    def test_the_defender_lays_five_on_empty_hexes_of_the_zone_one_to_a_hex(self):
        battle = self.laying().pick("G6")
        assert (battle.asking, battle.buttons) == ("axis pick", ["B4", "C4", "D4", "E4", "F4"])

    def test_the_defenders_units_pass_freely(self):
        battle = self.laid("E4 C4 D4").next_turn().orders("F3").move("F3", "E4")
        assert (battle.rolled, battle.markers("live-mines")) == ([], ["C4", "D4", "E4"])
