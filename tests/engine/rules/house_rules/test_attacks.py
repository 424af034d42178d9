"""The house rules that change an attack. Each first test is the rule's worked case."""

import pytest

from hexwright.engine.core.actions import DONE
from support.battle import ALLIES, AXIS
from support.house_rules import Sheet, hexes

WATCH_DAMAGE = "triggers: {ouch: {when: unit-damaged, do: [{say: ouch}]}}"


def axis_attack(battle, place, target, faces="", others=""):
    return battle.next_turn().orders(f"{place} {others}").attack(place, target, faces)


class TestEvade:
    def evading(self, faces, allies="G5 infantry", variants="evade", **more):
        return axis_attack(Sheet(variants, allies, "G4 infantry", **more), "G4", "G5", faces)

    def test_case(self):
        battle = self.evading("infantry grenade flag")
        assert (battle.asking, battle.rolled) == ("allies pick", [])
        battle.press("Yes")
        assert (battle.figures("G5"), battle.asking) == (3, "allies pick")
        assert (battle.options("pick"), DONE in battle.game.legal_actions()) == (hexes("F7 G7 H7"), False)
        assert (battle.pick("H7").figures("H7"), battle.unit("G5"), battle.asking) == (3, None, "allies card")

    def test_it_need_not(self):
        battle = self.evading("infantry grenade flag").press("No")
        assert (battle.figures("G5"), battle.asking) == (2, "allies retreat")

    def test_one_hex_if_two_is_not_possible(self):
        battle = self.evading("", ground="F7 river, G7 river, H7 river").press("Yes")
        assert battle.options("pick") == hexes("F6 G6")

    @pytest.mark.parametrize("allies", ["G5 armor", "G5 infantry, F6 armor, G6 armor"])
    def test_only_a_listed_type_with_a_free_hex_back(self, allies):
        assert self.evading("", allies).rolled == [3]

    def test_the_list_is_a_parameter(self):
        variants = [{"use": "evade", "with": {"who": "target.type in [armor, artillery]"}}]
        assert self.evading("armor infantry", "G5 armor", variants).press("Yes").figures("G5") == 2

    def test_not_from_fire(self):
        assert axis_attack(Sheet("evade", "G5 infantry", "G3 infantry"), "G3", "G5").rolled == [2]

    def test_no_ground_is_taken_even_if_it_dies(self):
        battle = self.evading("infantry", "G5 infantry 1").press("Yes")
        assert (battle.scores, battle.asking) == ((0, 1), "allies card")

    def test_it_does_not_battle_back(self):
        assert self.evading("", variants="battle-back evade").press("Yes").pick("G7").rolled == [3]


class TestBattleBack:
    def assault(self, faces="", **more):
        battle = Sheet("battle-back", "G6 infantry", "G5 armor", "G6 forest", **more)
        return battle.orders("G6").attack("G6", "G5", faces)

    def test_case(self):
        battle = self.assault("star star star infantry")
        assert (battle.rolled, battle.figures("G6")) == ([3, 1], 3)
        assert self.assault(rules="modifiers: {no-supply: {if: side == axis, by: -1}}").rolled == [3]

    @pytest.mark.parametrize("faces", ["armor armor armor", "flag"])
    def test_not_if_it_is_gone(self, faces):
        battle = self.assault(faces)
        assert (battle.choose("retreat", "G4") if faces == "flag" else battle).rolled == [3]

    def test_not_against_fire(self):
        assert Sheet("battle-back", "G7 armor", "G5 armor").orders("G7").attack("G7", "G5").rolled == [3]

    def test_triggers_apply_but_no_cards_bonus_and_no_ground_is_taken(self):
        rules = "triggers: {seen: {when: unit-attacks, do: [{say: '{unit}'}]}}"
        battle = Sheet("battle-back", "G6 armor 1", "G5 armor", rules=rules).orders("G6", "armor-assault")
        battle.attack("G6", "G5", "star star star star armor")
        assert (battle.rolled, battle.notes) == ([4, 3], ["Armor at G6", "Armor at G5"])
        assert (battle.scores, battle.figures("G5"), battle.asking) == ((0, 1), 3, "axis card")


