"""What an import gathers on its way through the file: rules to define, and things to tell the designer."""

import re
from collections.abc import Mapping

from hexwright.schema.base.data import Data, merged, thaw
from hexwright.schema.base.hexes import Hex, parse_label
from hexwright.schema.base.problems import quoted
from hexwright.schema.formats.m44.pieces import Piece, by_name, expansion, plain, table
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.model.board import Board
from hexwright.schema.model.looks import UNKNOWN

# How a line of `Scenario.unenforced` starts, by what became of the rule.
APPROXIMATED = "Approximated: "
NO_RULE = "No known rule: "
KEPT = "Only kept: "
IN_WORDS = "In words only: "

_LAST_EARLY_YEAR = 1942

# What a piece is when the table does not know its name, and how it then plays.
_STAND_INS: dict[str, tuple[Mapping[str, Data], str]] = {
    "terrain": ({"look": UNKNOWN}, "plays as open ground"),
    "obstacles": ({"look": UNKNOWN}, "is drawn but has no effect"),
    "units": ({"extends": "infantry", "look": UNKNOWN}, "plays as infantry"),
    "badges": ({"look": UNKNOWN, "colour": "#6b6b6b"}, "is drawn but changes nothing"),
}


def year_of(game: Part) -> int:
    """The year in which the battle began, or 0."""
    match = re.search(r"[0-9]{4}", game["date_begin"].text())
    return int(match[0]) if match else 0


class Draft:
    def __init__(self, board: Board, year: int = 0) -> None:
        self.board, self.year = board, year
        self.rules: dict[str, dict[str, Data]] = {}
        self.expanded = False
        """Whether anything needs the expanded ruleset."""
        self.unenforced: dict[str, None] = {}
        """An ordered set of sentences."""

    def tell(self, sentence: str, kind: str) -> None:
        self.unenforced[kind + sentence] = None

    def define(self, kind: str, id_: str, rules: Mapping[str, Data]) -> str:
        self.rules.setdefault(kind, {}).setdefault(id_, thaw(rules))
        return id_

    def use(self, kind: str, piece: Piece) -> str:
        """Bring a piece into the scenario, and give its id."""
        if piece.rules:
            self.define(kind, piece.id, piece.rules)
        if piece.no_rule:
            self.tell(piece.no_rule, NO_RULE)
        self.expanded |= piece.id in expansion(kind)
        return piece.early if piece.early and 0 < self.year <= _LAST_EARLY_YEAR else piece.id

    def use_named(self, kind: str, name: str) -> str:
        """Bring in the piece that the file calls `name`, known or not."""
        if piece := by_name(kind).get(plain(name) if kind in ("terrain", "obstacles") else name):
            return self.use(kind, piece)
        rules, plays = _STAND_INS[kind]
        id_ = "-".join(["m44", *re.findall(r"\w+", name[:40].lower())])
        return self.use(kind, Piece(id_, rules={"name": name, **rules}, no_rule=f"{quoted(name)} {plays}."))

    def behaving(self, kind: str, base: str, behavior: str) -> str:
        """The id of what a type becomes under a `behavior`."""
        row = table("behaviors").get(behavior.upper()) if behavior else {}
        if row is None or row.get("on", kind) != kind:
            self.tell(f"The behavior {quoted(behavior)} does nothing.", KEPT)
        elif "rules" in row:
            name = row["rules"]["name"].format(base.replace("-", " "))
            own = {**row["rules"], "name": name, "extends": base}
            if "tags" in own:
                own["tags"] = [*self.rules.get(kind, {}).get(base, {}).get("tags", ()), *own["tags"]]
            return self.define(kind, row["id"].format(base), own)
        elif "like" in row:
            self.expanded = True
            rules: dict[str, Data] = {"extends": row["like"]}
            while "extends" in expansion(kind).get(rules["extends"], ()):
                rules = merged(expansion(kind)[rules.pop("extends")], rules)
            if rules["extends"] == base:
                return str(row["like"])
            name = f"{rules['name']} ({base.replace('-', ' ')})"
            return self.define(kind, f"{row['like']}-{base}", {**rules, "name": name, "extends": base})
        return base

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
                    f"The hex {quoted(label.text())} is off the board, so it is left out.", APPROXIMATED
                )
        return found
