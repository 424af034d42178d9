"""Frozen records that are declared once and then read, written and described alike.

Reading never fails and never drops anything. An unknown key, or a value that its field cannot hold, is
kept in the record's `extra` and written back. So a broken draft survives a save, and checking what
would be written finds the same problems as checking the file.
"""

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from types import NoneType, UnionType
from typing import (
    Any,
    ClassVar,
    Literal,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from hexwright.schema.base import codecs, spelling
from hexwright.schema.base.codecs import Codec, Context, Unreadable
from hexwright.schema.base.data import EMPTY, Data, freeze, thaw
from hexwright.schema.base.hexes import Hex

T = TypeVar("T")
R = TypeVar("R", bound="Record")

_WHOLE_ENTRY = "\0"
"""The key in `extra` for an entry that was not a mapping at all."""


@dataclass(frozen=True)
class Spec:
    description: str
    key: str = ""
    title: str = ""
    """The field's name in forms, where the key would not do."""
    required: bool = False
    always: bool = False
    """Written even at its default, so that a person reading the file finds it."""
    low: float = 0
    high: float = 999
    refers: str = ""
    """The kind of thing that the value names (`side`, `unit`, `zone`), or `id` if it gives a name."""
    by_id: bool = False
    """For a mapping: its keys are ids, so their letter case does not matter."""
    long: bool = False
    codec: Codec | None = None


def entry(default: T, description: str, **spec: Any) -> T:
    """Declare a field of a record. The keywords are those of `Spec`."""
    return dataclasses.field(default=default, metadata={"spec": Spec(description, **spec)})


@dataclass_transform(kw_only_default=True, frozen_default=True)
def record(kind: type[T]) -> type[T]:
    """Declare a `Record`: a frozen, keyword-only dataclass.

    It inherits its constructor, equality, hash and repr from `Record`. Generating those, and a docstring,
    for each of some seventy classes would take a large part of a short command's time.
    """
    kind.__doc__ = kind.__doc__ or kind.__name__
    made: Any = dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)(kind)
    made._defaults = {field.name: field.default for field in dataclasses.fields(made)}
    made._compared = attrgetter(*(field.name for field in dataclasses.fields(made) if field.compare))
    return kind


@record
class Record:
    _defaults: ClassVar[dict[str, Any]]
    _compared: ClassVar[Callable[[Any], object]]
    shorthand: ClassVar[str] = ""
    """The key that a bare word stands for: `- attrition` for `- use: attrition`."""

    extra: Mapping[str, Data] = dataclasses.field(default=EMPTY, repr=False)

    def __init__(self, **values: Any) -> None:
        whole = self._defaults | values
        if len(whole) > len(self._defaults):
            raise TypeError(
                f"{type(self).__name__} has no field {sorted(values.keys() - self._defaults.keys())}"
            )
        vars(self).update(whole)

    def __eq__(self, other: object) -> bool:
        kind = type(self)
        return self is other or (type(other) is kind and kind._compared(self) == kind._compared(other))

    def __hash__(self) -> int:
        return hash(type(self)._compared(self))

    def __repr__(self) -> str:
        given = ((field, getattr(self, field.name)) for field in dataclasses.fields(self) if field.repr)
        shown = ", ".join(f"{field.name}={value!r}" for field, value in given if value != field.default)
        return f"{type(self).__name__}({shown})"


@dataclass(frozen=True)
class Field:
    name: str
    key: str
    default: Any
    spec: Spec
    codec: Codec

    def schema(self) -> dict[str, Any]:
        schema = {
            "title": self.spec.title or self.key.replace("_", " ").capitalize(),
            "description": self.spec.description,
            **self.codec.schema(),
        }
        if isinstance(self.default, str | int | float) and not self.spec.required:
            schema["default"] = self.default
        if self.spec.refers not in ("", "id"):
            schema["x-refers"] = self.spec.refers
        if self.spec.long:
            schema["x-long"] = True
        return schema


def _codec_for(hint: Any, spec: Spec) -> Codec:
    origin, args = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return _codec_for(next(arg for arg in args if arg is not NoneType), spec)
    if origin is Literal:
        return codecs.OneOf(args)
    if origin is tuple:
        return codecs.ManyHexes() if args[0] is Hex else codecs.ListOf(_codec_for(args[0], spec))
    if origin is Mapping:
        return codecs.MapOf(_codec_for(args[1], spec), by_id=spec.by_id or args[1] is int)
    plain: dict[Any, Codec] = {
        str: codecs.Name() if spec.refers else codecs.Text(),
        int: codecs.Number(spec.low, spec.high),
        float: codecs.Number(spec.low, spec.high, whole=False),
        bool: codecs.YesNo(),
        Hex: codecs.OneHex(),
        Any: codecs.Anything(),
    }
    return plain.get(hint) or RecordOf(hint)


_fields: dict[type[Record], Mapping[str, Field]] = {}
_keys_by_spelling: dict[type[Record], Mapping[str, str]] = {}


def fields_of(kind: type[Record]) -> Mapping[str, Field]:
    """A record's fields, by their keys in the file."""
    if kind in _fields:
        return _fields[kind]
    hints = get_type_hints(kind)
    found = {}
    for field in dataclasses.fields(kind):
        if spec := field.metadata.get("spec"):
            codec = spec.codec or _codec_for(hints[field.name], spec)
            key = spec.key or field.name
            found[key] = Field(field.name, key, field.default, spec, codec)
    _fields[kind] = found
    return found


