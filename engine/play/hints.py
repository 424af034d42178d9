"""Marks that show what can be done now."""

from collections.abc import Iterator, Mapping, Sequence

from hexwright.engine.base.words import counted
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.play import marks
from hexwright.engine.play.choices import Choices, has_stacks
from hexwright.engine.play.facts import Facts
from hexwright.engine.play.marks import Mark
from hexwright.engine.play.questions import dice_words
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.scenario import Unit

ORDERED, CAN_ACT, SELECTED = marks.GREEN, marks.GOLD, marks.WHITE
OPEN, NO_ATTACK = marks.BLUE, marks.AMBER
_TARGET = "#b3261e"
_LONGEST_WORKING = 22


def standing(game: Game, facts: Facts, choices: Choices | None, shown: Sequence[Piece]) -> Iterator[Mark]:
    """Markers, and the state of each unit. `shown` are the units as the map lists them."""
    hexes = game.grid.hexes
    for side, place, _ in facts.markers:
        if place in hexes:
            yield marks.Figure(hexes[place], game.setup.sides[side].id)
    able = {*choices.actors, *(action.unit for action in choices.picks)} if choices else set()
    stacks: dict[int, list[Piece]] = {}
    for piece in shown:
        stacks.setdefault(piece.hex, []).append(piece)
    for piece in (piece for piece in shown if piece.number >= 0):
        stack = stacks[piece.hex]
        which = stack.index(piece) if len(stack) > 1 else None
        if choices and piece.number == choices.selected:
            yield marks.Glow(hexes[piece.hex], SELECTED, which)
            yield marks.Outline((hexes[piece.hex],), SELECTED)
        elif piece.number in able:
            yield marks.Glow(hexes[piece.hex], CAN_ACT, which)
        elif piece.orders and game.decision:
            busy = piece.may_move or piece.battles or game.decision.display.toggles or piece.kind.stats
            yield marks.Glow(hexes[piece.hex], ORDERED, which) if busy else marks.Spent(hexes[piece.hex])


def offered(choices: Choices, facts: Facts) -> Iterator[Mark]:
    """The hexes and enemies that can be clicked."""
    game, spots = choices.game, choices.spots()
    hexes, able = game.grid.hexes, choices.attack_from()
    keeps = game.grid.all if able is None else able
    places = [place for place, actions in spots.items() if any(choices.goes_to(a, place) for a in actions)]
    # Where nearly the whole board is open, a strong tint would only hide it.
    opacity = 0.2 if len(places) > len(hexes) / 2 else 0.42
    for colour, kept in ((OPEN, 1), (NO_ATTACK, 0)):
        if tinted := tuple(hexes[place] for place in places if keeps >> place & 1 == kept):
            yield marks.Tint(tinted, colour, opacity + 0.1 * (colour == NO_ATTACK))
            if colour == OPEN:
                # The tint alone is lost on water.
                yield marks.Outline(tinted, OPEN)
    if choices.decision.by_unit and facts.player and facts.player.area not in (0, game.grid.all):
        yield marks.Outline(tuple(game.grid.places(facts.player.area)), CAN_ACT, dashed=True)
    for area in filter(None, map(choices.area, choices.cards.get(choices.held, ()))):
        yield marks.Outline(tuple(game.grid.places(area)), CAN_ACT, dashed=True)
    # On a large map of small counters, a glow alone is hard to find.
    ringed = has_stacks(game)
    for place in {game.pieces[action.unit].hex for action in choices.picks} - {OFF} if ringed else ():
        yield marks.Outline((hexes[place],), CAN_ACT)
    for place, actions in spots.items():
        if any(choices.strikes(action, place) for action in actions):
            yield marks.Glow(hexes[place], marks.RED)
            if ringed:
                yield marks.Outline((hexes[place],), marks.RED)
    colour = _TARGET if choices.display.after_roll else "#11835a"
    yield from (marks.Chip(hexes[place], text, colour, "bottom") for place, text in choices.notes().items())
    yield from (marks.Chip(hexes[place], text) for place, text in facts.captions.items() if place in hexes)


