"""Validation knows the pictures by name alone, since it cannot import the art."""

from hexwright.editor.art import icons, symbols
from hexwright.schema.model.looks import LOOKS


def test_validation_knows_exactly_the_pictures_that_there_are():
    drawn = dict.fromkeys(("markers", "faces", "cards"), symbols.LOOKS) | icons.LOOKS
    assert {table: set(names) for table, names in drawn.items()} == LOOKS
