import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDoubleSpinBox, QLineEdit

from hexwright.editor.widgets.choices import choices_in
from hexwright.editor.widgets.form import SchemaForm
from hexwright.editor.widgets.records import RecordForm, values_of
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.keyed import data_with, set_at
from hexwright.schema.model.rules import Badge, Card, GroundType, UnitType
from hexwright.schema.model.scenario import Group
from support.panels import field, pick, pick_from_menu, skirmish
from support.window import NO_BUTTON, PLAIN, fill, press, wait_until, words

SCENARIO = skirmish()
RULES = rules_for(SCENARIO)
PARAMETERS = {
    "properties": {
        "night": {"type": "boolean", "default": False},
        "share": {"type": "number", "minimum": 0, "maximum": 1, "default": 0.5},
        "limit": {"type": "integer", "minimum": 1},
        "mode": {"enum": ["slow", "very-fast"], "default": "slow"},
        "where": {"type": "string", "pattern": "^[A-Z][0-9]$", "x-expects": "a hex such as G5"},
        "costs": {"type": "array", "items": {"type": "integer", "minimum": 0, "maximum": 9}},
        "values": {"type": "object", "additionalProperties": {"type": "integer"}},
        "story": {"type": "string", "x-long": True},
        "free": {},
    }
}


def choices(kind):
    return choices_in(SCENARIO, RULES, kind, "units")


class Bound:
    """A form on some values, to which its edits are applied."""

    def __init__(self, qtbot, form, values, apply, usual):
        self.form, self.values, self.edits = form, list(values), []

        def show():
            form.show_values(
                [each if isinstance(each, dict) else values_of(each) for each in self.values], usual
            )

        def take(edit):
            self.edits.append(edit)
            self.values = [apply(each, edit.path, edit.value) for each in self.values]
            show()

        qtbot.addWidget(form)
        form.edited.connect(take)
        show()
        form.show()
        form.activateWindow()
        wait_until(form.isActiveWindow)

    def __getitem__(self, key):
        return field(self.form, key)


@pytest.fixture
def parameters(qtbot):
    def make(*values, usual=None, **options):
        return Bound(qtbot, SchemaForm(PARAMETERS, **options), values or [{}], data_with, usual or {})

    return make


@pytest.fixture
def records(qtbot):
    return lambda *values: Bound(qtbot, RecordForm(type(values[0]), choices), values, set_at, {})


@pytest.mark.parametrize(
    "record",
    [
        RULES.units["armor"],
        RULES.terrain["town"],
        RULES.badges["resistance"],
        RULES.cards["air-power"],
        SCENARIO,
        RULES.command,
    ],
    ids=lambda record: type(record).__name__,
)
def test_tabbing_through_any_record_changes_nothing(records, record):
    bound = records(record)
    for _ in range(150):
        QTest.keyClick(QApplication.focusWidget() or bound.form, Qt.Key.Key_Tab)
    assert bound.edits == []


def test_each_kind_of_parameter(parameters):
    bound = parameters()
    QTest.keyClick(bound["night"], Qt.Key.Key_Space)
    fill(bound["share"], "0.25")
    fill(bound["limit"], "12")
    pick(bound["mode"], "Very fast")
    fill(bound["where"], " g5 ")
    fill(bound["costs"], "3 2,1")
    fill(bound["story"], "Halte\xa0!\n<b>two</b>")
    fill(bound["free"], "{a: [1, NO]}")
    assert bound.values == [
        {
            "night": True,
            "share": 0.25,
            "limit": 12,
            "mode": "very-fast",
            "where": "G5",
            "costs": [3, 2, 1],
            "story": "Halte\xa0!\n<b>two</b>",
            "free": {"a": [1, "NO"]},
        }
    ]


