import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from hexwright.editor.art import marks
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Layer
from hexwright.editor.canvas.tool import Tool
from hexwright.editor.canvas.view import MapView
from hexwright.schema.base.hexes import NOWHERE, Direction, Hex
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.scenario import Edge, Label, Medal, Obstacle, Path, Unit, Zone
from support.maps import LEGEND, draft, pixels

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
B2, C3, D3, E4 = Hex(1, 3), Hex(2, 4), Hex(2, 6), Hex(3, 9)


def busy():
    return draft(
        ". F T",
        ". H",
        paths=[{"type": "road", "route": "A4 B4 C4"}],
        edges=[{"type": "wall", "between": "E1 F1"}],
        obstacles=[{"at": "E2", "type": "wire"}],
        units=[{"at": "C3", "side": "allies", "type": "armor"}],
        medals=[{"at": "E4"}],
        zones=[{"id": "z", "hexes": "A5 B5"}],
        labels=[{"at": "F3", "text": "Caen"}],
    )


class Recorder(Tool):
    def __init__(self):
        self.seen, self.moves = [], []

    def press(self, pointer):
        self.seen.append(("press", pointer.hex, pointer.side, pointer.button, pointer.modifiers))

    def move(self, pointer):
        self.moves.append((pointer.hex, pointer.buttons))

    def release(self, pointer):
        self.seen.append(("release", pointer.hex))

    def key(self, event):
        self.seen.append(("key", event.key()))
        return True

    def leave(self):
        self.seen.append(("leave",))


@pytest.fixture
def show(qtbot):
    def opened(scenario):
        view = MapView()
        qtbot.addWidget(view)
        view.resize(520, 400)
        view.show_scenario(scenario, rules_for(scenario))
        with qtbot.waitExposed(view):
            view.show()
        return view

    return opened


def seen(view):
    return pixels(view.viewport().grab().toImage())


def turn_wheel(view, at, notches):
    nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    event = QWheelEvent(QPointF(at), QPointF(at), QPoint(), QPoint(0, 120 * notches), *nothing)
    QApplication.sendEvent(view.viewport(), event)


def test_the_tool_gets_the_hex_side_button_and_keys(qtbot, show):
    view, tool, alt = show(draft()), Recorder(), Qt.KeyboardModifier.AltModifier
    view.set_tool(tool)
    qtbot.mousePress(view.viewport(), RIGHT, alt, view.point_of(C3, Direction.NW))
    qtbot.mouseMove(view.viewport(), view.point_of(D3))
    qtbot.mouseRelease(view.viewport(), RIGHT, pos=view.point_of(D3))
    qtbot.keyClick(view, Qt.Key.Key_Delete)
    QApplication.sendEvent(view.viewport(), QEvent(QEvent.Type.Leave))
    assert tool.seen == [
        ("press", C3, Direction.NW, RIGHT, alt),
        ("release", D3),
        ("key", Qt.Key.Key_Delete),
        ("leave",),
    ]
    assert (D3, RIGHT) in tool.moves


def test_hovering_tells_each_hex_once(qtbot, show):
    view, told = show(draft()), []
    view.hovered.connect(told.append)
    qtbot.mousePress(view.viewport(), LEFT, pos=view.point_of(C3))
    for point in (view.point_of(C3, Direction.E), view.point_of(D3), QPoint(1, 1)):
        qtbot.mouseMove(view.viewport(), point)
    qtbot.mouseRelease(view.viewport(), LEFT, pos=QPoint(1, 1))
    assert told == [C3, D3, None]


@pytest.mark.parametrize("with_space", [True, False])
def test_panning_moves_the_map_and_bypasses_the_tool(qtbot, show, with_space):
    view, tool, button = show(draft()), Recorder(), LEFT if with_space else MIDDLE
    view.set_tool(tool)
    start = view.point_of(C3)
    if with_space:
        qtbot.keyPress(view, Qt.Key.Key_Space)
    qtbot.mousePress(view.viewport(), button, pos=start)
    qtbot.mouseMove(view.viewport(), start + QPoint(60, -40))
    qtbot.mouseRelease(view.viewport(), button, pos=start + QPoint(60, -40))
    qtbot.keyRelease(view, Qt.Key.Key_Space)
    assert (view.point_of(C3), tool.seen) == (start + QPoint(60, -40), [])
    qtbot.mouseClick(view.viewport(), LEFT, pos=view.point_of(D3))
    assert tool.seen[-1] == ("release", D3)


