import pytest

from hexwright.editor.export.publish import languages
from hexwright.editor.export.publish.options import hex_size
from hexwright.editor.export.publish.prose import paragraphs
from hexwright.schema.base.problems import HexwrightError

LONG = "A line that nobody wrapped. " * 6


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One line\nwrapped.\n\nAnother.\n", [("", "One line wrapped."), ("", "Another.")]),
        ("One\r\nline.\r\n \t\r\n\r\nTwo.", [("", "One line."), ("", "Two.")]),
        ("Take:\n- a gun,\n  loaded\n* a map", [("", "Take:"), ("•", "a gun, loaded"), ("•", "a map")]),
        ("1. Deal\n2) Play", [("1.", "Deal"), ("2)", "Play")]),
        ("It ends on turn\n6. Then count.", [("", "It ends on turn 6. Then count.")]),
        ("They ran\n– and fast.", [("", "They ran – and fast.")]),
        ("Axis player: 4 cards\nAllies: 5 cards", [("", "Axis player: 4 cards"), ("", "Allies: 5 cards")]),
        (f"{LONG}\nNext.", [("", LONG.strip()), ("", "Next.")]),
        ("Quoi\u00a0?", [("", "Quoi\u00a0?")]),
        (" \n", []),
    ],
)
def test_prose_is_unwrapped_and_lists_are_kept(text, expected):
    assert [(each.marker, each.text) for each in paragraphs(text)] == expected


@pytest.mark.parametrize(("text", "size"), [("50", 50), (" 4,5 CM", 45), ("2in", 50.8), ('1.5"', 38.1)])
def test_a_hex_size_as_people_type_it(text, size):
    assert hex_size(text) == pytest.approx(size)


@pytest.mark.parametrize(("text", "cause"), [("big", "not a size"), ("2ft", "not a size"), ("2", "not 2 mm")])
def test_a_bad_hex_size_says_why(text, cause):
    with pytest.raises(HexwrightError, match=cause):
        hex_size(text)


@pytest.mark.parametrize("language", ["fr", "de-AT", "ES", "it", "ru"])
def test_every_language_has_every_phrase(language):
    english, other = languages.phrases_in("en"), languages.phrases_in(language)
    assert other != english
    assert {key: "{}" in text for key, text in other.items()} == {
        key: "{}" in text for key, text in english.items()
    }
