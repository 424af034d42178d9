"""How each kind of value is read from a file, written back, and described in a JSON Schema.

Reading is lenient where the meaning is plain (`"5"`, `Yes`, `g5`); writing gives the one tidy form.
"""

import math
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from frozendict import frozendict

from hexwright.schema.base.data import Data, freeze, thaw
from hexwright.schema.base.hexes import LABEL_PATTERN, Direction, Hex, parse_label

YAML_SUFFIXES = (".yaml", ".yml")


class Unreadable(ValueError):
    """The value is not of the kind that its field holds."""


@dataclass(frozen=True)
class Context:
    """What must be known of a file before its values can be read."""

    first_row_short: bool = False


class Codec(Protocol):
    def read(self, data: Data, context: Context) -> Any: ...
    def write(self, value: Any) -> Data: ...
    def schema(self) -> dict[str, Any]: ...


class _WrittenAsItIs:
    def write(self, value: Any) -> Data:
        return value


def as_text(data: Data) -> str:
    """A single value as it was typed."""
    if isinstance(data, bool):
        return str(data).lower()
    if isinstance(data, str | int | float):
        return str(data)
    raise Unreadable


class Text(_WrittenAsItIs):
    def read(self, data: Data, context: Context) -> str:
        return as_text(data)

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}


class Name(Text):
    """The id of something. Letter case and stray spaces never tell two ids apart."""

    def read(self, data: Data, context: Context) -> str:
        text = as_text(data)
        # Both do matter in the name of a rules file, and in a picture that is given whole.
        if text.strip().lower().endswith(YAML_SUFFIXES) or text.startswith("data:"):
            return text.strip()
        return "-".join(unicodedata.normalize("NFKC", text).lower().split())


@dataclass(frozen=True)
class Number(_WrittenAsItIs):
    low: float
    high: float
    whole: bool = True

    def read(self, data: Data, context: Context) -> float:
        try:
            number = float(as_text(data))
        except ValueError:
            raise Unreadable from None
        if not math.isfinite(number) or not self.low <= number <= self.high:
            raise Unreadable
        if self.whole and not number.is_integer():
            raise Unreadable
        return int(number) if self.whole else number

    def schema(self) -> dict[str, Any]:
        return {"type": "integer" if self.whole else "number", "minimum": self.low, "maximum": self.high}


class YesNo(_WrittenAsItIs):
    def read(self, data: Data, context: Context) -> bool:
        word = as_text(data).strip().lower()
        if word not in ("true", "yes", "on", "false", "no", "off"):
            raise Unreadable
        return word in ("true", "yes", "on")

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


@dataclass(frozen=True)
class OneOf(_WrittenAsItIs):
    options: tuple[str, ...]

    def read(self, data: Data, context: Context) -> str:
        word = Name().read(data, context).replace("_", "-")
        if word not in self.options:
            raise Unreadable
        return word

    def schema(self) -> dict[str, Any]:
        return {"enum": list(self.options)}


class Anything:
    """Any data. Whatever uses it interprets it."""

    def read(self, data: Data, context: Context) -> Data:
        return freeze(data)

    def write(self, value: Data) -> Data:
        return thaw(value)

    def schema(self) -> dict[str, Any]:
        return {}


@dataclass(frozen=True)
class ListOf:
    item: Codec

    def read(self, data: Data, context: Context) -> tuple[Any, ...]:
        if isinstance(data, Mapping):
            raise Unreadable
        items = data if isinstance(data, list | tuple) else [data]
        return tuple(self.item.read(item, context) for item in items)

    def write(self, value: tuple[Any, ...]) -> Data:
        return [self.item.write(item) for item in value]

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": self.item.schema()}


@dataclass(frozen=True)
class MapOf:
    value: Codec
    by_id: bool = False

    def key(self, key: str, among: Mapping[str, Data]) -> str:
        """A key in its tidy form, unless that would lose another entry."""
        tidy = Name().read(key, Context()) if self.by_id else key
        return key if tidy in among else tidy

    def read(self, data: Data, context: Context) -> Mapping[str, Any]:
        if not isinstance(data, Mapping):
            raise Unreadable
        return frozendict({self.key(key, data): self.value.read(item, context) for key, item in data.items()})

    def write(self, value: Mapping[str, Any]) -> Data:
        return {key: self.value.write(item) for key, item in value.items()}

    def schema(self) -> dict[str, Any]:
        return {"type": "object", "additionalProperties": self.value.schema()}


class OneHex:
    def read(self, data: Data, context: Context) -> Hex:
        place = parse_label(as_text(data), first_row_short=context.first_row_short)
        if place is None:
            raise Unreadable
        return place

    def write(self, value: Hex) -> Data:
        return value.label

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "pattern": f"^{LABEL_PATTERN}$", "x-expects": "a hex such as G5"}


def _words(data: Data) -> list[str]:
    items = data if isinstance(data, list | tuple) else [data]
    return [word for item in items for word in re.split(r"[\s,;]+", as_text(item)) if word]


class ManyHexes:
    """Hexes on one line: `G5 H5 G6`."""

    def read(self, data: Data, context: Context) -> tuple[Hex, ...]:
        return tuple(dict.fromkeys(OneHex().read(word, context) for word in _words(data)))

    def write(self, value: tuple[Hex, ...]) -> Data:
        return " ".join(place.label for place in value)

    def schema(self) -> dict[str, Any]:
        return {
            "type": "string",
            "pattern": f"^({LABEL_PATTERN}( |$))*$",
            "x-expects": "hexes such as G5 H5 G6",
        }


class Route:
    """A chain of hexes. A compass point at either end runs it out to that side of the last hex."""

    def read(self, data: Data, context: Context) -> tuple[Hex | Direction, ...]:
        points = Direction.__members__
        return tuple(
            points[word.upper()] if word.upper() in points else OneHex().read(word, context)
            for word in _words(data)
        )

    def write(self, value: tuple[Hex | Direction, ...]) -> Data:
        return " ".join(stop.name if isinstance(stop, Direction) else stop.label for stop in value)

    def schema(self) -> dict[str, Any]:
        return {
            "type": "string",
            "pattern": f"^(({LABEL_PATTERN}|[NS]?[EW])( |$))*$",
            "x-expects": "a chain of hexes such as NW G1 G2 H3",
        }
