from hexwright.editor.art.icons import tool_icon
from hexwright.editor.modes.balance.widgets import Lines


def test_a_finding_that_nearly_fits_keeps_the_room_for_its_last_word(qtbot):
    lines, text = Lines("Findings"), "The Axis infantry at H4 is eliminated in 85% of games."
    qtbot.addWidget(lines)
    lines.show_lines([text, "Next"], [tool_icon("note")] * 2)
    lines.show()
    snug = lines.fontMetrics().horizontalAdvance(text)
    for width in range(snug + 10, snug + 50):
        lines.resize(width, 200)
        lines.doItemsLayout()
        first, second = (lines.visualItemRect(lines.item(row)) for row in (0, 1))
        assert second.top() - first.bottom() < 8