def test_the_wheel_zooms_at_the_pointer_within_limits(show):
    view, zooms = show(draft()), []
    view.zoom_changed.connect(zooms.append)
    at, fitted = view.point_of(E4), view.zoom
    for _ in range(4):
        turn_wheel(view, at, 1)
    assert zooms[-1] == pytest.approx(fitted * 1.2**4)
    assert (view.point_of(E4) - at).manhattanLength() <= 4
    turn_wheel(view, at, 50)
    assert view.zoom == 4
    turn_wheel(view, at, -50)
    assert view.zoom == pytest.approx(fitted / 2)


@pytest.mark.parametrize("size", ["2x2", "overlord", "3x40"])
def test_fit_keeps_the_whole_board_in_view(show, size):
    view = show(draft())
    view.zoom_in()
    view.fit()
    view.show_scenario(scenario := draft(size=size), rules_for(scenario))
    view.resize(430, 330)
    points = {place: view.point_of(place) for place in scenario.board.hexes()}
    assert all(
        view.viewport().rect().contains(at) and view.hex_at(at) == place for place, at in points.items()
    )


def test_a_far_hex_can_be_brought_into_view(show):
    view, far = show(draft(size="30x30")), Hex(28, 56)
    view.actual_size()
    view.reveal_hex(far)
    assert view.viewport().rect().contains(view.point_of(far))
    view.centre_on_hex(B2)
    assert (view.point_of(B2) - view.viewport().rect().center()).manhattanLength() <= 3


def test_a_zoom_ends_as_sharp_as_if_drawn_afresh(qtbot, show):
    view = show(busy())
    seen(view)
    view.zoom_in()
    seen(view)
    qtbot.waitUntil(lambda: view.is_sharp)
    settled = seen(view)
    for visible in (False, True):
        view.set_layer_visible(Layer.UNITS, visible)
    assert seen(view) == settled


