"""What an import gathers on its way through the file: rules to define, and things to tell the designer."""

import re
from collections.abc import Mapping
from dataclasses import replace

from hexwright.schema.board import Board
from hexwright.schema.data import Data, thaw
from hexwright.schema.formats.m44.pieces import Piece, by_name, pieces
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.hexes import Hex, parse_label
from hexwright.schema.problems import quoted

# What a piece is when the table does not know its name, and how it then plays.
_STAND_INS: dict[str, tuple[Mapping[str, Data], str]] = {
    "terrain": ({"look": "rough"}, "plays as open ground"),
    "obstacles": ({"look": "star"}, "is drawn as a star and has no effect"),
    "units": ({"extends": "infantry"}, "plays as infantry"),
    "badges": ({"look": "circle", "colour": "#6b6b6b"}, "is drawn but changes nothing"),
}


class Draft:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.rules: dict[str, dict[str, Data]] = {}
        self.unenforced: dict[str, None] = {}
        """An ordered set of sentences."""

    def tell(self, sentence: str) -> None:
        self.unenforced[sentence] = None

    def use(self, kind: str, piece: Piece) -> str:
        """Bring a piece into the scenario, and give its id."""
        if piece.rules:
            self.rules.setdefault(kind, {}).setdefault(piece.id, thaw(piece.rules))
        if piece.unenforced:
            self.tell(piece.unenforced)
        return piece.id

    def use_named(self, kind: str, name: str) -> str:
        """Bring in the piece that the file calls `name`, known or not."""
        if name in by_name(kind):
            return self.use(kind, by_name(kind)[name])
        rules, plays = _STAND_INS[kind]
        id_ = "-".join(["m44", *re.findall(r"\w+", name[:40].lower())])
        sentence = f"Hexwright knows no rule for {quoted(name)}, so it {plays}."
        return self.use(kind, Piece(id_, rules={"name": name, **rules}, unenforced=sentence))

    def behaving(self, kind: str, base: str, behavior: str) -> str:
        """The id of what a type becomes under a `behavior`."""
        if not behavior:
            return base
        piece = pieces("behaviors").get(behavior.upper())
        if piece is None:
            self.tell(f"The behavior {quoted(behavior)} is kept but not enforced.")
            return base
        if not piece.rules:
            self.use(kind, piece)
            return base
        name = piece.rules["name"].format(base.replace("-", " "))
        rules = {"name": name, "extends": base, **{k: v for k, v in piece.rules.items() if k != "name"}}
        return self.use(kind, replace(piece, id=piece.id.format(base), rules=rules))

    def hexes(self, labels: Part) -> list[Hex]:
        """The hexes that a list of .m44 labels names. Those count their rows from the bottom."""
        found = []
        for label in labels.items():
            named = parse_label(label.text())
            if named is None:
                label.refuse(f"must be a hex such as G5, not {quoted(label.text())}.")
            row = self.board.rows - 1 - named.row
            place = Hex(row, named.col // 2 * 2 + row % 2)
            if place in self.board:
                found.append(place)
            else:
                self.tell(
                    f"The file names a hex {quoted(label.text())} that is off the board; it is left out."
                )
        return found
