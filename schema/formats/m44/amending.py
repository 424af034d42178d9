"""Giving a file the options and behaviors that its briefing calls for, and taking them out again.

Whatever is changed notes how under `from_briefing`. The importer keeps that like any unknown key, so it follows
its piece through edits, and an export can undo it.
"""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from string import Template

from hexwright.schema.base.data import Data, thaw, value_at
from hexwright.schema.base.hexes import Direction, Hex, label_from_bottom
from hexwright.schema.formats.m44 import ground
from hexwright.schema.formats.m44.cues import Rule, has, pattern
from hexwright.schema.formats.m44.draft import Draft
from hexwright.schema.formats.m44.forces import AIRDROP, DAYLIGHT_DROP, Forces, split_name
from hexwright.schema.formats.m44.pieces import table
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.formats.m44.sentences import plain

MARK = "from_briefing"
_JOINED = "joined"
"""On a medal whose group took the place of a like medal on each of its hexes."""
_Placed = tuple[Hex, Part]


class Amender:
    """Changes a file's data in place. Hexes that are `spared` stay as they are."""

    def __init__(self, root: Part, spared: Collection[Hex] = ()) -> None:
        self._root, self._spared = root, spared
        self._draft = Draft(ground.board_of(root))
        self._hexagons = {h.at: h for h in ground.read_hexagons(root["board"]["hexagons"], self._draft)[0]}
        self._seats = {
            seat: root["game_info"][f"side_player{n}"].side() for n, seat in ((1, "top"), (2, "bottom"))
        }
        self.changes = 0

    def apply(self, rule: Rule, sentence: str) -> bool:
        """False if the map has nothing that the rule could be about."""
        cue = rule.cue
        if cue.wins:
            return self._add_sudden_death(rule, sentence)
        chosen = self._chosen(rule, sentence) if cue.pieces else []
        if cue.unless and self._pieces(cue.unless) and (not chosen or has("at_the_pieces", plain(sentence))):
            return True
        if (cue.pieces and not chosen) or (cue.needs and not self._pieces(cue.needs)):
            return False
        game = self._root["game_info"]
        for key, value in self.options_of(rule).items():
            if key == AIRDROP and game["options"][DAYLIGHT_DROP]:
                continue
            if isinstance(value, dict) and rule.side.upper() in value:
                self._set(game, rule, {f"options.{key}.{rule.side.upper()}": value[rule.side.upper()]})
            elif game["options"][key].data is None:
                self._set(game, rule, {f"options.{key}": value})
            elif "side" in table("options").get(key, {}) and game["options"][key].text().upper() not in (
                value,
                "ALL",
            ):
                self._set(game, rule, {f"options.{key}": "ALL"} if game[MARK] else {}, overrules=True)
        if cue.pieces.get("grouped"):
            chosen = self._grouped(chosen, rule, sentence)
        for at, piece in chosen:
            if at not in self._spared:
                self._change(at, piece, rule)
        return True

    def options_of(self, rule: Rule) -> dict[str, Data]:
        return dict(self._filled(rule.cue.options, rule))

    def _filled(self, values: Data, rule: Rule, at: Hex | None = None) -> Data:
        units = [h.layers["unit"] for h in self._hexagons.values() if "unit" in h.layers]
        nation = Forces(self._draft, units, {}).nations.get(
            rule.side, "us" if rule.side == "allies" else "ger"
        )
        holder = at and (
            self._side_on(at) or self._seats["top" if 2 * at.row < self._draft.board.rows else "bottom"]
        )
        text = json.dumps(thaw(values)).replace('"$count"', str(rule.number or rule.cue.usually))
        words = {"SIDE": rule.side.upper() or "ALL", "nation": nation, "HOLDER": str(holder).upper()}
        return json.loads(Template(text).substitute(words))

    def _change(self, at: Hex, piece: Part, rule: Rule) -> None:
        change = rule.cue.pieces
        self._set(piece, rule, self._filled(change.get("set", {}), rule, at))
        for old, new in change.get("rename", {}).items():
            if piece.name().startswith(old) and not piece.name().startswith(new):
                self._set(piece, rule, {"name": piece.name().replace(old, new, 1)}, overrules=True)
                break
        if "tag" in change and all(tag.name() != change["tag"] for tag in self._hexagons[at].tags):
            tag = {"name": change["tag"], MARK: {rule.key: {"name": {"now": change["tag"]}}}}
            board = self._root["board"]
            board.data["hexagons"] = [
                *(e.data for e in board["hexagons"].items()),
                {**at._asdict(), "tags": [tag]},
            ]
            self._hexagons[at].tags.append(Part(tag, self._root.file))
            self.changes += 1

    def _set(self, holder: Part, rule: Rule, values: Mapping[str, Data], *, overrules: bool = False) -> None:
        """What the file itself says comes first."""
        for path, value in values.items():
            keys = tuple(path.split("."))
            old = value_at(holder.data, keys)
            if old == value or not (overrules or old in (None, "", [], False)):
                continue
            _put(holder.data, keys, value)
            note = {"now": thaw(value)} | ({} if old is None else {"was": old})
            _put(holder.data, (MARK, rule.key, path), note)
            self.changes += 1

    def _pieces(self, names: str) -> list[_Placed]:
        return [
            (at, piece)
            for at, hexagon in self._hexagons.items()
            for piece in (*hexagon.layers.values(), *hexagon.tags)
            if piece and re.fullmatch(names, piece.name())
        ]

    def _side_on(self, at: Hex) -> str:
        unit = self._hexagons[at].layers.get("unit")
        return str(table("nations").get(split_name(unit.name())[1], "")) if unit else ""

    def _chosen(self, rule: Rule, sentence: str) -> list[_Placed]:
        """The pieces that a sentence is about."""
        change = rule.cue.pieces
        found = self._pieces(change["names"])
        if rule.cue.is_for_medals:
            found = [
                each
                for each in found
                if not rule.side or table("medals").get(each[1].name()) in (rule.side, "", None)
            ]
            by_name = self._near(self._labelled(sentence), {at for at, _ in found}, spreads=False)
            places = by_name | (set() if by_name else self._of_kind(sentence))
            return [each for each in found if each[0] in places] or found
        if change.get("of"):
            sides = (rule.side,) if change["of"] == "side" else tuple(table("sides"))
            found = [each for each in found if self._side_on(each[0]) in sides]
        if change.get("beside"):
            found = [each for each in found if any(self._is_beach(each[0].step(way)) for way in Direction)]
        if change.get("local") or change.get("beside"):
            among = {at for at, _ in found}
            starred = self._of_kind(sentence, "tag1") & among
            if (
                places := self._written(sentence) & among
                or starred
                or self._near(self._labelled(sentence), among)
            ):
                return [each for each in found if each[0] in places]
            if change.get("local") and len(found) > 1 and has("only_some", plain(sentence)):
                return found * (f"the {len(found)} " in plain(sentence))
        return found

    def _is_beach(self, at: Hex) -> bool:
        board, tile = self._draft.board, at in self._hexagons and self._hexagons[at].layers.get("terrain")
        kind = ground.terrain_of(tile, self._draft) if tile else board.ground(at.row) if at in board else ""
        return kind in ("beach", "ocean")

    def _written(self, sentence: str) -> set[Hex]:
        """The hexes whose labels are in a sentence."""
        return set(self._draft.hexes(Part.of(re.findall(r"\b[A-Za-z][1-9][0-9]?\b", sentence))))

    def _labelled(self, sentence: str) -> set[Hex]:
        """Those, and the hexes whose place names are in it."""
        names = (
            ground.place_name(entry, self._draft.board) for entry in self._root["board"]["labels"].items()
        )
        words = f" {' '.join(re.findall(r'[^ ,:;()]+', plain(sentence)))} "
        return self._written(sentence) | {
            name.at for name in names if name.text and f" {plain(name.text)} " in words
        }

    def _of_kind(self, sentence: str, only: str = "") -> set[Hex]:
        """The hexes that have what a sentence speaks of, such as bridges."""
        words = plain(sentence)
        kinds = (names for said, names in table("places").items() if pattern(said).search(words))
        return {at for names in kinds if only in ("", names) for at, _ in self._pieces(names)}

    @staticmethod
    def _near(places: set[Hex], among: set[Hex], *, spreads: bool = True) -> set[Hex]:
        """Those of some hexes that are on or else beside each place, with those that join on to them."""
        found = set[Hex]()
        for at in places:
            found |= {at} & among or {at.step(way) for way in Direction} & among
        while spreads and (more := {at.step(way) for at in found for way in Direction} & among - found):
            found |= more
        return found

    def _labels(self, places: Collection[Hex]) -> list[str]:
        return [label_from_bottom(at, self._draft.board.rows) for at in sorted(places)]

    def _grouped(self, medals: list[_Placed], rule: Rule, sentence: str) -> list[_Placed]:
        """The medals, once each has its group: one another, or else the town or hill that it lies on."""
        if any(tag["group"] or at in self._spared for at, tag in medals):
            return medals
        (at, first), others = medals[0], medals[1:]
        if (
            others
            and all(tag.data == first.data for _, tag in others)
            and "each" not in plain(sentence).split()
        ):
            for _, tag in others:
                tag.data.clear()
            self._set(first, rule, {"group": self._labels([place for place, _ in others]), _JOINED: True})
            return medals[:1]
        for at, tag in medals:
            tile, kind = self._hexagons[at].layers.get("terrain"), self._of_kind(sentence)
            alike = kind or {place for place, _ in self._pieces(re.escape(tile.name()) if tile else "")}
            is_all = not others and re.search(rf"\b(?:{len(kind)}|all)\b", plain(sentence))
            group = (self._written(sentence) or (kind if is_all else self._near({at}, alike))) - {at}
            self._set(tag, rule, {"group": self._labels(group)} if group else {})
        return medals

    def _add_sudden_death(self, rule: Rule, sentence: str) -> bool:
        game, kind, named = self._root["game_info"], self._of_kind(sentence), self._labelled(sentence)
        conditions = game["victory"]["condition"].items()
        if any(each["group_sudden_death"]["side"].side("") == rule.side for each in conditions):
            return True
        marked = {
            at for at, tag in self._pieces(r"medal\d+") if table("medals").get(tag.name()) in (rule.side, "")
        }
        places = self._written(sentence) or (self._near(named, kind) if kind else named) or kind
        if not places and pattern("objectives?|medals?|these|marked").search(plain(sentence)):
            places = marked
        if not places or rule.number > len(places):
            return False
        is_any = pattern(r"any|either|(?:occup|hold|control|captur)\w* an?").search(plain(sentence))
        number = rule.number or (1 if is_any else len(places))
        terms = {"side": rule.side.upper(), "number": number, "group": self._labels(places)}
        now = [*(each.data for each in conditions), {"group_sudden_death": terms}]
        self._set(game, rule, {"victory.condition": now}, overrules=True)
        return True


