"""Die faces, markers and cards, as the rules describe them."""

from dataclasses import replace

import pytest
from frozendict import frozendict
from PySide6.QtCore import QSize

from hexwright.editor.art import cards, counters, dice, icons, symbols
from hexwright.editor.art.card_motifs import Motif, motif_of
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.text.describe import describe_card
from hexwright.schema.base.records import read_record
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.effects import Marker
from hexwright.schema.model.rules import Card
from hexwright.schema.model.scenario import Troops, blank_scenario
from support.maps import pixels

pytestmark = pytest.mark.usefixtures("qapp")
BLANK = blank_scenario(ruleset="ancients")
RULES = rules_for(BLANK)


def drawn(icon):
    return pixels(icon.pixmap(QSize(40, 40), 1.0).toImage())


def test_every_symbol_and_any_word_makes_a_face_and_a_marker_of_its_own():
    words = [*symbols.LOOKS, "7", "12", "critical", "near miss", "Промах"]
    rules = replace(RULES, markers=frozendict({word: Marker(name=word, look=word) for word in words}))
    assert len({drawn(icons.die_icon(word)) for word in words}) == len(words)
    assert len({drawn(icons.marker_icon(rules, word)) for word in words}) == len(words)


def test_a_face_is_drawn_as_the_rules_say_and_a_unit_shows_its_own():
    assert dice.picture_of(RULES, "medium").look == "triangle"
    shown = {name: counters.counter_of(BLANK, RULES, Troops(type=name), "axis") for name in RULES.units}
    classes = [shown[name].symbol.look for name in ("auxilia", "warriors", "heavy-cavalry")]
    assert classes == ["circle", "triangle", "square"] and shown["leader"].symbol is None
    assert len({counter.look for counter in shown.values()} - {""}) == len(shown)


@pytest.mark.parametrize(
    ("card", "motif"),
    [
        (
            {"do": [{"order": 2, "section": "left"}, {"order": 99, "section": "right"}]},
            Motif({"left": "2", "right": "All"}),
        ),
        ({"do": [{"order": "side.cards", "section": "centre"}]}, Motif({"centre": ""})),
        ({"do": [{"order": 3, "among": "other is slingers"}]}, Motif({}, ("slinger",), note="3")),
        ({"do": [{"order": 3, "among": "other.symbol == heavy"}]}, Motif({}, face="heavy", note="3")),
        ({"do": [{"order": 2, "among": "other is not foot"}]}, Motif({}, ("horseman", "standard"), note="2")),
        ({"do": [{"run": "rally"}]}, Motif({}, ("plus",))),
        ({"look": "moon", "do": [{"strike": 2}]}, Motif({}, ("moon",))),
    ],
)
def test_a_picture_follows_the_script(card, motif):
    assert motif_of(read_record(Card, card), RULES) == motif


@pytest.mark.parametrize("ruleset", ["card-battles", "ancients"])
def test_a_bundled_card_has_room_for_its_whole_text(ruleset):
    rules = rules_for(blank_scenario(ruleset=ruleset))
    for card in rules.cards.values():
        layout = cards.layout_of(card, rules)
        assert "".join("".join(layout.lines).split()) == "".join(describe_card(card, Context(rules)).split())
        assert layout.style.size >= 8 and (layout.picture >= 30 or not card.sections)


def test_a_text_too_long_for_any_type_is_cut_short():
    card = Card(units=1, classes=tuple(f"class-{number}" for number in range(80)))
    assert cards.layout_of(card, RULES).lines[-1].endswith("…")