class TestSetSpears:
    def charge(self, faces, variants="set-spears", attacker="armor"):
        battle = Sheet(variants, "G5 infantry", f"G4 {attacker}, H5 armor")
        return axis_attack(battle, "G4", "G5", faces, others="H5")

    def test_case(self):
        battle = self.charge("flag").choose("retreat", "G3")
        assert (battle.rolled, battle.options("battle", "G3")) == ([3], set())
        assert (battle.attack("H5", "G5", "infantry").rolled, battle.figures("G5")) == ([3, 3], 3)

    def test_an_attacker_that_stays_rolls_second(self):
        battle = self.charge("armor star star infantry infantry")
        assert (battle.figures("G4"), battle.figures("G5")) == (2, 2)

    def test_an_eliminated_attacker_rolls_nothing_and_is_not_evaded(self):
        battle = self.charge("armor armor armor", "set-spears evade")
        assert (battle.rolled, battle.scores, battle.asking) == ([3], (1, 0), "axis battle")

    def test_not_against_foot(self):
        assert self.charge("", attacker="infantry").rolled == [3]

    def test_it_does_not_also_battle_back(self):
        assert self.charge("", "set-spears battle-back").rolled == [3, 3]

    def test_again_in_the_next_enemy_turn(self):
        assert axis_attack(self.charge("").end_turn(), "G4", "G5").rolled == [3] * 4


class TestFortune:
    def rolled(self, faces, **more):
        battle = Sheet([{"use": "fortune", "with": more}], "G6 infantry, H5 infantry", "G5 infantry")
        return battle.orders("G6 H5").attack("G6", "G5", faces)

    def test_case(self):
        battle = self.rolled("grenade star flag infantry armor")
        assert (battle.figures("G5"), battle.buttons) == (4, ["Grenade", "Star", "Flag", "Keep the dice"])
        battle.press("Star").press("Flag").press("Done")
        assert (battle.figures("G5"), battle.asking) == (2, "allies battle")
        assert (battle.counter("fortune", ALLIES), battle.counter("fortune", AXIS)) == (2, 3)

    def test_keeping_the_dice_costs_nothing(self):
        battle = self.rolled("grenade").press("Keep the dice")
        assert (battle.figures("G5"), battle.counter("fortune", ALLIES)) == (3, 3)

    def test_no_token_no_question(self):
        battle = self.rolled("", tokens=1).press("Star").press("Done")
        assert battle.attack("H5", "G5", "grenade").figures("G5") == 3


class TestHeavyShields:
    def attacked(self, faces, allies="G6 infantry", variants="heavy-shields"):
        battle = Sheet(variants, allies, "G5 infantry heavy-shields 1/4", rules=WATCH_DAMAGE)
        return battle.orders(allies[:2]).attack(allies[:2], "G5", faces)

    def test_case(self):
        battle = self.attacked("grenade star armor")
        assert (battle.figures("G5"), battle.scores, battle.notes) == (1, (0, 0), [])
        assert self.attacked("grenade grenade").scores == (1, 0)

    @pytest.mark.parametrize("allies", ["G6 infantry, H5 infantry", "G7 infantry"])
    def test_not_with_a_second_enemy_beside_it_nor_against_fire(self, allies):
        assert self.attacked("grenade", allies).scores == (1, 0)

    def test_it_cancels_a_grenade_that_fortune_rolled(self):
        battle = self.attacked("star armor armor grenade", variants="heavy-shields fortune")
        assert battle.press("Star").press("Done").figures("G5") == 1


