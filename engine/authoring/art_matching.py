"""Guessing what pictures show from the names of their files and folders."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple, get_args

from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.art_sets import fault_in
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.art_sets import CARD_BACK, MAX_PICTURES, ArtPicture, ArtTable
from hexwright.schema.model.board import Face
from hexwright.schema.model.looks import LOOKS
from hexwright.schema.model.nations import CODES, NATIONS, nation_code
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario, blank_scenario

TABLES: tuple[ArtTable, ...] = get_args(ArtTable)
"""A name that several have is taken for the first."""
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp")
_OTHER_PICTURES = (".svg", ".heic", ".avif", ".psd", ".xcf", ".pdf")
"""They cannot be used, but the designer should be told so."""
_MOST_FOLDERS = 2000

_TABLE_WORDS = {
    "terrain": "terrain tile hex ground",
    "obstacles": "obstacle",
    "units": "unit counter figure miniature mini troop army",
    "badges": "badge insignia patch emblem",
    "cards": "card deck",
    "faces": "die dice face",
    "markers": "marker token",
}
_SAME = {
    "forest": "wood woodland tree wald foret",
    "town": "village city building house urban dorf",
    "hedgerow": "bocage",
    "open": "grass clear plain meadow countryside",
    "ocean": "sea",
    "marsh": "swamp bog",
    "infantry": "inf soldier rifleman riflemen infanterie",
    "armor": "armour tank panzer",
    "artillery": "arty howitzer artillerie",
    "cavalry": "cav horse",
    "centre": "center middle",
    "minefield": "mine",
    "wire": "barbwire",
    "winter": "snow snowy",
    "allie": "allied ally",
}
_USUAL_WORD = {word: usual for usual, words in _SAME.items() for word in words.split()}
_JOINED = re.compile(r"^(inf|tank|gun)(ger|us|ru|brit|jp)$")
"""As .m44 files name units."""


class Match(NamedTuple):
    path: Path
    picture: ArtPicture
    """It has no `type` if nothing was guessed."""
    fault: str = ""
    """Why the file cannot be used."""


def _raw_words(name: str) -> list[str]:
    plain = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    words = re.findall(
        r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", plain).lower()
    )
    return " ".join(_JOINED.sub(r"\1 \2", word) for word in words).split()


def _words(name: str) -> list[str]:
    """In the singular, and each as the usual one of those that mean the same."""
    singular = (re.sub(r"(?<=sh|ch)es$|(?<=\w\w[^siu])s$", "", word) for word in _raw_words(name))
    return [_USUAL_WORD.get(word, word) for word in singular]


def fallback_rules() -> Rules:
    return rules_for(blank_scenario(ruleset="card-battles-expanded"))


def types_in(*rulebooks: Rules) -> dict[ArtTable, dict[str, str]]:
    """What a picture can show: the names of types by their ids, in each table."""
    found: dict[ArtTable, dict[str, str]] = {table: {} for table in TABLES}
    for rules in rulebooks:
        own = {table: {key: kind.name for key, kind in getattr(rules, table).items()} for table in TABLES}
        # Rivers are drawn, since they must join up.
        own["terrain"] = {
            key: name for key, name in own["terrain"].items() if rules.terrain[key].look not in LOOKS["paths"]
        }
        own["units"] |= {
            key: badge.name for key, badge in rules.badges.items() if badge.changes and key not in rules.units
        }
        own["cards"] |= {key: card.name for key, card in rules.strategy.items()} | {
            CARD_BACK: "Back of the cards"
        }
        faces = (*rules.die, *(face for die in rules.dice.values() for face in die.faces))
        own["faces"] = {face: face.capitalize() for face in faces} | own["faces"]
        for table in TABLES:
            found[table] |= {key: name for key, name in own[table].items() if key not in found[table]}
    return found


class Matcher:
    """It knows a scenario's own types first, and then the usual ones, so that a set serves other scenarios too."""

    def __init__(self, scenario: Scenario) -> None:
        rulebooks = rules_for(scenario), fallback_rules()
        self.types = types_in(*rulebooks)
        self._sides = {word: side.id for side in scenario.sides for word in _words(f"{side.id} {side.name}")}
        self._sides = {"allie": "allies", "axis": "axis"} | self._sides
        self._phrases: list[tuple[tuple[str, ...], ArtTable, str]] = []
        for table, types in self.types.items():
            names = [(name, key) for key, title in types.items() for name in (key, title)]
            if table in ("terrain", "obstacles", "units"):
                kinds = (each for rules in rulebooks for each in getattr(rules, table).items())
                names += [
                    (kind.look, key) for key, kind in kinds if key in types and kind.look in LOOKS[table]
                ]
            self._phrases += [
                (tuple(words), table, key) for name, key in dict.fromkeys(names) if (words := _words(name))
            ]
        # “Japanese infantry” is better taken as infantry of that nation, which covers that type too.
        self._phrases = [
            each for each in self._phrases if not (each[0][0] in CODES and each[0][1:] == ("infantry",))
        ]
        self._known = {word for words, _, _ in self._phrases for word in words}

    def guess(self, name: str) -> ArtPicture:
        """`name` is a file's path from the folder that was given."""
        *folders, file = Path(name).with_suffix("").parts
        own, around = self._spelt(_words(file)), self._spelt(_words(" ".join(folders)))
        raw = _raw_words(" ".join((file, *folders[::-1])))
        nation = next((CODES[each] for each in (*map(" ".join, pairwise(raw)), *raw) if each in CODES), "")
        side = (
            "" if nation else next((self._sides[word] for word in (*own, *around) if word in self._sides), "")
        )

        def hint(table: ArtTable) -> int:
            words = _TABLE_WORDS[table].split()
            return 2 * any(word in own for word in words) + any(word in around for word in words)

        def score(entry: tuple[tuple[str, ...], ArtTable, str]) -> tuple[int, ...]:
            words, table, key = entry
            in_file = _holds(own, words)
            is_hinted = hint(table) > 0 or (table == "units" and bool(nation or side))
            letters = sum(len(word) for word in words if word not in _TABLE_WORDS[table].split())
            return in_file, is_hinted, len(words), hint(table), tuple(_words(key)) == words, letters

        fitting = [each for each in self._phrases if _holds(own + around, each[0])]
        if not fitting:
            return ArtPicture(table=max(TABLES, key=hint))
        _, table, key = max(fitting, key=score)
        faces: tuple[Face, ...] = ("winter", "desert")
        board = next((face for face in faces if face in own + around and face not in key), None)
        picture = ArtPicture(
            table=table, type=key, board=board if table in ("terrain", "obstacles", "units") else None
        )
        if table == "units":
            picture = changed(picture, side=side, nation=nation)
        return changed(picture, shown_as="whole") if {"counter", "tile"} & {*own, *around} else picture

    def _spelt(self, words: list[str]) -> list[str]:
        """With slips such as `forrest` put right."""
        doubtful = (word for word in words if len(word) > 5 and word not in self._known and word not in CODES)
        return words + [near for word in doubtful for near in get_close_matches(word, self._known, 1, 0.87)]

    def match(
        self,
        files: Sequence[tuple[Path, str]],
        taken: Iterable[ArtPicture] = (),
        progress: Callable[[int], object] = lambda done: None,
    ) -> list[Match]:
        """Only terrain can have several pictures, which vary from hex to hex. Of others, the first is matched."""
        found: list[Match] = []
        uses = {changed(picture, file="", shown_as=None) for picture in taken}
        for path, name in files:
            progress(len(found))
            picture, fault = self.guess(name), fault_in(path)
            use = changed(picture, shown_as=None)
            if fault or (use in uses and picture.table != "terrain"):
                picture = changed(picture, type="")
            else:
                uses.add(use)
            found.append(Match(path, changed(picture, file=str(path.absolute())), fault))
        return found


