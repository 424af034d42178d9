"""Scenarios that were imported before the tables knew all that they do now."""

from collections.abc import Iterator
from itertools import product

from hexwright.schema.base.data import Data
from hexwright.schema.formats.m44.pieces import table
from hexwright.schema.model.scenario import Scenario

EDITION = 2
"""Of the tables. A scenario has it under `m44.edition`, unless it is from the first."""


def is_imported(scenario: Scenario) -> bool:
    return bool(scenario.m44.keys() - {"settled", "tiles"})


def is_outdated(scenario: Scenario) -> bool:
    return is_imported(scenario) and "edition" not in scenario.m44


def readings(piece: dict[str, Data], *, outdated: bool) -> Iterator[dict[str, Data]]:
    """A piece, and for an outdated scenario also what the first edition may have taken it for."""
    yield piece
    if not outdated or not isinstance(name := piece.get("name"), str):
        return
    known = table("first_edition")
    seen = {
        key: value
        for key, value in piece.items()
        if key != "equipment"
        and (not key.startswith("behavior") or str(value).upper() in known["behaviors"])
        and not (
            key == "properties" and isinstance(value, dict) and isinstance(value.get("isImpassable"), dict)
        )
    }
    if isinstance(terms := piece.get("medal"), dict):
        seen["medal"] = {key: value for key, value in terms.items() if key in known["medal_terms"]}
        if terms.get("majority"):
            seen["medal"].pop("permanent", None)
    # No table has these names, and a stand-in's id leaves the question mark out.
    unknown = "medal0" if name.startswith("medal") and name not in known["medals"] else f"?{name}"
    badges = [{"badge": f"?{piece['badge']}"}] if piece.get("badge") else []
    # An Italian badge hid a unit's being elite.
    names = (name, unknown, *[name.replace("2", "")] * (piece.get("badge") == "badge38"))
    for named, worn in product(names, ({}, *badges)):
        yield seen | {"name": named} | worn
    if name in table("formerly"):
        yield seen | dict(table("formerly")[name])