class TestNotAStepBack:
    def flagged(self, faces, unit="G5 infantry not-a-step-back"):
        return axis_attack(Sheet("not-a-step-back", unit, "G4 infantry"), "G4", "G5", faces)

    @pytest.mark.parametrize(("given", "end", "figures"), [("2", "G5", 1), ("1", "G6", 2), ("0", "G7", 3)])
    def test_case(self, given, end, figures):
        battle = self.flagged("infantry flag flag")
        assert (battle.asking, battle.buttons) == ("allies pick", ["0", "1", "2"])
        battle.press(given)
        assert (battle if end == "G5" else battle.choose("retreat", end)).figures(end) == figures

    def test_never_its_last_figure(self):
        assert self.flagged("infantry flag flag", "G5 infantry not-a-step-back 3").buttons == ["0", "1"]
        assert self.flagged("flag", "G5 infantry not-a-step-back 1").asking == "allies retreat"

    def test_only_with_the_badge(self):
        assert self.flagged("flag", "G5 infantry").asking == "allies retreat"


class TestPanic:
    def fallen(self, faces, friends, ground=""):
        battle = Sheet("panic", f"G8 infantry 1, {friends}", "G7 infantry", ground)
        return axis_attack(battle, "G7", "G8", f"grenade star star {faces}")

    def test_case(self):
        battle = self.fallen("flag flag", "H8 infantry, G9 infantry")
        assert (battle.asking, battle.options("pick")) == ("allies pick", hexes("H8 G9"))
        assert battle.pick("H8").options("retreat") == hexes("H9 I9")
        battle.choose("retreat", "I9")
        assert (battle.figures("I9"), battle.figures("G9"), battle.asking) == (4, 3, "axis take-ground")

    def test_the_owner_picks_the_order(self):
        battle = self.fallen("flag grenade", "H8 infantry, G9 infantry").pick("G9")
        assert (battle.figures("G9"), battle.figures("H8"), battle.rolled) == (3, 4, [3, 1, 1])

    def test_the_flag_may_be_ignored(self):
        assert self.fallen("flag", "H8 infantry", "H8 sandbag").press("Stand firm").figures("H8") == 4

    def test_a_loss_causes_no_further_panic(self):
        battle = self.fallen("flag", "G9 infantry 1, F9 infantry")
        assert (battle.scores, battle.rolled) == ((0, 2), [3, 1])

    def test_not_after_fire(self):
        battle = Sheet("panic", "G8 infantry 1, H8 infantry", "G6 infantry")
        assert axis_attack(battle, "G6", "G8", "grenade").rolled == [2]


class TestShootAndScoot:
    MINES = """
        obstacles: {mines: {}}
        triggers: {bang: {when: unit-enters, if: "on(unit, mines)", do: [{damage: 1}]}}
    """

    def test_case(self):
        battle = Sheet("shoot-and-scoot", "G6 armor", "G3 infantry", "G7 mines", rules=self.MINES)
        assert battle.orders("G6").attack("G6", "G3").pick("G7").figures("G7") == 2

    def test_only_where_it_could_go_and_not_next_to_an_enemy(self):
        battle = Sheet("shoot-and-scoot", "G6 armor, H7 armor", "G4 infantry", "F6 river, H6 hedgehog")
        battle.orders("G6").attack("G6", "G4")
        assert (battle.options("pick"), battle.press("Stay").figures("G6")) == (hexes("G7"), 3)

    @pytest.mark.parametrize(
        ("unit", "target"), [("G7 armor", "G3"), ("G6 armor", "G5"), ("G6 infantry", "G4")]
    )
    def test_not_after_a_move_nor_from_close_nor_for_others(self, unit, target):
        battle = Sheet("shoot-and-scoot", unit, f"{target} infantry").orders(unit[:2])
        if unit[:2] != "G6":
            battle.move(unit[:2], "G6")
        assert battle.attack("G6", target).asking == "axis card"


