"""A VASSAL piece: a picture with a list of traits, each of which has a type and a state."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from hexwright.editor.export.vassal.commands import NO_COMMAND, Command
from hexwright.editor.export.vassal.images import Image, Shift
from hexwright.editor.export.vassal.text import full_width, inert, join, nest

Level = Literal["Terrain", "Works", "Units", "Leaders", "Medals", "Markers"]
LEVELS: tuple[str, ...] = get_args(Level)
"""From the bottom up. Pieces of different levels never stack together."""


class Trait(NamedTuple):
    type: str
    state: str = ""


def _filled(template: str, *values: object, state: str = "") -> Trait:
    """Each `_` among the template's fields is the next value."""
    rest = iter(values)
    return Trait(join(";", (next(rest) if field == "_" else field for field in template.split(";"))), state)


class Piece(NamedTuple):
    name: str
    """As the designer wrote it."""
    image: Image
    traits: Sequence[Trait]
    """Outermost first."""
    level: Level | None = None
    shift: Shift = (0, 0)
    """How far from its position it is drawn."""

    def text(self, gpid: int) -> str:
        basic = _filled("piece;;;_;_", self.image.name, inert(self.name), state=f"null;0;0;{gpid};0")
        types, states = zip(*self.traits, basic, strict=True)
        return "+/" + join("/", ("null", nest(types), nest(states)))


NEVER_STACKS = Trait("immob;;N;R;")


def delete(command: Command) -> Trait:
    return _filled("delete;_;_;", *command)


def clone(command: Command) -> Trait:
    return _filled("clone;_;_;", *command)


def mark(level: Level) -> Trait:
    return Trait("mark;Level", level)


def report(line: str, *commands: Command) -> Trait:
    return _filled("report;_;_;;;", join(",", (command.key for command in commands)), line, state="-1")


def layer(
    name: str,
    levels: Sequence[tuple[Image, str]],
    start: int = 0,
    up: Command = NO_COMMAND,
    down: Command = NO_COMMAND,
    shift: Shift = (0, 0),
) -> Trait:
    """One of several pictures over the piece, each with any words to put after the piece's name."""
    images = join(",", (image.name for image, _ in levels))
    notes = (inert(words).replace("+", full_width("+")) for _, words in levels)
    names = join(",", (f"+ ({note})" if note else "+" for note in notes))
    return _filled(
        "emb2;;2;;_;2;;_;2;;;;1;false;_;_;_;_;false;_;;;false;;1;1;true;;_;_;;1.0",
        *(up.menu, down.menu, *shift, images, names, name, up.key, down.key),
        state=str(start + 1),
    )


def mask(command: Command, back: Image, name: str, owner: str = "") -> Trait:
    """With an `owner`, the piece starts face down to every other side. The traits after it are hidden too."""
    state = join(";", (owner or "null", ""))
    return _filled(
        "obs;_;_;_;B;_;side:;;;false;;", command.key, back.name, command.menu, inert(name), state=state
    )


def to_pile(command: Command, pile: str) -> Trait:
    return _filled("return;_;_;_;;;2;false;_", *command, pile, pile)


def send(command: Command, map_name: str, board: str, x: int, y: int) -> Trait:
    return _filled("sendto;_;_;_;_;_;_;;;0;0;0;0;;L;;;;", *command, map_name, board, x, y, state=";;")
