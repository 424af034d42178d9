"""The cards as they are drawn."""

from dataclasses import replace

from hexwright.editor.art.cards import layout_of
from hexwright.engine.text.describe import describe_card
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.scenario import blank_scenario

CARDS = rules_for(blank_scenario()).cards


def test_every_bundled_card_has_room_for_its_whole_text_and_a_section_card_for_its_diagram(qapp):
    for card in CARDS.values():
        layout = layout_of(card)
        assert layout.words == describe_card(card)
        assert layout.picture >= 30 or not card.sections


def test_a_text_too_long_for_a_card_is_cut_short(qapp):
    card = replace(CARDS["behind-enemy-lines"], classes=tuple(f"class-{number}" for number in range(40)))
    layout = layout_of(card)
    assert layout.words.endswith("…") and describe_card(card).startswith(layout.words[:-1])
