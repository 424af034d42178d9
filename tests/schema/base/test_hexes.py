import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.schema.base.hexes import Direction, Hex, column_letters, disc, line, parse_label
from hexwright.schema.model.board import NAMED_SIZES, Board, Size, parse_size

HEXES = st.builds(lambda row, index: Hex(row, 2 * index + row % 2), st.integers(0, 199), st.integers(0, 199))


@pytest.mark.parametrize(
    ("label", "place"), [("A1", (0, 0)), ("a2", (1, 1)), (" G5 ", (4, 12)), ("Z1", (0, 50)), ("aB3", (2, 54))]
)
def test_labels(label, place):
    assert parse_label(label) == place
    assert Hex(*place).label == label.strip().upper()


@pytest.mark.parametrize("text", ["", "G", "5", "5G", "G0", "G-1", "G5.5", "É5", "G\u0665", "G5 H5"])
def test_what_is_no_label(text):
    assert parse_label(text) is None


def test_columns_go_on_as_in_a_spreadsheet():
    assert [column_letters(n) for n in (25, 26, 51, 52, 701, 702)] == ["Z", "AA", "AZ", "BA", "ZZ", "AAA"]


def test_a_short_first_row_is_set_in():
    assert [parse_label(label, first_row_short=True) for label in ("A1", "A2")] == [(0, 1), (1, 0)]


def test_distances():
    assert (Hex(8, 0).distance(Hex(0, 24)), Hex(6, 12).distance(Hex(3, 13))) == (16, 3)


def test_a_disc_is_what_so_many_steps_reach():
    centre = Hex(5, 7)
    reached = {centre}
    for radius in range(1, 5):
        reached |= {beyond for place in reached for beyond in place.neighbours()}
        assert list(disc(centre, radius)) == sorted(reached)
        assert max(map(centre.distance, reached)) == radius


@given(HEXES, HEXES)
def test_a_line_is_unbroken_and_as_short_as_can_be(start, end):
    chain = line(start, end)
    assert (chain[0], chain[-1], len(chain)) == (start, end, start.distance(end) + 1)
    assert all(chain[n].direction_to(chain[n + 1]) is not None for n in range(len(chain) - 1))


@given(HEXES, HEXES, st.integers(-6, 6))
def test_turning_keeps_distance_and_can_be_undone(place, centre, steps):
    turned = place.rotated(centre, steps)
    assert turned.distance(centre) == place.distance(centre)
    assert turned.rotated(centre, -steps) == place
    assert centre.step(Direction.E).rotated(centre, steps) == centre.step(steps % 6)


@pytest.mark.parametrize(
    ("name", "hexes", "lines"),
    [("standard", 113, (7, 17)), ("breakthrough", 213, (7, 17)), ("overlord", 230, (17, 33))],
)
def test_named_boards(name, hexes, lines):
    board = Board(size=NAMED_SIZES[name])
    assert (len(list(board.hexes())), board.section_lines) == (hexes, lines)


def test_sizes():
    assert [parse_size(text) for text in ("40x30", " 40 × 30", "Standard")] == [
        (40, 30),
        (40, 30),
        Size(13, 9),
    ]
    assert [parse_size(text) for text in ("1x9", "201x9", "40", "big")] == [None] * 4
