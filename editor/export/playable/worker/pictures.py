"""The pictures that were drawn when the page was made, and which of them stands for what."""

import re
from collections.abc import Iterator
from typing import Any, TypedDict

from hexwright.editor.export.playable.worker.nodes import Node, node
from hexwright.schema.model.scenario import Troops

Spot = tuple[float, float, float]
"""Where a counter lies from its hex's centre, and its scale."""


class Counters(TypedDict):
    """Those of one side, type, badge and nation."""

    shape: str
    states: str
    """`squad` or `vehicle`, if its state is shown."""
    is_leader: bool
    strengths: dict[str, list[str]]
    """The pictures that make it up at each strength."""


class Art(TypedDict):
    pictures: dict[str, tuple[float, float, float, float, str]]
    """Each one's left, top, width and height about a hex's centre, and its SVG elements."""
    photos: list[str]
    """A picture has `photo:N` in place of each, since many share one."""
    extent: tuple[float, float, float, float]
    steps: tuple[float, float]
    """From one doubled column to the next, and from one row to the next."""
    colours: dict[str, str]
    """Of sides and cards, by `key`."""
    counters: dict[str, Counters]
    spots: dict[str, list[Spot]]


def key(*parts: object) -> str:
    return "|".join(map(str, parts))


def identity(side: str, troops: Troops) -> str:
    return key(side, troops.type, troops.badge, troops.country)


def strength(troops: Troops) -> str:
    return "+".join(sorted(troops.squad.figures)) or str(troops.figures)


def states(troops: Troops, counters: Counters) -> Iterator[str]:
    """What may be laid over a counter. A state that shows nothing has no picture."""
    squad, shape = troops.squad, counters["shape"]
    yield key("division", squad.division)
    yield key("concealed", shape, squad.concealed)
    yield key("stance", shape, squad.stance)
    yield key("aboard" if squad.aboard else "dug-in" * bool(squad.fortification))
    yield key("shaken", counters["states"], min(squad.shaken, 2))
    yield from (key("token", badge, index) for index, badge in enumerate(squad.tokens))


class Pictures:
    """Each is sent to the script once, when it is first shown."""

    def __init__(self, art: Art) -> None:
        self.art = art
        self._sent: set[str] = set()
        self._due: set[str] = set()

    def first(self, *names: str) -> str:
        """The first of some that has a picture."""
        return next((name for name in names if name in self.art["pictures"]), "")

    def on_map(self, name: str, x: float = 0, y: float = 0) -> Node | None:
        if name not in self.art["pictures"]:
            return None
        self._due.add(name)
        left, top, width, height, _ = self.art["pictures"][name]
        return node("image", picture=name, x=x + left, y=y + top, width=width, height=height)

    def in_text(self, name: str, words: str = "", kind: str = "") -> Node:
        if name not in self.art["pictures"]:
            return node("span", f"unpictured {kind}", words)
        self._due.add(name)
        return node("img", kind, picture=name, alt=words, draggable="false")

    def take_new(self) -> dict[str, str]:
        new, self._due = self._due - self._sent, set()
        self._sent |= new
        return {name: self._document(*self.art["pictures"][name]) for name in new}

    def _document(self, *picture: Any) -> str:
        *box, elements = picture
        elements = re.sub(
            r'href="photo:(\d+)"', lambda found: f'href="{self.art["photos"][int(found[1])]}"', elements
        )
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{box[2]}" height="{box[3]}" viewBox="{" ".join(map(str, box))}">{elements}</svg>'
        )
