"""What is on a scenario's map, and how many of each tile and piece that takes."""

from collections import Counter
from collections.abc import Iterator

from hexwright.editor.art.geometry import mask_of, sides_in
from hexwright.editor.art.landscape import Landscape
from hexwright.editor.art.type_marks import mark_of
from hexwright.editor.export.publish import usage
from hexwright.editor.export.publish.blocks import Item
from hexwright.editor.export.publish.subject import Subject
from hexwright.schema.model.board import OPEN
from hexwright.schema.model.features import has_objectives
from hexwright.schema.model.paths import networks
from hexwright.schema.model.scenario import Medal

_MEDALS = {
    "temporary": "Medal to hold",
    "permanent": "Medal to reach",
    "majority": "Majority medal",
    "exit": "Exit",
    "sudden-death": "Sudden death",
}
_SHAPES = {0b1001: "straight", 0b101: "curve", 0b11: "bend", 0b1: "end"}
"""By the sides that a tile's course leaves by."""


def _shape(exits: int) -> int:
    """The same however the tile is turned."""
    return min(mask_of((side + turn) % 6 for side in sides_in(exits)) for turn in range(6))


def _shape_name(exits: int) -> str:
    return _SHAPES.get(exits) or {0: "pond", 3: "fork"}.get(exits.bit_count(), "crossing")


def _shapes(subject: Subject) -> dict[usage.Key, Counter[int]]:
    """How many tiles of each shape each terrain and path takes."""
    scenario, board, landscape = subject.scenario, subject.scenario.board, Landscape()
    landscape.update(scenario, subject.rules, afresh=True)
    found: dict[usage.Key, Counter[int]] = {}
    for place in filter(scenario.on_map, board.hexes()):
        if (exits := landscape.channel(place)) or landscape.has_pond(place):
            found.setdefault(("terrain", scenario.terrain_at(place)), Counter())[_shape(exits)] += 1
    for name, network in networks(scenario.paths).items():
        bare = (sides for at, sides in network.items() if scenario.terrain_at(at) == board.ground(at.row))
        found["paths", name] = Counter(_shape(mask_of(sides)) for sides in bare)
    return found


def _ground(subject: Subject) -> Iterator[Item]:
    scenario, rules = subject.scenario, subject.rules
    counts, shapes = usage.on_the_map(scenario, rules), _shapes(subject)
    printed = {("terrain", scenario.board.ground(row)) for row in range(scenario.board.rows)}
    for table in usage.GROUND_TABLES:
        for name, kind in getattr(rules, table).items():
            if (key := (table, name)) not in counts or key == ("terrain", OPEN):
                continue
            mark = mark_of(rules, table, name)
            title, tiles = f"{kind.name} ({mark})" if mark else kind.name, shapes.get(key, Counter())
            if key in printed or not counts[key] or not tiles:
                amount = f"×\u00a0{counts[key]}" * bool(counts[key] and key not in printed)
                yield Item(subject.icon(table, name), title, amount)
                continue
            tiles[0] += counts[key] - tiles.total()
            for exits in sorted(+tiles, key=lambda exits: (exits not in _SHAPES, -exits)):
                words = subject.phrases[_shape_name(exits)] * bool(exits or table == "terrain")
                yield Item(subject.icon(table, name, exits), title, f"{words} ×\u00a0{tiles[exits]}".strip())


def _objectives(subject: Subject) -> Iterator[Item]:
    goals: dict[str, list[Medal]] = {}
    for medal in (medal for medal in subject.scenario.medals if medal.at):
        role = f"{medal.control.role.capitalize()} objective"
        name = role if has_objectives(subject.rules) else _MEDALS[medal.kind]
        goals.setdefault("Objective" if subject.by_points else name, []).append(medal)
    return (Item(subject.medal_icon(each[0]), name, f"×\u00a0{len(each)}") for name, each in goals.items())


def legend(subject: Subject) -> tuple[Item, ...]:
    board = subject.scenario.board
    size = f"{board.columns}\u00a0×\u00a0{board.rows}"
    face = Item(
        subject.icon("terrain", board.ground(board.rows * 2 // 3)),
        board.face.capitalize(),
        subject.phrases["board"].format(size),
    )
    return face, *_ground(subject), *_objectives(subject)
