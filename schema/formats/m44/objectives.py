"""The medals of a .m44 scenario, both ways: objectives, exits and sudden death."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hexwright.schema.base.data import EMPTY, Data, freeze, thaw
from hexwright.schema.base.hexes import Hex, label_from_bottom
from hexwright.schema.base.problems import quoted
from hexwright.schema.formats.m44.draft import KEPT, Draft
from hexwright.schema.formats.m44.editions import readings
from hexwright.schema.formats.m44.pieces import table
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.model.board import Board
from hexwright.schema.model.scenario import Medal, MedalKind

_TERMS = (
    "counts_for",
    "nbr_hex",
    "permanent",
    "majority",
    "turn_start",
    "side",
    "any_hex",
    "sole_control",
    "last_to_occupy",
)
_EXIT = "EXIT_MARKER"
_SUDDEN_DEATH = "group_sudden_death"


def medal_of(at: Hex, tag: Part, draft: Draft) -> Medal | None:
    """The medal that a tag stands for, or None if it is only a marker."""
    name, behavior = tag.name(), tag["behavior"].text()
    if behavior.upper() != _EXIT and not re.fullmatch(r"medal[0-9]+", name):
        return None
    hexes = tuple(dict.fromkeys([at, *draft.hexes(tag["group"])]))
    if behavior.upper() == _EXIT:
        medal = Medal(at=hexes, kind="exit", side=tag["side"].side(""))
    else:
        if behavior:
            draft.tell(f"The behavior {quoted(behavior)} of a medal does nothing.", KEPT)
        medal = _objective(hexes, _side_of(name), tag["medal"], draft)
    return medal if tag.data == tag_of(medal, draft.board) else replace(medal, m44=freeze(tag.data))


def _side_of(name: str) -> str:
    return str(table("medals").get(name, "axis"))


def _objective(hexes: tuple[Hex, ...], side: str, terms: Part, draft: Draft) -> Medal:
    kind: MedalKind = "permanent" if terms["permanent"].flag() else "temporary"
    where = f"The medal at {hexes[0].label}"
    if is_majority := terms["majority"].flag():
        kind, side = "majority" if kind == "temporary" else kind, terms["side"].side(side)
    is_outnumbering = is_majority and kind == "permanent"
    for key in terms.without(*_TERMS):
        draft.tell(f"{where} has a term {quoted(key)} that does nothing.", KEPT)
    return Medal(
        at=hexes,
        kind=kind,
        side=side,
        worth=terms["counts_for"].number(0, 20, 1) or 1,
        hold=1 if is_outnumbering else terms["nbr_hex"].number(0, 999, 1) or 1,
        counted="turn-start" if terms["turn_start"].flag() else "at-once",
        shared=terms["side"].side("allies") if terms["any_hex"].flag() else "",
        enemy="none" if terms["sole_control"].flag() else "fewer" if is_outnumbering else "any",
        until_taken=terms["last_to_occupy"].flag() and kind != "permanent",
    )


def victory_medals(game: Part, draft: Draft) -> Iterator[Medal]:
    """The ways of winning that are not tags on the map."""
    for condition in (*game["victory"]["condition"].items(), *game["victory_conditions"].items()):
        for key in condition.without("standard", _SUDDEN_DEATH):
            draft.tell(f"The victory condition {quoted(key)} does nothing.", KEPT)
        if (terms := condition[_SUDDEN_DEATH]) and (hexes := draft.hexes(terms["group"])):
            yield Medal(
                at=tuple(dict.fromkeys(hexes)),
                kind="sudden-death",
                side=terms["side"].side(""),
                hold=terms["number"].number(1, 999, len(set(hexes))),
                counted="turn-end",
                m44=freeze(terms.without("side", "number", "group")),
            )


def rule_of(medal: Medal) -> Medal:
    """A medal without what its tag cannot say. It is the ground under it that says whether it `razes`."""
    return replace(medal, name="", razes=False, m44=EMPTY, extra=EMPTY)


def is_tag_for(tag: dict[str, Data], medal: Medal, board: Board, *, outdated: bool) -> bool:
    found = (medal_of(medal.at[0], Part.of(each), Draft(board)) for each in readings(tag, outdated=outdated))
    return any(each and rule_of(each) == rule_of(medal) for each in found)


def tag_of(medal: Medal, board: Board, *, outdated: bool = False) -> dict[str, Data]:
    """The tag on a medal's first hex: the one that it came from, as far as that is still true."""
    kept, at = Part.of(medal.m44), medal.at[0]
    was = medal_of(at, kept, Draft(board)) if kept["name"] else None
    if was and is_tag_for(kept.mapping(), medal, board, outdated=outdated):
        return kept.mapping()
    tag = kept.without("name", "group", "medal", "behavior", "side")
    if len(medal.at) > 1:
        tag["group"] = [label_from_bottom(place, board.rows) for place in medal.at[1:]]
    if medal.kind == "exit":
        name = kept.name() if was and was.kind == "exit" else "tag4" if 2 * at.row < board.rows else "tag5"
        return {"name": name, "behavior": _EXIT, **tag} | ({"side": medal.side.upper()} if medal.side else {})
    names = (kept.name() if was and was.kind != "exit" else "medal0", *table("medals"))
    terms = {
        "permanent": medal.kind == "permanent",
        "majority": medal.kind == "majority" or medal.enemy == "fewer",
        "sole_control": medal.enemy == "none",
        "last_to_occupy": medal.until_taken,
        "counts_for": medal.worth > 1 and medal.worth,
        "nbr_hex": medal.hold > 1 and medal.hold,
        "turn_start": medal.counted == "turn-start",
        "any_hex": bool(medal.shared),
        "side": medal.shared.upper(),
    }
    terms = {key: value for key, value in terms.items() if value} | kept["medal"].without(*_TERMS)
    name = next((name for name in names if _side_of(name) == medal.side), "medal0")
    return {"name": name, **tag} | ({"medal": terms} if terms else {})


def with_victory(game: dict[str, Data], medals: tuple[Medal, ...], board: Board) -> dict[str, Data]:
    """A file's `game_info` with these medals' sudden deaths in place of those that it had."""

    def others(conditions: Part) -> list[Data]:
        left = (each.without(_SUDDEN_DEATH) for each in conditions.items())
        return [{key: {} if value == [] else value for key, value in each.items()} for each in left if each]

    conditions = others(Part.of(game)["victory"]["condition"])
    for medal in medals:
        if medal.kind == "sudden-death":
            terms = {"side": medal.side.upper()} if medal.side else {}
            group = [label_from_bottom(place, board.rows) for place in medal.at]
            conditions.append(
                {_SUDDEN_DEATH: {**terms, "number": medal.hold, "group": group, **thaw(medal.m44)}}
            )
    victory = Part.of(game)["victory"].without("condition")
    victory |= {"condition": conditions} if conditions else {}
    result = {key: value for key, value in game.items() if key != "victory"}
    if "victory_conditions" in game:
        result["victory_conditions"] = others(Part.of(game)["victory_conditions"])
    return result | ({"victory": victory} if victory else {})
