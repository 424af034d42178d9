"""Map data as plain outlines to draw. Reading one back needs none of the map libraries."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwright.schema.storage.packed import packed, unpacked


class SketchLayer(NamedTuple):
    kind: str
    outlines: list[NDArray[np.float64]]
    opacity: float
    width: float = 0
    """In pixels, for lines. Areas have none."""


class Name(NamedTuple):
    text: str
    point: complex
    is_place: bool
    """False for that of a river, a road or a wood."""


class Sketch(NamedTuple):
    """In metres east and south of a site's centre. It holds nothing of Qt's, so a thread can make it."""

    layers: list[SketchLayer]
    names: list[Name]

    def packed(self) -> str:
        """To the nearest metre, and as steps from point to point, which pack well."""
        layers = [
            [
                kind,
                opacity,
                width,
                [np.diff(it.round().astype(int), axis=0, prepend=0).ravel().tolist() for it in lines],
            ]
            for kind, lines, opacity, width in self.layers
        ]
        return packed(
            [layers, [[text, round(at.real), round(at.imag), is_place] for text, at, is_place in self.names]]
        )


def unpacked_sketch(text: str) -> Sketch | None:
    """None if the text is damaged."""
    try:
        layers, names = unpacked(text)
        return Sketch(
            [
                SketchLayer(
                    str(kind),
                    [np.array(steps, int).reshape(-1, 2).cumsum(axis=0).astype(float) for steps in lines],
                    min(max(float(opacity), 0), 1),
                    min(max(float(width), 0), 9),
                )
                for kind, opacity, width, lines in layers
            ],
            [Name(str(text), complex(int(x), int(y)), bool(is_place)) for text, x, y, is_place in names],
        )
    except (TypeError, ValueError, OverflowError):
        return None
