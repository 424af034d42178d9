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


def test_emphasis_is_read():
    (paragraph,) = paragraphs("- *HMS Rodney* fires **twice, _at\nnight_**: \\*free\\*.")
    assert paragraph.text == "HMS Rodney fires twice, at night: *free*."
    assert [run for run in paragraph.runs if run.bold or run.italic] == [
        ("HMS Rodney", False, True),
        ("twice, ", True, False),
        ("at night", True, True),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Roll 2*3*4 dice, or 2 * 3 * 4, or 2**3**4.",
        "Tigers* and Panthers** hit on 5*/6*.",
        "*Only in snow, as are those with a * or (*) or (*).",
        "See my_map_v2.png, *.yaml and *.m44 in C:\\Maps\\x_old\\\\(new)\\#1.",
        "Name:______ Side:______ ****** *** Night ***",
        "<b>x</b> &amp; [a](http://b.example) ![c](d.png) `e` # f <http://g.example> *",
    ],
)
def test_other_signs_stay_as_typed(text):
    (paragraph,) = paragraphs(text)
    assert paragraph.text == text
    assert not any(run.bold or run.italic for run in paragraph.runs)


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