def _put(data: dict[str, Data], keys: tuple[str, ...], value: Data) -> None:
    """Set a value, or remove it with None. Objects on the way to it are made, or removed, as needed."""
    if len(keys) > 1:
        inner = data.get(keys[0])
        _put(inner := inner if isinstance(inner, dict) else {}, keys[1:], value)
        value = inner or None
    if value is None:
        data.pop(keys[0], None)
    else:
        data[keys[0]] = value


def _holders(data: dict[str, Data]) -> Iterator[dict[str, Data]]:
    yield data["game_info"]
    for entry in data["board"]["hexagons"]:
        for each in entry.values():
            yield from (
                piece for piece in (each if isinstance(each, list) else [each]) if isinstance(piece, dict)
            )


def undo(data: dict[str, Data], is_undone: Callable[[str], bool], *, keeps_notes: bool = False) -> None:
    """Take some rules, by their keys, out of a file that is about to be written. What has been edited since stays."""
    draft, hexagons = Draft(ground.board_of(Part.of(data))), data["board"]["hexagons"]
    for holder in list(_holders(data)):
        notes = Part.of(holder.pop(MARK, None))
        joined: list[Hex] = []
        for key in reversed(notes.mapping()):
            fields = {tuple(path.split(".")): notes[key][path] for path in notes[key].mapping()}
            if not is_undone(key) or any(
                value_at(holder, at) != note["now"].data for at, note in fields.items()
            ):
                continue
            if (_JOINED,) in fields:
                joined = draft.hexes(Part.of(holder.get("group")))
            for at, note in fields.items():
                _put(holder, at, note["was"].data)
        if not keeps_notes:
            holder.pop(_JOINED, None)
        elif left := {key: note for key, note in notes.mapping().items() if not is_undone(key)}:
            holder[MARK] = left
        for place in joined:
            entry = next((each for each in hexagons if (each["row"], each["col"]) == place), None)
            if entry is None:
                hexagons.append(entry := place._asdict())
            entry.setdefault("tags", []).append(thaw(holder))
    for entry in hexagons:
        if isinstance(entry.get("tags"), list):
            _put(entry, ("tags",), [tag for tag in entry["tags"] if tag] or None)
