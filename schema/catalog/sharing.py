"""A scenario as it is shared: without what its designer keeps for their own use."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar, cast

from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.problems import likely
from hexwright.schema.base.records import Record, changed, fields_of
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.storage.pictures import ADDRESS_START, text_without_metadata

T = TypeVar("T")


def as_shared(scenario: Scenario, *, tracing: bool = False) -> Scenario:
    """It has no versions or playtests, no camera data, and no scan or map source unless asked for."""
    misspelt = {key for key in scenario.extra if part_at(key, scenario.extra[key])}
    source = scenario.source.with_files(lambda _: "") if tracing and scenario.source else None
    return replace(
        changed(scenario, versions=(), tracing=scenario.tracing if tracing else None, source=source),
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
    if key not in fields and re.search("picture|sketch|snapshot|players", str(value), re.IGNORECASE):
        key = likely(key, [*fields, "playtests"]) or ""
    return "tracing" if key in ("tracing", "source") else "versions" * (key in ("versions", "playtests"))


def with_clean_pictures(value: T) -> T:
    """A record or plain data, with no camera data in the pictures that it holds."""
    return cast("T", _cleaned(value)) if _has_picture(value) else value


def _has_picture(value: Data) -> bool:
    """Few rules have one, and looking is several times quicker than copying."""
    pending = [value]
    for each in pending:
        if isinstance(each, str):
            if ADDRESS_START in each:
                return True
        elif isinstance(each, (tuple, list)):
            pending += each
        elif isinstance(each, Record):
            pending += vars(each).values()
        elif hasattr(each, "values"):
            pending += each.values()
    return False


def _cleaned(value: Data) -> Data:
    kind = type(value)
    if isinstance(value, str):
        return text_without_metadata(value)
    if isinstance(value, Record):
        return kind(**_cleaned(vars(value)))
    if isinstance(value, Mapping):
        return kind({key: with_clean_pictures(each) for key, each in value.items()})
    return kind(map(with_clean_pictures, value))