def pointed_at(choices: Choices, place: int) -> Iterator[Mark]:
    """The odds of the selected unit, and what a click on the hex under the pointer would do."""
    game, piece = choices.game, choices.piece
    hexes = game.grid.hexes
    actions = choices.meanings(place)
    going = any(choices.goes_to(action, place) for action in actions)
    odds = choices.odds(place if going else OFF)
    yield from _odds_chips(game, odds, place)
    if going and piece and place != piece.hex:
        troops, side = game.combat.troops(piece), game.setup.sides[piece.side].id
        ghost = Unit(
            at=hexes[place],
            side=side,
            type=troops.type,
            badge=troops.badge,
            figures=piece.figures,
            squad=troops.squad,
        )
        yield marks.Ghost(units=(ghost,))
        if piece.hex != OFF:
            yield marks.Arrow(hexes[piece.hex], hexes[place], dashed=True)
    elif going:
        area = choices.area(actions[0])
        yield marks.Outline(tuple(game.grid.places(area or 1 << place)), marks.WHITE, bool(area))
    elif piece and place in odds:
        yield marks.Arrow(hexes[piece.hex], hexes[place], marks.RED, dashed=True)
    elif actions and actions[0].unit >= 0 and (area := choices.area(actions[0])):
        yield marks.Outline(tuple(game.grid.places(area)), marks.WHITE)
    elif len(actions) == 1 and choices.area(actions[0]):
        yield from foreseen(choices, actions[0])


def _odds_chips(game: Game, odds: Mapping[int, Odds], pointed: int) -> Iterator[Mark]:
    """Targets that stand close together have room for little, until one is pointed at."""
    hexes = game.grid.hexes
    for place, each in odds.items():
        at, whole = hexes[place], place == pointed
        near = {
            hexes[other].row - at.row
            for other in odds
            if other != place and abs(hexes[other].col - at.col) <= 2
        }
        dice = counted(each.dice, "die") if whole or 0 not in near else str(each.dice)
        if each.needs:
            # Numbered dice are explained in full beside the map.
            chance = f"{each.hit_chance:.0%}" if each.outcomes else "?"
            yield marks.Chip(at, f"{dice_words(each)} · {chance}" if whole else chance, _TARGET)
            continue
        yield marks.Chip(at, f"{dice} · {each.chance}", _TARGET)
        if len(each.terms) > 1 and (whole or not near & {0, 1}):
            yield marks.Chip(at, each.working if whole else _short_working(each), position="bottom")


def _short_working(odds: Odds) -> str:
    """A long sum keeps only its shortest reasons."""
    if len(odds.working) <= _LONGEST_WORKING:
        return odds.working
    terms = tuple(term._replace(cause=term.cause * (len(term.cause) <= 8)) for term in odds.terms)
    return " ".join(odds._replace(terms=terms).working.split())


def foreseen(choices: Choices, action: Action) -> Iterator[Mark]:
    """The units and the part of the board that a card or a button concerns."""
    game, side = choices.game, choices.decision.side
    if action.hex >= 0:
        yield from pointed_at(choices, action.hex)
        return
    if area := choices.area(action):
        yield marks.Tint(tuple(game.grid.places(area)), marks.WHITE, 0.22)
    for unit in choices.units_affected(action):
        piece = game.pieces[unit]
        yield marks.Glow(game.grid.hexes[piece.hex], CAN_ACT if piece.side == side else marks.RED)
        if has_stacks(game):
            # Here units glow already, to say that they can act.
            yield marks.Outline((game.grid.hexes[piece.hex],), marks.WHITE)


def under_pointer(choices: Choices, place: int, actions: Sequence[Action] = ()) -> Iterator[Mark]:
    """For the button or card of some actions, or else for a hex."""
    if actions and actions[0] in choices.labels and actions[0] != DONE:
        return (mark for action in actions for mark in foreseen(choices, action))
    return pointed_at(choices, place)


def next_stop(choices: Choices, at: Hex | None, down: int, right: int) -> Hex | None:
    """For an arrow key, the next hex that can be clicked: in reading order sideways, or the nearest up or down."""
    hexes = choices.game.grid.hexes
    stops, start = sorted(hexes[place] for place in choices.spots()), at or hexes.get(choices.here)
    if not stops or start is None:
        return next(iter(stops), None)
    if right:
        onward = [stop for stop in stops[::right] if (stop > start if right > 0 else stop < start)]
        return (onward or stops[::right])[0]
    onward = [stop for stop in stops if (stop.row - start.row) * down > 0]
    return min(onward or stops, key=lambda stop: (start.distance(stop), abs(stop.col - start.col)))
