"""The JSON of a .m44 file, in any of the forms that its editors write."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from hexwright.schema.base.codecs import Context, Number, Unreadable, YesNo, as_text
from hexwright.schema.base.data import Data, thaw
from hexwright.schema.base.problems import FileError, quoted, suggestion
from hexwright.schema.storage.files import read_text
from hexwright.schema.storage.json_text import NEAR_JSON, explained
from hexwright.schema.storage.source import plain_value
from hexwright.schema.storage.writing import whole_characters

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
"""Well inside the limits of a scenario file, which has to hold whatever is kept from here."""


@dataclass(frozen=True)
class Part:
    """A value in the file. It knows its place, so that a complaint can name it."""

    data: Data
    file: Path
    place: str = ""

    @classmethod
    def of(cls, data: Data) -> "Part":
        """A value that is in no file: one that was kept, or is about to be written."""
        return cls(thaw(data), Path("m44"))

    def refuse(self, complaint: str) -> NoReturn:
        raise FileError(self.file, f"“{self.place}” {complaint}")

    def _expected(self, wanted: str) -> NoReturn:
        shapes: dict[type, str] = {list: "a list", dict: "an object"}
        if self.data is None:
            self.refuse(f"is missing. It must be {wanted}.")
        self.refuse(f"must be {wanted}, not {shapes.get(type(self.data)) or quoted(self.text())}.")

    def __bool__(self) -> bool:
        return self.data not in (None, "", [], {})

    def __getitem__(self, key: str) -> "Part":
        return Part(self.mapping().get(key), self.file, f"{self.place}.{key}".lstrip("."))

    def mapping(self) -> dict[str, Data]:
        """An object's keys and values. An empty one may be written `[]`."""
        if not self:
            return {}
        return self.data if isinstance(self.data, dict) else self._expected("an object in { }")

    def without(self, *used: str) -> dict[str, Data]:
        return {key: value for key, value in self.mapping().items() if key not in used}

    def items(self) -> list["Part"]:
        """A list's items. It may be wrapped in `item`, have numbered keys, or be its one item."""
        data = self.data["item"] if isinstance(self.data, dict) and "item" in self.data else self.data
        if isinstance(data, dict) and all(key.isdecimal() for key in data):
            data = [data[key] for key in sorted(data, key=lambda key: (len(key), key))]
        elif not isinstance(data, list):
            data = [data]
        parts = (Part(item, self.file, f"{self.place}[{index}]") for index, item in enumerate(data))
        return [part for part in parts if part]

    def text(self) -> str:
        if isinstance(self.data, dict | list) and self:
            self._expected("text")
        lines = as_text(self.data).splitlines() if self else []
        return "\n".join(line.rstrip() for line in lines).strip()

    def name(self) -> str:
        """The name of a tile, unit or tag, which must have one."""
        return self["name"].text() or self["name"]._expected("the name of a piece")

    def number(self, low: int, high: int, default: int | None = None) -> int:
        if not self and default is not None:
            return default
        try:
            return int(Number(low, high).read(self.data, Context()))
        except Unreadable:
            self._expected(f"a whole number from {low} to {high}")

    def flag(self) -> bool:
        if not self or self.data in (0, 1, "0", "1"):
            return self.data in (1, "1")
        try:
            return YesNo().read(self.data, Context())
        except Unreadable:
            self._expected("true or false")

    def choice(self, options: Collection[str], default: str | None = None) -> str:
        """One of some upper-case words, in whatever case it is written."""
        word = self.text().upper()
        if word in options:
            return word
        if word:
            self.refuse(f"cannot be {quoted(self.text())}. {suggestion(word, options)}")
        return self._expected(" or ".join(options)) if default is None else default

    def side(self, default: str | None = None) -> str:
        return self.choice(("ALLIES", "AXIS"), default).lower()


def read_m44(path: Path) -> Part:
    """The whole file. Raises `FileError` if it is not JSON, or not a scenario."""
    text = read_text(path, MAX_BYTES)
    if not text.lstrip().startswith(NEAR_JSON):
        raise FileError(path, "This is not a .m44 scenario: those are JSON, and start with “{”.")
    try:
        data = json.loads(
            text,
            strict=False,
            parse_int=plain_value,
            parse_float=lambda number: plain_value(repr(float(number))),
            parse_constant=str,
            object_pairs_hook=lambda pairs: _object(pairs, path),
        )
        root = Part(_storable(data, MAX_DEPTH), path)
    except json.JSONDecodeError as error:
        raise explained(error, path) from None
    except RecursionError:
        raise FileError(path, f"Lists and objects are nested more than {MAX_DEPTH} deep.") from None
    for key in ("board", "game_info"):
        if not isinstance(data, dict) or not root[key]:
            raise FileError(path, f"This is not a .m44 scenario: it has no “{key}”.")
    return root


def _object(pairs: list[tuple[str, Data]], path: Path) -> dict[str, Data]:
    data: dict[str, Data] = {}
    for key, value in pairs:
        if data.setdefault(key, value) != value:
            raise FileError(path, f"{quoted(key)} is given twice in one object, with different values.")
    return data


def _storable(data: Data, depth: int) -> Data:
    """The data as a scenario file can hold it."""
    if depth < 0:
        raise RecursionError
    if isinstance(data, dict):
        return {_storable(key, 0): _storable(item, depth - 1) for key, item in data.items()}
    if isinstance(data, list):
        return [_storable(item, depth - 1) for item in data]
    return whole_characters(data) if isinstance(data, str) else data
