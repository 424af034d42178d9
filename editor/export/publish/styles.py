"""The colours, alignments and kinds of type of a printed page."""

from typing import NamedTuple

INK, QUIET, ACCENT, HAIRLINE, TINT = "#1f1c17", "#5f594e", "#8c2f23", "#b9b2a2", "#f4f0e4"
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class Style(NamedTuple):
    size: float
    leading: float
    """Both are in points."""
    serif: bool = False
    bold: bool = False
    italic: bool = False
    colour: str = INK
    tracking: float = 0
    """Room between letters, as a share of the size."""

    def scaled(self, by: float) -> "Style":
        return self._replace(size=self.size * by, leading=self.leading * by)


TITLE = Style(27, 30, serif=True, bold=True)
SUBTITLE = Style(12, 16, serif=True, italic=True, colour=QUIET)
KICKER = Style(7.5, 11, bold=True, colour=ACCENT, tracking=0.07)
HEADING = Style(9, 12, bold=True, colour=ACCENT, tracking=0.06)
PROSE = Style(9.4, 12.4, serif=True)
RULE = Style(8.2, 10.8)
STRONG = RULE._replace(bold=True)
SMALL = Style(7, 9, colour=QUIET)


class Setting(NamedTuple):
    """How a page's text is set."""

    save_ink: bool = False
    prose: Style = PROSE
    rule: Style = RULE
    room: float = 1
    """The size of gaps, icons and pictures, against the usual."""

    @property
    def strong(self) -> Style:
        return self.rule._replace(bold=True)


def settings(save_ink: bool) -> list[Setting]:
    """From the usual to the closest that is still easy to read."""
    steps = (8.8, 7.9, 0.88), (8.2, 7.6, 0.76), (7.7, 7.4, 0.66), (7.4, 7.1, 0.56)
    return [Setting(save_ink)] + [
        Setting(save_ink, Style(prose, 1.25 * prose, serif=True), Style(rule, 1.25 * rule), room)
        for prose, rule, room in steps
    ]
