"""The medals of a .m44 scenario: objectives, exits and sudden death."""

from collections.abc import Iterator

from hexwright.schema.data import Data, freeze
from hexwright.schema.formats.m44.draft import Draft
from hexwright.schema.formats.m44.pieces import table
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.hexes import Hex
from hexwright.schema.model import Medal, MedalKind
from hexwright.schema.problems import quoted

_READ = ("counts_for", "nbr_hex", "permanent", "majority", "turn_start")


def medal_of(at: Hex, tag: Part, draft: Draft) -> Medal | None:
    """The medal that a tag stands for, or None if it is only a marker."""
    is_exit = tag["behavior"].text().upper() == "EXIT_MARKER"
    if not is_exit and tag.name() not in table("medals"):
        return None
    hexes = tuple(dict.fromkeys([at, *draft.hexes(tag["group"])]))
    kept = tag.without("group", "medal")
    if kept.get("orientation") == 1:
        del kept["orientation"]
    if is_exit:
        kept = {key: value for key, value in kept.items() if key not in ("behavior", "side")}
        return Medal(at=hexes, kind="exit", side=tag["side"].side(""), m44=freeze(kept))
    if tag["behavior"]:
        draft.tell(f"The behavior {quoted(tag['behavior'].text())} of a medal is kept but not enforced.")
    if tag.name() in ("medal0", "medal1", "medal2"):
        del kept["name"]
    return _objective(hexes, table("medals")[tag.name()], tag["medal"], kept, draft)


def _objective(hexes: tuple[Hex, ...], side: str, terms: Part, kept: dict[str, Data], draft: Draft) -> Medal:
    kind: MedalKind = "permanent" if terms["permanent"].flag() else "temporary"
    left = terms.without(*_READ)
    where = f"The medal at {hexes[0].label}"
    if terms["majority"].flag():
        if kind == "permanent":
            draft.tell(f"{where} is lost with the majority, though it should be kept once won.")
            left["permanent"] = True
        kind, side = "majority", terms["side"].side(side)
    if terms["any_hex"].flag():
        draft.tell(f"{where} counts for both sides while they share its hexes, not for the Allies alone.")
    for key in terms.without(*_READ, "side", "any_hex"):
        draft.tell(f"{where} has a term {quoted(key)} that is kept but not enforced.")
    return Medal(
        at=hexes,
        kind=kind,
        side=side,
        worth=terms["counts_for"].number(0, 20, 1) or 1,
        hold=terms["nbr_hex"].number(0, 999, 1) or 1,
        counted="turn-start" if terms["turn_start"].flag() else "at-once",
        m44=freeze({**kept, "medal": left} if left else kept),
    )


def victory_medals(game: Part, draft: Draft) -> Iterator[Medal]:
    """The ways of winning that are not tags on the map."""
    for condition in (*game["victory"]["condition"].items(), *game["victory_conditions"].items()):
        for key in condition.without("standard", "group_sudden_death"):
            draft.tell(f"The victory condition {quoted(key)} is kept but not enforced.")
        if (terms := condition["group_sudden_death"]) and (hexes := draft.hexes(terms["group"])):
            yield Medal(
                at=tuple(dict.fromkeys(hexes)),
                kind="sudden-death",
                side=terms["side"].side(""),
                hold=terms["number"].number(1, 999, len(set(hexes))),
                counted="turn-end",
            )
