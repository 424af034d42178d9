"""Random edits through a real document: undo, redo and saving never lose or change anything."""

from random import Random
from typing import get_args

import pytest

from hexwright.editor.shell.document import Document
from hexwright.schema.base.hexes import disc, line
from hexwright.schema.edits import board, clips, edges, erasing, motion, objectives, pieces, routes, terrain
from hexwright.schema.edits.clip_text import clip_from_text, clip_to_text
from hexwright.schema.edits.entries import TABLES, hexes_of
from hexwright.schema.model.board import Face
from hexwright.schema.model.scenario import Medal, MedalKind, Obstacle, Unit, ZoneKind
from hexwright.schema.opening import open_scenario
from support.drafts import VALLEY

pytestmark = pytest.mark.inspector


def random_edit(scenario, rules, rng):
    hexes = list(scenario.board.hexes())
    one, other = rng.choice(hexes), rng.choice(hexes)
    patch, side = list(disc(one, rng.randrange(3))), rng.choice(["allies", "axis"])
    how = rng.choice([motion.shift(one, other), motion.turn(one, rng.randrange(6)), motion.mirror(one)])

    def any_of(options):
        return rng.choice(list(options))

    def paste():
        clip = clips.copy(scenario, patch)
        if not clip.hexes:
            return scenario
        clip = clip_from_text(clip_to_text(clip.after(how)))[0]
        return clips.paste(scenario, rules, clip.after(motion.shift(min(clip.hexes), other))).scenario

    def resize():
        margins = board.Margins(*(rng.randint(-2, 2) for _ in range(4)))
        return (
            board.resize(scenario, margins).scenario
            if min(margins.size_from(scenario.board)) > 4
            else scenario
        )

    def move_unit():
        return (
            pieces.move_unit(scenario, rng.randrange(len(scenario.units)), one)
            if scenario.units
            else scenario
        )

    run = edges.borders_between(any_of(edges.corners(one)), any_of(edges.corners(other)))
    zone = objectives.new_zone(scenario, any_of(get_args(ZoneKind)), side)
    return any_of(
        [
            lambda: terrain.paint(scenario, rules, patch, any_of([*rules.terrain, None])),
            lambda: terrain.paint(scenario, rules, terrain.region(scenario, one), any_of(rules.terrain)),
            lambda: routes.draw_path(scenario, rules, any_of(rules.paths), line(one, other)),
            lambda: edges.draw_edges(scenario, any_of(rules.edges), run),
            lambda: pieces.place_unit(scenario, Unit(at=one, side=side, type=any_of(rules.units))),
            lambda: pieces.give_badge(scenario, patch, any_of(rules.badges)),
            lambda: pieces.place_obstacles(scenario, [Obstacle(at=one, type=any_of(rules.obstacles))]),
            lambda: pieces.set_label(
                scenario, one, any_of(["on", "0107", "Прохоровка\nNO", "a: b # c", "5", ""])
            ),
            lambda: objectives.place_medal(
                scenario, Medal(at=tuple(patch), kind=any_of(get_args(MedalKind)))
            ),
            lambda: objectives.paint_zone(scenario, zone, patch),
            lambda: erasing.erase_top(scenario, rules, one),
            lambda: erasing.clear(scenario, rules, patch),
            lambda: clips.move(scenario, rules, patch, how).scenario,
            lambda: board.flip(scenario, top_to_bottom=rng.random() < 0.5).scenario,
            lambda: (
                board.change_face(scenario, any_of(get_args(Face)), keep_ground=rng.random() < 0.5).scenario
            ),
            lambda: board.void_hexes(scenario, [one]).scenario,
            lambda: board.restore_hexes(scenario, patch),
            lambda: board.swap_sides(scenario),
            move_unit,
            paste,
            resize,
        ]
    )()


@pytest.mark.parametrize("seed", range(12))
def test_random_edits_undo_redo_and_save(qapp, tmp_path, seed):
    file = tmp_path / "valley.yaml"
    file.write_text(VALLEY, encoding="utf-8")
    document, rng = Document.of(open_scenario(file)), Random(seed)
    first = document.scenario
    for number in range(40):
        document.edit("Edit", random_edit(document.scenario, document.rules, rng))
        scenario = document.scenario
        assert len({unit.at for unit in scenario.units}) == len(scenario.units)
        things = [thing for table in TABLES for thing in getattr(scenario, table)]
        assert all(scenario.on_map(place) for thing in things for place in hexes_of(thing))
        if number % 8 == 7:
            document.save(file)
            assert open_scenario(file).scenario == scenario
            text = file.read_text(encoding="utf-8")
            assert text.startswith("# Drawn from memory.") and "weather: rain" in text
    last = document.scenario
    assert last != first
    document.history.setIndex(0)
    assert document.scenario == first
    document.history.setIndex(document.history.count())
    assert document.scenario == last