def _key_for(kind: type[Record], typed: str) -> str | None:
    if kind not in _keys_by_spelling:
        _keys_by_spelling[kind] = {spelling.plain(key): key for key in fields_of(kind)}
    return _keys_by_spelling[kind].get(spelling.plain(typed))


def respelt(kind: type[Record], data: Mapping[str, Data]) -> Mapping[str, Data]:
    """The data with each key as the record spells it. A field that is given twice keeps its other spelling."""
    fields = fields_of(kind)
    if data.keys() <= fields.keys():
        return data
    tidy: dict[str, Data] = {}
    for typed, value in data.items():
        key = _key_for(kind, typed)
        tidy[typed if key is None or key in data or key in tidy else key] = value
    return tidy


def read_record(kind: type[R], data: Data, context: Context | None = None) -> R:
    """The record that the data describes, with whatever could not be read in its `extra`."""
    if kind.shorthand and isinstance(data, str):
        data = {kind.shorthand: data}
    if not isinstance(data, Mapping):
        return kind() if data is None else kind(extra=freeze({_WHOLE_ENTRY: data}))
    fields = fields_of(kind)
    context = context or Context()
    values, extra = {}, {}
    for key, value in respelt(kind, data).items():
        if key not in fields:
            extra[key] = value
        elif value is not None:
            try:
                values[fields[key].name] = fields[key].codec.read(value, context)
            except Unreadable:
                extra[key] = value
    return kind(**values, extra=freeze(extra) if extra else EMPTY)


def write_record(record: Record) -> Data:
    """The record as plain data, with defaults left out."""
    data = {}
    extra = record.extra
    fields = fields_of(type(record))
    # Left out, such a field would be read from its other spelling.
    twice = {_key_for(type(record), key) for key in extra if key not in fields} if extra else ()
    for key, field in fields.items():
        value = getattr(record, field.name)
        if value != field.default or (field.spec.always and key not in extra):
            data[key] = field.codec.write(value)
        elif key in extra:
            data[key] = thaw(extra[key])
        elif key in twice:
            data[key] = None if value is None else field.codec.write(value)
    if _WHOLE_ENTRY in extra and record == type(record)(extra=extra):
        return thaw(extra[_WHOLE_ENTRY])
    data.update({key: thaw(value) for key, value in extra.items() if key not in (*fields, _WHOLE_ENTRY)})
    return data


def record_schema(kind: type[Record]) -> dict[str, Any]:
    """The record's JSON Schema, with the records that it holds written out in place."""
    fields = fields_of(kind)
    schema: dict[str, Any] = {
        "x-record": kind.__name__,
        "type": ["object", "string"] if kind.shorthand else "object",
        "properties": {key: field.schema() for key, field in fields.items()},
        "additionalProperties": False,
    }
    if required := [key for key, field in fields.items() if field.spec.required]:
        schema["required"] = required
    return schema


def changed(record: R, **values: Any) -> R:
    """Like `dataclasses.replace`, and forgets any unreadable value that a changed field held before."""
    keys = {field.key for field in fields_of(type(record)).values() if field.name in values}
    if keys & record.extra.keys():
        values["extra"] = freeze({key: value for key, value in record.extra.items() if key not in keys})
    return dataclasses.replace(record, **values)


@dataclass(frozen=True)
class RecordOf:
    kind: type[Record]

    def read(self, data: Data, context: Context) -> Record:
        return read_record(self.kind, data, context)

    def write(self, value: Record) -> Data:
        data = write_record(value)
        short = self.kind.shorthand
        return data[short] if isinstance(data, dict) and list(data) == [short] else data

    def schema(self) -> dict[str, Any]:
        return record_schema(self.kind)


@dataclass(frozen=True)
class PartOf(codecs.Anything):
    """Some keys of a record, kept as data so that they can be laid over another's."""

    kind: type[Record]

    def read(self, data: Data, context: Context) -> Data:
        if not isinstance(data, Mapping):
            raise Unreadable
        return freeze(_tidied(RecordOf(self.kind), data, context))

    def schema(self) -> dict[str, Any]:
        return record_schema(self.kind)


def _tidied(codec: Codec, data: Data, context: Context) -> Data:
    """The data in its tidy form, with every key that it gave, defaults too, and no other."""
    if isinstance(codec, RecordOf) and codec.kind.shorthand and isinstance(data, str):
        data = {codec.kind.shorthand: data}
    if isinstance(codec, RecordOf) and isinstance(data, Mapping):
        fields = fields_of(codec.kind)
        return {
            key: _tidied(fields[key].codec, value, context) if key in fields else value
            for key, value in respelt(codec.kind, data).items()
            if value is not None or key not in fields
        }
    if isinstance(codec, codecs.MapOf) and isinstance(data, Mapping):
        return {
            codec.key(key, data): _tidied(codec.value, {} if value is None else value, context)
            for key, value in data.items()
        }
    try:
        return codec.write(codec.read(data, context))
    except Unreadable:
        return data
