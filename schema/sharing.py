"""A scenario as it is shared: without what its designer keeps for their own use."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from hexwright.schema.data import Data, freeze
from hexwright.schema.model import Scenario
from hexwright.schema.pictures import text_without_metadata
from hexwright.schema.problems import likely
from hexwright.schema.records import Record, changed, fields_of

T = TypeVar("T")


def as_shared(scenario: Scenario, *, tracing: bool = False) -> Scenario:
    """It has no versions or playtests, no camera data, and no traced picture unless that is asked for."""
    misspelt = {key for key in scenario.extra if part_at(key, scenario.extra[key])}
    return replace(
        changed(scenario, versions=(), tracing=scenario.tracing if tracing else None),
        # An embedded variant needs no path.
        variants=tuple(
            with_clean_pictures(replace(use, use="") if use.embedded else use) for use in scenario.variants
        ),
        rules=with_clean_pictures(scenario.rules),
        text=with_clean_pictures(scenario.text),
        extra=with_clean_pictures(freeze({k: v for k, v in scenario.extra.items() if k not in misspelt})),
    )


def part_at(key: str, value: Data) -> str:
    """`tracing` or `versions`, if a key of a scenario's file is that, or a slip for it such as `Tracings`."""
    fields = fields_of(Scenario)
    if key not in fields and re.search("picture|snapshot|players", str(value), re.IGNORECASE):
        key = likely(key, [*fields, "playtests"]) or ""
    return {"tracing": "tracing", "versions": "versions", "playtests": "versions"}.get(key, "")


def with_clean_pictures(value: T) -> T:
    """A record or plain data, with no camera data in the pictures that it holds."""
    cleaned: Data = value
    if isinstance(value, str):
        cleaned = text_without_metadata(value)
    elif isinstance(value, tuple | list) and type(value) in (tuple, list):
        cleaned = type(value)(map(with_clean_pictures, value))
    elif isinstance(value, Record):
        cleaned = type(value)(**with_clean_pictures(vars(value)))
    elif isinstance(value, Mapping):
        kind: Data = type(value)
        cleaned = kind({key: with_clean_pictures(each) for key, each in value.items()})
    result: T = cleaned
    return result
