"""Each kind of choice, made by mouse and keys. Dice and odds are worked out from the rules sheet."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexwright.editor.art import marks
from hexwright.editor.art.cards import sections_on_screen
from hexwright.schema.model.rules import Rules
from support.battle import Battle, labels

HERE, FAR = (6, 12), {(0, 0): "infantry"}


def glowing(table, colour=marks.GOLD):
    return {tuple(mark.at) for mark in table.marks(marks.Glow) if mark.colour == colour}


def tinted(table, colour):
    return {tuple(at) for mark in table.marks(marks.Tint) if mark.colour == colour for at in mark.hexes}


def chips(table, place):
    return [mark.text for mark in table.marks(marks.Chip) if mark.at == place]


def test_pointing_at_a_card_lights_the_units_that_it_could_order(sit_down):
    allies = {(6, 2): "infantry", (5, 7): "armor", HERE: "infantry"}
    table = sit_down(
        Battle(allies, FAR, hand="probe-left armor-assault probe-right barrage infantry-assault")
    )
    for card, lit in (("Probe left", {(6, 2), (5, 7)}), ("Armor Assault", {(5, 7)}), ("Probe right", set())):
        table.point_at(card)
        assert glowing(table) == lit
    table.point_at("Infantry Assault")
    assert glowing(table) == {(6, 2), HERE}
    table.point_at("Barrage")
    assert glowing(table, marks.RED) == {(0, 0)}
    table.point_at("Barrage", on=False)
    assert not table.marks(marks.Glow)
    tags = {card.held.id: card.held.tag for card in table.mode.tray.hand.cards}
    assert (tags["probe-left"], tags["probe-right"]) == ("1", "2 · no effect")


def test_pointing_at_a_card_does_not_give_away_the_dice(sit_down):
    table = sit_down(Battle({HERE: "armor", (6, 2): "infantry"}, FAR, hand="their-finest-hour").dice("armor"))
    table.point_at("Their Finest Hour")
    assert not glowing(table)
    assert table.mode.tray.hand.cards[0].held.tag == "1"


def test_the_top_players_left_is_drawn_on_the_right(sit_down):
    table = sit_down(Battle({HERE: "infantry"}, FAR, hand="probe-left", their_hand="attack-left"))
    assert sections_on_screen(table.mode.tray.hand.cards[0].held.face, Rules()) == ["2", None, None]
    table.press("Probe left")
    assert sections_on_screen(table.mode.tray.hand.cards[0].held.face, Rules()) == [None, None, "3"]


def test_units_are_ordered_by_a_click_and_let_off_by_another(sit_down):
    centre = [(6, 10), HERE, (6, 14), (8, 12)]
    table = sit_down(
        Battle({**dict.fromkeys(centre, "infantry"), (6, 0): "armor"}, FAR, hand="attack-centre")
    )
    table.keys("1")
    assert glowing(table) == set(centre)
    table.click((8, 12), HERE)
    assert table.log.endswith("The units at G9 and G7 are ordered.")
    table.keys("Ctrl+Z", "Backspace")
    table.click((6, 0))
    assert table.banner == "That unit cannot be ordered. Order 3 units in the centre."
    table.click((6, 10), HERE, (6, 10))
    assert glowing(table, marks.GREEN) == {HERE}
    table.keys("Return")
    assert (table.asking, glowing(table, marks.WHITE), table.banner) == ("allies move", {HERE}, "")


def test_hexes_that_give_up_the_attack_are_tinted_differently(sit_down):
    table = sit_down(Battle({(4, 12): "infantry"}, FAR, {(4, 14): "forest"}).play())
    assert tinted(table, marks.BLUE) == {(3, 11), (3, 13), (4, 10), (5, 11), (5, 13)}
    # The forest itself, and the ring of 12 but for the hex straight behind it.
    assert len(tinted(table, marks.AMBER)) == 12
    assert (4, 14) in tinted(table, marks.AMBER)
    table.click((4, 18))
    assert table.banner == "That is 3 hexes away, and Infantry can move 2."
    table.click((4, 8))
    assert (4, 8) in table.units
    assert [(arrow.start, arrow.end) for arrow in table.marks(marks.Arrow)] == [((4, 12), (4, 8))]


def test_a_target_shows_its_dice_its_odds_and_why(sit_down):
    table = sit_down(
        Battle({HERE: "infantry"}, {(6, 14): "infantry"}, {(6, 14): "forest"}).play().to_battle()
    )
    assert chips(table, (6, 14)) == ["2 dice · 75%", "3 − 1 forest = 2"]
    assert "3 − 1 forest = 2 dice · 75% to hit" in table.said


def test_pointing_at_a_hex_shows_the_odds_from_there(sit_down):
    table = sit_down(Battle({HERE: "infantry"}, {(6, 18): "infantry"}).play())
    assert chips(table, (6, 18)) == ["1 die · 50%"]
    table.hover((6, 14))
    assert chips(table, (6, 18)) == ["2 dice · 75%"]
    table.hover((6, 16))
    assert chips(table, (6, 18)) == []


def test_a_click_on_an_enemy_attacks_at_once_only_if_no_other_move_is_lost(sit_down):
    battle = Battle({HERE: "infantry", (8, 0): "infantry"}, {(6, 14): "infantry"})
    table = sit_down(battle.play().dice("infantry grenade star"))
    table.click((6, 14))
    assert (
        table.banner == "All moves come before any battle. Finish moving first. 1 other unit can still move."
    )
    table.click((8, 0), (8, 2), (6, 14))
    assert table.units[6, 14] == 2
    (dice,) = table.marks(marks.Dice)
    assert [face in dice.hits for face in dice.faces] == [True, True, False]
    assert chips(table, (6, 14)) == ["−2"]
    assert "Axis infantry loses 2 figures." in table.log
    table.keys("Ctrl+Z")
    assert (table.asking, table.units[6, 14], (8, 2) in table.units) == ("allies move", 4, True)
    assert "loses" not in table.log


def test_an_attack_that_is_barred_names_its_rule(sit_down):
    axis = {(6, 16): "infantry", (4, 12): "infantry"}
    battle = Battle({HERE: "infantry", (8, 0): "infantry"}, axis, {(6, 14): "town", (8, 2): "forest"})
    table = sit_down(battle.play().move((8, 0), (8, 2)).to_battle())
    table.click((6, 16))
    assert table.banner == f"Sight is blocked by the town at {labels((6, 14))}."
    table.click((8, 2))
    assert table.banner == "A unit cannot battle on the turn it enters forest."
    assert [mark.at for mark in table.marks(marks.Spent)] == [(8, 2)]


def test_a_retreat_then_taking_ground_then_a_medal(sit_down):
    battle = Battle({HERE: "armor"}, {(5, 13): "infantry 1", **FAR})
    table = sit_down(battle.play().to_battle().dice("flag star star grenade"))
    table.click((5, 13))
    assert (table.asking, tinted(table, marks.BLUE)) == ("axis retreat", {(4, 12), (4, 14)})
    assert not table.marks(marks.Dice), "the dice would hide the way back"
    table.click((6, 14))
    assert table.banner.startswith("Each flag moves the unit towards its own edge")
    table.click((4, 14))
    assert table.buttons == ["Take ground", "Stay"]
    table.press("Take ground")
    assert "Overrun" in table.said
    table.click((4, 14))
    assert chips(table, (4, 14)) == ["Eliminated", "+1 medal"]
    assert "1 medal for eliminating" in table.log


def test_standing_firm_is_a_button(sit_down):
    battle = Battle({HERE: "infantry"}, {(5, 13): "infantry"}, {(5, 13): "sandbag"})
    table = sit_down(battle.play().attack(HERE, (5, 13), "flag"))
    table.press("Stand firm")
    assert table.units[5, 13] == 4
    assert "ignores 1 flag" in table.log


def test_an_ambush_is_refused_as_a_turns_card_and_offered_in_reply(sit_down):
    battle = Battle({HERE: "infantry"}, {(5, 13): "infantry"}, hand="ambush direct-from-hq", first="axis")
    table = sit_down(battle.play().attack((5, 13), HERE, "grenade"))
    assert [(arrow.start, arrow.end) for arrow in table.marks(marks.Arrow)] == [((5, 13), HERE)]
    assert table.buttons == ["Keep the card"]
    table.press("Direct from HQ")
    assert table.asking == "allies ambush"
    table.press("Ambush")
    assert table.units[5, 13] == 3


def test_wire_is_cleared_by_a_button_and_never_by_a_stray_click(sit_down):
    table = sit_down(Battle({HERE: "infantry"}, FAR, {HERE: "wire"}).play().to_battle())
    table.click(HERE)
    assert table.editor.view.scenario.obstacles
    table.press("Clear the wire")
    assert not table.editor.view.scenario.obstacles


def test_a_hex_that_is_also_an_exit_asks_which_is_meant(sit_down):
    medals = [{"at": labels((0, 12)), "kind": "exit", "side": "allies"}]
    table = sit_down(Battle({(1, 13): "infantry", (8, 0): "infantry"}, FAR, medals=medals).play())
    assert chips(table, (0, 12)) == ["Exit"]
    table.click((0, 12))
    menu = QApplication.activePopupWidget()
    assert [action.text() for action in menu.actions()] == ["Move to G1", "Leave the board at G1"]
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[1]).center())
    assert table.play.game.scores == [1, 0]


def test_a_section_is_picked_on_the_map(sit_down):
    table = sit_down(Battle({HERE: "infantry", (6, 22): "infantry"}, FAR, hand="infantry-assault"))
    table.keys("1")
    assert table.buttons == ["Left", "Centre", "Right"]
    table.point_at("Centre")
    assert glowing(table) == {HERE}
    table.click((2, 22))
    assert glowing(table, marks.WHITE) == {(6, 22)}


def test_a_strike_marks_its_chain_and_counts_stars_as_hits(sit_down):
    axis = {(2, 10): "infantry", (2, 12): "infantry", (2, 14): "infantry", **FAR}
    table = sit_down(Battle({HERE: "infantry"}, axis, hand="air-power").dice("star armor"))
    table.keys("1")
    table.click((2, 10))
    assert (chips(table, (2, 10)), glowing(table, marks.RED)) == (["1", "Target"], {(2, 12)})
    table.press("Done")
    assert table.units[2, 10] == 3
    assert "star" in table.marks(marks.Dice)[0].hits


def test_the_card_to_discard_is_clicked(sit_down):
    table = sit_down(Battle({HERE: "infantry"}, FAR, hand="recon-left", top="barrage dig-in"))
    table.press("Recon left")
    table.press("Dig In")
    assert table.play.facts.hands[0] == ("barrage",)


def test_reinforcements_are_placed_and_dropped_by_clicks(sit_down):
    groups = [
        {"id": "guard", "side": "allies", "arrives": "deploy", "units": ["armor"]},
        {"id": "paras", "side": "allies", "arrives": "paradrop", "scatter": 1, "units": ["infantry"]},
    ]
    table = sit_down(Battle({(6, 0): "infantry"}, FAR, reinforcements=groups))
    assert tinted(table, marks.BLUE) == {(8, col) for col in range(0, 25, 2)}
    table.hover((8, 4))
    assert [unit.type for unit in table.marks(marks.Ghost)[0].units] == ["armor"]
    table.click((4, 4))
    assert table.banner == "It must be placed on one of its entry hexes."
    table.click((8, 4))
    table.hover((4, 12))
    drift = set(table.marks(marks.Outline)[-1].hexes)
    assert len(drift) == 7
    table.click((4, 12))
    assert len(drift & set(table.units)) == 1
    assert table.asking == "allies card"


def test_a_whole_turn_by_keys(sit_down):
    allies = {(6, 10): "infantry", HERE: "infantry", (6, 14): "infantry"}
    table = sit_down(Battle(allies, {(4, 14): "infantry"}, hand="probe-centre").dice("grenade"))
    table.keys("1", "Right", "Return", "Right", "Right", "Return")
    assert glowing(table, marks.WHITE) == {(6, 10)}
    table.keys("N", "Up", "Return")
    assert (5, 13) in table.units
    table.keys("Return")
    assert table.asking == "allies battle"
    table.keys("N", "Up", "Return")
    assert table.units[4, 14] == 3


def test_team_mates_move_their_own_sections_in_turn(sit_down):
    allies = {(6, 2): "infantry", (6, 22): "infantry"}
    table = sit_down(Battle(allies, {(5, 3): "infantry"}, rules={"players": {"bottom": 2}}))
    assert list(table.play.seats) == ["allies", "allies-2", "axis"]
    table.point_at("Direct from HQ")
    assert glowing(table) == set(allies)
    table.keys("1")
    assert "Allies, left and centre" in table.said
    table.click((5, 3))
    assert (table.asking, table.banner) == (
        "allies move",
        "All moves come before any battle. Finish moving first.",
    )
    table.keys("Return")
    assert "Allies, right" in table.said and glowing(table, marks.WHITE) == {(6, 22)}