def random_edit(scenario, dice):
    place = dice.choice(list(scenario.board.hexes()))
    beyond, side = place.step(dice.randrange(6)), dice.choice(["allies", "axis"])
    if dice.random() < 0.55:
        rows = [list(row) for row in scenario.map.rows]
        rows[place.row][place.col // 2] = dice.choice([*LEGEND, *".RRR"])
        return replace(scenario, map=replace(scenario.map, rows=tuple(map(tuple, rows))))
    pieces = {
        "units": Unit(at=dice.choice([place, place, NOWHERE]), side=side, type="infantry"),
        "obstacles": Obstacle(at=place, type=dice.choice(["bridge", "sandbag"])),
        "paths": Path(type=dice.choice(["river", "road"]), route=(place, beyond)),
        "edges": Edge(type="hedge", between=(place, beyond)),
        "labels": Label(at=place, text="Saint-Aubin"),
        "medals": Medal(at=(place, beyond)),
        "zones": Zone(id="zone", hexes=(place, beyond)),
    }
    field = dice.choice(list(pieces))
    return replace(scenario, **{field: (*getattr(scenario, field)[-1:], pieces[field])})


@pytest.mark.parametrize("seed", range(3))
def test_edits_one_by_one_look_the_same_as_showing_the_result(show, seed):
    dice = random.Random(seed)
    scenario = draft(*[". " * 9] * 7, size="9x7", face=["countryside", "beach", "winter"][seed])
    view = show(scenario)
    for step in range(1, 61):
        scenario = random_edit(scenario, dice)
        view.show_scenario(scenario, view.rules)
        now = seen(view)
        if step % 20 == 0:
            assert now == seen(show(scenario))


@pytest.mark.parametrize("seed", range(4))
def test_a_sheet_tells_of_every_hex_that_an_edit_changes(qapp, seed):
    dice, sheet, known = random.Random(seed), Sheet(), {}
    scenario = draft(*[". " * 5] * 5, size="5x5")
    rules = rules_for(scenario)
    for _ in range(150):
        scenario = crowding_edit(scenario, dice)
        known |= sheet.stacks(sheet.update(scenario, rules))
        fresh = Sheet()
        assert drawn(known) == drawn(fresh.stacks(fresh.update(scenario, rules)))
        assert (sheet.extent(), sheet.strays) == (fresh.extent(), fresh.strays)


def drawn(stacks):
    return {place: stack for place, stack in stacks.items() if stack}


def crowding_edit(scenario, dice):
    """Unlike `random_edit`, this lets things pile up, so that rivers curl into pools and pieces share hexes."""
    after = random_edit(scenario, dice)
    for field in ("units", "obstacles", "paths", "edges", "labels"):
        if (things := getattr(after, field)) is not getattr(scenario, field):
            pile = [*getattr(scenario, field), things[-1]]
            return replace(scenario, **{field: tuple(dice.sample(pile, min(len(pile), 5)))})
    if dice.random() < 0.3:
        place, side = dice.choice(list(scenario.board.hexes())), dice.randrange(6)
        curl = Path(type="river", route=(place, place.step(side), place.step(side - 1), place))
        return replace(after, paths=(*after.paths[-1:], curl))
    return after


def test_a_large_change_catches_up_with_the_fresh_picture(qtbot, show):
    bare, wooded = draft(size="24x24"), draft(*["F H " * 12] * 24, size="24x24")
    tint, view = [marks.Tint(list(bare.board.hexes()))], show(bare)
    seen(view)
    view.show_scenario(wooded, view.rules)
    view.set_marks("all", tint)
    assert not view.is_sharp
    # A small edit overtakes the large one, and must not be undone by it.
    last = replace(wooded, units=(Unit(at=Hex(22, 20), side="axis", type="armor"),))
    view.show_scenario(last, view.rules)
    fresh = show(last)
    fresh.set_marks("all", tint)
    qtbot.waitUntil(lambda: view.is_sharp and fresh.is_sharp)
    assert seen(view) == seen(fresh)


def test_a_changed_legend_rules_or_board_is_shown(show):
    view = show(busy())
    for scenario in (
        replace(busy(), map=replace(busy().map, legend={**LEGEND, "F": "hill"})),
        draft(". F T", rules={"terrain": {"forest": {"look": "marsh"}}}),
        draft(". F T", size="4x3", face="desert"),
    ):
        seen(view)
        view.show_scenario(scenario, rules_for(scenario))
        assert seen(view) == seen(show(scenario))


def test_a_stroke_repaints_only_its_surroundings(qtbot, show):
    class Watcher(QObject):
        area = QRect()

        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                self.area |= event.rect()
            return False

    view, watcher = show(draft(size="standard")), Watcher()
    qtbot.wait(20)
    view.viewport().installEventFilter(watcher)
    view.show_scenario(scenario := draft(".", ".", ". . F", size="standard"), rules_for(scenario))
    qtbot.waitUntil(lambda: watcher.area.isValid())
    assert watcher.area.contains(view.point_of(C3))
    assert watcher.area.width() < 70


def test_each_layer_can_be_hidden_and_shown_again(show):
    view = show(busy())
    whole, pictures = seen(view), set()
    for layer in Layer:
        view.set_layer_visible(layer, False)
        assert not view.is_layer_visible(layer)
        pictures.add(seen(view))
        view.set_layer_visible(layer, True)
    assert len(pictures - {whole}) == len(Layer)
    assert seen(view) == whole


def test_each_mark_shows_and_goes_without_a_trace(show):
    unit = Unit(at=D3, side="axis", type="armor")
    every = [
        marks.Tint([C3, D3]),
        marks.Outline([C3, D3], dashed=True),
        marks.Glow(C3),
        marks.Spent(C3),
        marks.Chip(C3, "2 dice · 58%"),
        marks.Flag(C3),
        marks.Flag(C3, "warning"),
        marks.Cursor(C3),
        marks.Figure(C3, "axis"),
        marks.Dice(Hex(0, 0), ("flag", "6", "sabre") * 3, hits={"6"}),
        marks.Ghost(terrain={D3: "forest", E4: "river", B2: "void", C3: "quagmire"}),
        marks.Ghost(units=(unit,), obstacles=(Obstacle(at=C3, type="bunker"),), medals=(Medal(at=(B2,)),)),
        marks.Ghost(edges=(Edge(type="wall", between=(C3, D3)),), paths=(Path(type="road", route=(C3, D3)),)),
        marks.Arrow(QPointF(-20, 0), E4, via=(C3,)),
        marks.Line(C3, E4, dashed=True),
        marks.Polygon((QPointF(0, 0), QPointF(200, 0), QPointF(90, 150))),
    ]
    view = show(busy())
    bare, pictures = seen(view), set()
    for mark in every:
        view.set_marks("test", [mark])
        pictures.add(seen(view))
    assert len(pictures - {bare}) == len(every)
    view.set_marks("test", ())
    assert (seen(view), view.marks("test")) == (bare, ())


def test_empty_and_stray_marks_draw_nothing(show):
    view = show(busy())
    bare = seen(view)
    nothing = [
        marks.Arrow(C3, C3),
        marks.Polygon(()),
        marks.Dice(C3, ()),
        marks.Flag(NOWHERE),
        marks.Tint([]),
    ]
    view.set_marks("odd", nothing)
    assert seen(view) == bare


def test_overlays_are_independent_and_tints_lie_under_units(show):
    view = show(busy())
    before = view.viewport().grab().toImage()
    view.set_marks("one", [marks.Tint([C3], "#ff0000", 1.0)])
    view.set_marks("other", [marks.Tint([C3, D3], "#0000ff", 1.0)])
    view.set_marks("other", [])
    after = view.viewport().grab().toImage()
    assert after.pixelColor(view.point_of(C3, Direction.E) + QPoint(3, 0)).name() == "#ff0000"
    assert all(after.pixel(view.point_of(at)) == before.pixel(view.point_of(at)) for at in (C3, D3))


AT_DOUBLE_SCALE = """
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from hexwright.editor.art import marks
from hexwright.editor.canvas.tool import Tool
from hexwright.editor.canvas.view import MapView
from hexwright.schema.opening import open_scenario
from hexwright.schema.catalog.rulebook import rules_for

app, scenario = QApplication([]), open_scenario("pegasus-bridge").scenario
view = MapView()
view.resize(500, 340)
view.show_scenario(scenario, rules_for(scenario))
view.show()
app.processEvents()
place = scenario.board.parse("L8")
view.set_marks("spot", [marks.Tint([place], "#ff0000", 1.0)])
image = view.viewport().grab().toImage()
row = [image.pixel(x, 200) for x in range(image.width())]
doubled = max(sum(a == b for a, b in zip(row[start::2], row[start + 1 :: 2])) for start in (0, 1))
print(image.width(), image.pixelColor(view.point_of(place) * 2).name(), doubled < 450)

class Noting(Tool):
    def press(self, pointer):
        print(pointer.hex.label)

view.set_tool(Noting())
for label in ("A1", "L8", "M9"):
    point = view.viewport().mapTo(view, view.point_of(scenario.board.parse(label)))
    QTest.mouseClick(view.windowHandle(), Qt.LeftButton, pos=point)
"""


def test_it_is_sharp_and_true_at_double_scale():
    environment = {**os.environ, "QT_SCALE_FACTOR": "2"}
    run = subprocess.run(
        [sys.executable, "-c", AT_DOUBLE_SCALE], env=environment, capture_output=True, text=True
    )
    assert (run.returncode, run.stdout.split()) == (0, ["1000", "#ff0000", "True", "A1", "L8", "M9"]), (
        run.stderr
    )
