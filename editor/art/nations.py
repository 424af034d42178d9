"""Each nation's colours and emblem. The emblems differ in shape, so that they can be told apart in grey."""

from typing import NamedTuple

from PySide6.QtGui import QPainter

from hexwright.editor.art import ink
from hexwright.editor.art.emblems import STAR

_WHITE, _RED, _BLUE, _BLACK = "#fffdf2", "#c62f22", "#1f3f7a", "#1a1c16"
_DISC = "O0 0 8"


class Nation(NamedTuple):
    dark: str
    light: str
    """One side's counters are always dark and the other's light, whichever nations they are."""
    emblem: tuple[tuple[str, str], ...]
    """Shapes and their colours, on a white disc."""


NATIONS = {
    "US": Nation("#4d5f26", "#b9c78a", ((_DISC, _BLUE), (STAR, _WHITE))),
    "GB": Nation("#73512a", "#d9bf8c", ((_DISC, _BLUE), ("O0 0 5.2", _WHITE), ("O0 0 2.6", _RED))),
    "SU": Nation("#882e26", "#dfa896", ((STAR, _RED),)),
    "DE": Nation(
        "#414b57",
        "#9db1c7",
        (
            (
                "M-3.2 -7 3.2 -7 1.1 -1.1 7 -3.2 7 3.2 1.1 1.1 3.2 7 -3.2 7 -1.1 1.1 -7 3.2 -7 -3.2 -1.1 -1.1Z",
                _BLACK,
            ),
        ),
    ),
    "JP": Nation("#6b5512", "#e6c965", (("O0 0 4.8", _RED),)),
    "IT": Nation(
        "#2f6049",
        "#a9cfa4",
        (("M-2.6 -7.5 C-9.8 -5 -9.8 5 -2.6 7.5Z", "#1f7a45"), ("M2.6 -7.5 C9.8 -5 9.8 5 2.6 7.5Z", _RED)),
    ),
    "FR": Nation(
        "#2f4c86",
        "#a9c4ea",
        ((_DISC, _BLUE), ("R-1 -6.4 2 12.8 0", _WHITE), ("R-3 -4 6 1.8 0 R-4.6 0 9.2 1.8 0", _WHITE)),
    ),
    "PL": Nation("#6e3350", "#e2b4c4", (("R-5.4 -5.4 5.4 5.4 0 R0 0 5.4 5.4 0", _RED),)),
    "FI": Nation("#24508f", "#dbe6ee", (("O0 0 7", "#2f6fc0"), ("O0 0 3.8", _WHITE))),
    "CA": Nation(
        "#5e3d2c",
        "#dcb9a0",
        (
            (_DISC, _RED),
            (
                "M0 -6.6 2 -3 3.4 -3.6 3 -0.6 6 -1.6 4.6 3 0.6 3 0.6 6"
                " -0.6 6 -0.6 3 -4.6 3 -6 -1.6 -3 -0.6 -3.4 -3.6 -2 -3Z",
                _WHITE,
            ),
        ),
    ),
    "AU": Nation(
        "#5c5a24",
        "#d6d08e",
        ((_DISC, _BLUE), ("O0 -4.8 1.5 O-4.2 -0.6 1.5 O4.2 -1.4 1.5 O0 4.6 1.7", _WHITE)),
    ),
    "CN": Nation(
        "#27586b",
        "#a5cdd6",
        (
            (_DISC, _BLUE),
            ("M0 -7 2 -2 7 0 2 2 0 7 -2 2 -7 0 -2 -2Z", _WHITE),
            ("M-4.6 -4.6 0 -2.6 4.6 -4.6 2.6 0 4.6 4.6 0 2.6 -4.6 4.6 -2.6 0Z", _WHITE),
        ),
    ),
    "RO": Nation(
        "#6a5a2c", "#e0d2a0", ((_DISC, _RED), ("O0 0 6.4", "#f2c13d"), ("M0 -4.4 4.4 0 0 4.4 -4.4 0Z", _BLUE))
    ),
    "HU": Nation(
        "#3f5a3c", "#c2ccb0", ((_DISC, _BLACK), ("R-1.8 -6 3.6 12 0", _WHITE), ("R-6 -1.8 12 3.6 0", _WHITE))
    ),
}


def paint_emblem(painter: QPainter, nation: str) -> None:
    """About 17 across. A nation that has no emblem has its first letters."""
    ink.fill(painter, "O0 0 9.2", _WHITE, _BLACK, 1)
    if nation not in NATIONS:
        ink.text(painter, nation[:2], 0, 0, ink.Type(10), _BLACK)
        return
    for shape, colour in NATIONS[nation].emblem:
        ink.fill(painter, shape, colour)
