import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.editor.shell.document import Document, Selection
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import FileError
from hexwright.schema.edits.keyed import remove_at, set_at
from hexwright.schema.opening import open_scenario
from support.panels import skirmish, write_skirmish


@pytest.fixture
def document(qapp):
    return Document(skirmish())


def with_cards(document, cards, merge=None):
    return document.edit("Deal", set_at(document.scenario, ("sides", 0, "cards"), cards), merge)


def test_an_edit_is_a_named_step_that_marks_it_modified(document):
    before = document.scenario
    assert with_cards(document, 6)
    assert (document.modified, document.history.undoText()) == (True, "Deal")
    document.history.undo()
    assert document.scenario is before
    assert not document.modified


def test_an_edit_that_changes_nothing_leaves_it_clean(document):
    assert not document.edit("Nothing", skirmish())
    assert (document.modified, document.history.count()) == (False, 0)


def test_edits_with_one_token_are_one_step(document):
    stroke, next_stroke = object(), object()
    for cards, token in ((6, stroke), (7, stroke), (8, next_stroke), (9, None), (10, None)):
        with_cards(document, cards, token)
    assert document.history.count() == 4
    document.history.setIndex(1)
    assert document.scenario.sides[0].cards == 7


def test_a_stroke_that_cancels_out_vanishes(document):
    stroke = object()
    with_cards(document, 6, stroke)
    with_cards(document, 5, stroke)
    assert (document.modified, document.history.count(), document.scenario) == (False, 0, skirmish())


def test_typing_on_after_a_save_marks_it_modified(document, tmp_path):
    run = object()
    with_cards(document, 6, run)
    document.save(tmp_path / "a.yaml")
    with_cards(document, 7, run)
    assert document.modified


def test_the_selection_never_names_what_is_gone_and_comes_back_on_undo(document):
    chosen = Selection(frozenset([Hex(0, 0), Hex(8, 24)]), ("medals", 0))
    document.select(chosen)
    document.edit("Cut", set_at(remove_at(document.scenario, ("medals", 0)), ("board", "size"), "5x5"))
    assert document.selection == Selection(frozenset([Hex(0, 0)]))
    document.history.undo()
    assert document.selection == chosen


def test_rules_follow_edits_and_undo(document):
    assert "mine" not in document.rules.badges
    document.edit("Badge", set_at(document.scenario, ("rules", "badges", "mine", "name"), "Mine"))
    assert document.rules.badges["mine"].name == "Mine"
    document.history.undo()
    assert "mine" not in document.rules.badges


def test_rules_follow_the_variants(document, tmp_path):
    variant = tmp_path / "swift.yaml"
    variant.write_text("kind: variant\nid: swift\nname: Swift\nrules: {units: {infantry: {move: 5}}}\n")
    document.save(tmp_path / "a.yaml")
    assert document.rules.units["infantry"].move == 2
    document.edit("Variant", set_at(document.scenario, ("variants",), ["swift.yaml"]))
    assert document.rules.units["infantry"].move == 5


def test_undo_after_save_as_keeps_the_new_folder(qapp, tmp_path):
    document = Document.of(open_scenario(write_skirmish(tmp_path)))
    with_cards(document, 6)
    (tmp_path / "new").mkdir()
    document.save(tmp_path / "new" / "b.yaml")
    document.history.undo()
    assert document.scenario.folder == str(tmp_path / "new")


def test_a_failed_save_changes_nothing(document, tmp_path):
    with_cards(document, 6)
    with pytest.raises(FileError):
        document.save(tmp_path / "missing" / "a.yaml")
    assert (document.modified, document.path) == (True, None)


_EDITS = st.one_of(
    st.tuples(st.just(("sides", 0, "cards")), st.integers(1, 4)),
    st.tuples(
        st.just(("text", "en", "title")), st.sampled_from(["NO", "0107", "a: b", "Прохоровка", " x\n"])
    ),
    st.tuples(st.sampled_from([("units", 0), ("medals", 0), ("zones", 0)]), st.none()),
    st.tuples(st.just(("labels", 9)), st.just({"at": "A1", "text": "# here"})),
)


@given(st.lists(st.tuples(_EDITS, st.sampled_from([None, 1, 2])), max_size=12))
def test_undo_all_redo_all_and_save_then_open(qapp, tmp_path, edits):
    path = write_skirmish(tmp_path)
    document = Document.of(open_scenario(path))
    first = document.scenario
    for (key_path, value), token in edits:
        document.edit("Edit", set_at(document.scenario, key_path, value), token)
    last = document.scenario
    document.history.setIndex(0)
    assert document.scenario == first
    document.history.setIndex(document.history.count())
    assert document.scenario == last
    document.save(path)
    assert open_scenario(path).scenario == last


def test_a_fault_in_the_middle_of_an_edit_is_reported_and_does_not_crash(document, monkeypatch, qtbot):
    with_cards(document, 6)
    with monkeypatch.context() as patch, qtbot.captureExceptions() as faults:
        patch.setattr(Selection, "within", lambda *_: 1 / 0)
        with_cards(document, 7, merge="stroke")
        document.history.undo()
    assert [kind for kind, _, _ in faults] == [ZeroDivisionError] * 2
    with_cards(document, 8)
    document.history.setIndex(0)
    assert document.scenario == skirmish()