class TestSeizeTheMoment:
    def attacked(self, faces, ordered="G6", variants="seize-the-moment"):
        battle = Sheet(variants, "G6 armor, H6 armor, G7 infantry, F5 armor", "G5 infantry", spare="armor")
        return battle.orders(ordered, "armor-assault").attack("G6", "G5", faces)

    def test_case(self):
        battle = self.attacked("star star armor armor")
        assert battle.options("pick") == hexes("H6 G7")
        battle.pick("H6")
        assert (battle.asking, battle.options("move", "H6")) == ("allies move", hexes("H5 I5 I6 H7 I7"))
        battle.move("H6", "H5").attack("H5", "G5", "star")
        assert (battle.rolled, battle.asking) == ([4, 3], "axis card")

    def test_it_takes_a_star_and_a_friend_without_orders(self):
        assert self.attacked("armor armor armor armor").asking == "axis card"
        assert self.attacked("star", "G6 H6").options("pick") == hexes("G7")

    def test_the_friend_acts_when_the_attack_is_over_and_the_others_go_on(self):
        battle = self.attacked("star grenade grenade flag", "G6 F5").pick("G7").choose("retreat", "F4")
        assert battle.choose("take-ground", "G5").asking == "allies move"
        assert battle.move("G7", "G6").asking == "allies battle"
        assert battle.options("battle", "G5") == hexes("F4")
        assert battle.done().options("battle", "F5") == hexes("F4")

    def test_declining_does_not_use_it_up(self):
        battle = Sheet("seize-the-moment", "G6 armor, H5 armor, H6 armor", "G5 infantry").orders("G6 H5")
        assert battle.attack("G6", "G5").press("Not now").attack("H5", "G5").options("pick") == hexes("H6")


class TestSuppression:
    def test_case(self):
        battle, dice = Sheet("suppression", "G6 infantry", "G5 infantry", "G5 sandbag"), []
        for turn in (3, 4, 5, 6):
            if turn < 5:
                battle.orders("G6").attack("G6", "G5", "flag").press("Stand firm")
            else:
                battle.next_turn()
            dice.append(battle.odds("G5", "G6").dice)
            battle.next_turn()
        assert dice == [2, 1, 2, 3]

    def test_a_marker_for_each_flag_each_costing_a_hex(self):
        rules = "units: {armor: {ignore_flags: 2}}"
        battle = Sheet("suppression", "G6 infantry", "G5 armor", rules=rules)
        battle.orders("G6").attack("G6", "G5", "flag flag").press("Stand firm")
        assert (battle.markers("suppression"), set(battle.reach("G5"))) == (
            ["G5", "G5"],
            hexes("F4 G4 F5 H5 F6"),
        )
        assert len(battle.game.setup.markers.seen(battle.game, (ALLIES,))) == 2

    def test_none_for_a_flag_that_is_met(self):
        battle = Sheet("suppression", "G6 infantry", "G5 infantry", "G5 sandbag").orders("G6")
        assert battle.attack("G6", "G5", "flag").choose("retreat", "G4").markers("suppression") == []


class TestLowOnShells:
    def fired(self, faces, unit="artillery"):
        battle = Sheet("low-on-shells", f"G7 {unit}", "G5 armor").orders("G7")
        return battle.attack("G7", "G5", faces).next_turn()

    @pytest.mark.parametrize(
        ("faces", "unit", "dice"),
        [("star star armor", "artillery", 2), ("star infantry infantry", "artillery", 3), ("", "armor", 3)],
    )
    def test_two_stars_cost_a_gun_a_die(self, faces, unit, dice):
        assert self.fired(faces, unit).odds("G7", "G5").dice == dice

    def test_until_it_is_ordered_and_neither_moves_nor_battles(self):
        battle, dice = self.fired(""), []
        for act in (
            lambda: battle.orders("A9").end_turn(),
            lambda: battle.orders("G7").attack("G7", "G5"),
            lambda: battle.orders("G7").move("G7", "H7"),
            lambda: battle.orders("H7").end_turn(),
        ):
            act()
            dice.append(battle.odds("G7" if battle.unit("G7") else "H7", "G5").dice)
            battle.next_turn()
        assert dice == [2, 2, 2, 3]
