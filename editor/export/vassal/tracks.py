"""The numbers that players keep on the toolbar: the score, the turn, command points and the rules' counters."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from hexwright.editor.export.publish import usage
from hexwright.editor.export.vassal.text import inert
from hexwright.editor.export.vassal.tree import add
from hexwright.engine.core.game import Game
from hexwright.engine.rules.command.points.system import CommandPoints
from hexwright.schema.model.effects import MOST
from hexwright.schema.model.features import has_headquarters


class Track(NamedTuple):
    name: str
    starts: tuple[int, ...]
    """One for the game, or one for each side."""
    lowest: int = 0
    highest: int = MOST
    goals: tuple[int | None, ...] = (None, None)
    labels: tuple[str, ...] = ()
    """What its values stand for, from the lowest up."""


def _tracks(game: Game) -> Iterator[Track]:
    """The score comes first. The counters of units and hexes, and secret ones, are markers instead."""
    setup, command, victory = game.setup, game.command, game.victory
    can_fall = any(effect.score for effect in usage.effects_of(setup.rules))
    goals = victory.shown_target(0), victory.shown_target(1)
    yield Track(f"{victory.unit.capitalize()}s", tuple(game.scores), -MOST * can_fall, goals=goals)
    last = None if usage.event_of(setup) else victory.last_round()
    yield Track(command.round_name.capitalize(), (1,), 1, goals=(last,))
    if isinstance(command, CommandPoints):
        yield Track("Command points", (command.pool(0), command.pool(1)))
    elif has_headquarters(setup.rules):
        yield Track("Command points", tuple(side.hq.points for side in setup.sides))
        yield Track("Initiative", (0, 0))
    for counter in setup.counters.all.values():
        if counter.per == "game" or (counter.per == "side" and counter.seen_by != "owner"):
            lowest, highest = min(counter.lowest, counter.start), max(counter.highest, counter.start)
            starts = (counter.start,) * (2 if counter.per == "side" else 1)
            yield Track(counter.name, starts, lowest, highest, labels=counter.labels)


def add_tracks(root: Element, game: Game) -> None:
    """Buttons that change the numbers, and then buttons that only show them."""
    properties = add(root, "~properties.GlobalProperties")
    sides = [inert(side.title) for side in game.setup.sides]
    for number, track in enumerate(_tracks(game)):
        title, shown = inert(track.name), list[str]()
        meanings = enumerate(track.labels, track.lowest)
        labels = ", ".join(
            f"{value} = {label}" for value, label in meanings if label.split()[:1] != [str(value)]
        )
        legend = f" ({inert(labels)})" * bool(labels)
        owners = sides if track.starts[1:] else [""]
        for letter, owner, start, goal in zip("AB", owners, track.starts, track.goals, strict=False):
            key, name = (
                (f"Track{number}" if number else "Medals") + letter,
                f"{title}: {owner}" if owner else title,
            )
            limits = {"min": track.lowest, "max": track.highest, "wrap": False}
            value = add(
                properties,
                "~properties.GlobalProperty",
                name=key,
                initialValue=start,
                isNumeric=True,
                **limits,
            )
            for text, verb, change in ((f"{owner if shown else name} +1", "add", 1), ("−1", "take", -1)):
                add(
                    value,
                    "~properties.ChangePropertyButton",
                    text=text,
                    tooltip=f"{name}, {verb} 1",
                    propChanger=f"I,{change}",
                    reportFormat=f"{title}: {owner}{' ' * bool(owner)}$newValue${legend}",
                )
            shown.append(f"{owner} ${key}$".strip() + f" of {goal}" * bool(goal))
        text = f"{title}: {' · '.join(shown)}{legend}"
        add(root, "~DoActionButton", name=f"Track {number + 1}", doReport=False, text=text)