@pytest.mark.parametrize(
    ("key", "typed", "said"),
    [
        ("where", "north", "“Where” must be a hex such as G5, not “north”."),
        ("costs", "1, x", "“Costs” must be whole numbers from 0 to 9"),
        ("costs", "10", "“Costs” must be whole numbers from 0 to 9"),
        ("free", "{a: ", "“Free” cannot be read."),
    ],
)
def test_a_wrong_value_is_explained_and_not_taken(parameters, key, typed, said):
    bound = parameters()
    fill(bound[key], typed)
    assert bound.edits == []
    assert said in words(bound.form)


def test_an_optional_number_steps_from_its_usual_value_and_can_be_cleared(parameters):
    bound = parameters(usual={"limit": 4})
    assert bound["limit"].text() == "Usual (4)"
    QTest.keyClick(bound["limit"], Qt.Key.Key_Down)
    assert bound.values == [{"limit": 3}]
    fill(bound["limit"], "")
    assert bound.values == [{}]


def test_mixed_values_are_shown_and_only_the_touched_field_changes(records):
    bound = records(UnitType(name="A", move=1, overruns=True), UnitType(name="B", move=3, unit_class="armor"))
    assert (bound["name"].placeholderText(), bound["move"].text(), bound["figures"].text()) == (
        "Mixed",
        "Mixed",
        "4",
    )
    assert bound["overruns"].checkState() == Qt.CheckState.PartiallyChecked
    assert bound["class"].currentIndex() == -1
    fill(bound["move"], "12")
    assert bound.values == [
        UnitType(name="A", move=12, overruns=True),
        UnitType(name="B", move=12, unit_class="armor"),
    ]


def test_one_visit_to_a_field_is_one_run(records):
    bound = records(Badge())
    fill(bound["name"], "ab")
    fill(bound["name"], "c")
    first, second, third = (edit.run for edit in bound.edits)
    assert first is second
    assert third not in (first, None)


def test_the_wheel_does_not_change_a_field_that_it_passes_over(records):
    bound = records(Card())
    for key in ("count", "effect"):
        wheel = QWheelEvent(
            QPointF(5, 5),
            QPointF(),
            QPoint(),
            QPoint(0, -120),
            NO_BUTTON,
            PLAIN,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(bound[key], wheel)
    assert bound.edits == []


def test_a_name_that_nothing_has_is_shown_and_kept(records):
    bound = records(GroundType(lays="lava", only=("ogre",)))
    assert bound["lays"].currentText() == "lava (unknown)"
    pick_from_menu(bound["only"], "Armor")
    assert bound.values == [GroundType(lays="lava", only=("ogre", "armor"))]


def test_a_table_of_values_by_name(parameters):
    bound = parameters({"values": {"armor": 2}})
    press(bound["values"], "Add")
    names = [
        each
        for each in bound["values"].findChildren(QLineEdit)
        if not isinstance(each.parent(), QDoubleSpinBox)
    ]
    fill(names[1], "armor")
    assert "already has “armor”" in words(bound.form)
    fill(names[1], "guns")
    fill(bound["values"].findChildren(QDoubleSpinBox)[1], "7")
    assert bound.values == [{"values": {"armor": 2, "guns": 7}}]
    press(bound["values"], "Remove")
    assert bound.values == [{"values": {"guns": 7}}]


def test_a_list_of_entries_that_may_be_bare_words(records):
    bound = records(SCENARIO.reinforcements[0])
    pick(bound["units"].findChildren(QComboBox, "badge")[1], "Elite armor")
    group: Group = bound.values[0]
    assert [(unit.type, unit.badge) for unit in group.units] == [("armor", ""), ("armor", "elite-armor")]


def test_overrides_show_the_usual_value_and_can_be_reset(parameters):
    bound = parameters(usual={"night": True}, overrides=True)
    assert bound["night"].isChecked()
    QTest.keyClick(bound["night"], Qt.Key.Key_Space)
    assert bound.values == [{"night": False}]
    press(bound.form, "Reset Night")
    assert bound.values == [{}]
    assert bound["night"].isChecked()