def _holds(words: list[str], phrase: tuple[str, ...]) -> bool:
    """In any order, run together, or split: `sand bags`, `roadblock`, `left probe`."""
    joined = "".join(phrase)
    return all(word in words for word in phrase) or joined in words or joined in map("".join, pairwise(words))


def picture_files(paths: Iterable[Path]) -> list[tuple[Path, str]]:
    """The pictures among some files and within some folders, each with its path from there. Raises `FileError`."""
    found: list[tuple[Path, str]] = []
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 - unlike Path's, this never raises
            raise FileError(path, "There is no such file or folder.")
        found += islice(_within(path), MAX_PICTURES + 1) if path.is_dir() else [(path, path.name)]
        if len(found) > MAX_PICTURES:
            raise FileError(path, f"That is more than the {MAX_PICTURES} pictures that an art set can have.")
    return found


def _within(top: Path) -> Iterator[tuple[Path, str]]:
    for number, (folder, folders, files) in enumerate(os.walk(top)):
        if number > _MOST_FOLDERS:
            raise FileError(
                top, f"It has more than {_MOST_FOLDERS:,} folders in it. Give the one with the pictures."
            )
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        for name in sorted(files):
            if name.lower().endswith(SUFFIXES + _OTHER_PICTURES) and not name.startswith("."):
                yield (path := Path(folder, name)), path.relative_to(top).as_posix()


def described(picture: ArtPicture, types: dict[ArtTable, dict[str, str]]) -> str:
    """`Infantry (unit) · Germany · winter`."""
    noun = {"faces": "die face"}.get(picture.table, picture.table.removesuffix("s"))
    nation = NATIONS.get(nation_code(picture.nation), picture.nation)
    name = types[picture.table].get(picture.type, picture.type)
    return " · ".join(filter(None, (f"{name} ({noun})", nation, picture.side.capitalize(), picture.board)))
