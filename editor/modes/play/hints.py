"""Marks that show what can be done now."""

from collections.abc import Iterator, Mapping, Sequence

from hexwright.editor.art import marks
from hexwright.editor.art.marks import Mark
from hexwright.editor.modes.play.spotlight import dice_words
from hexwright.engine.base.words import counted
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import Action
from hexwright.engine.core.arrivals import Drop
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.play.choices import Choices
from hexwright.engine.play.facts import Facts
from hexwright.engine.play.previews import prospect
from hexwright.engine.rules.combat.symbol_dice.damage import Retreat
from hexwright.schema.model.board import PARTS
from hexwright.schema.model.scenario import Unit

ORDERED, CAN_ACT, IN_HAND = marks.GREEN, marks.GOLD, marks.WHITE
OPEN, NO_ATTACK = marks.BLUE, marks.AMBER
_TARGET = "#b3261e"
_LONGEST_WORKING = 22


def standing(game: Game, facts: Facts, choices: Choices | None, shown: Sequence[Piece]) -> Iterator[Mark]:
    """Markers, and the state of each unit. `shown` are the units as the map lists them."""
    hexes = game.grid.hexes
    for side, place, _ in facts.markers:
        if place in hexes:
            yield marks.Figure(hexes[place], game.setup.sides[side].id)
    able = {*choices.actors, *choices.picks} if choices else set()
    stacks: dict[int, list[Piece]] = {}
    for piece in shown:
        stacks.setdefault(piece.hex, []).append(piece)
    for piece in (piece for piece in shown if piece.number >= 0):
        stack = stacks[piece.hex]
        which = stack.index(piece) if len(stack) > 1 else None
        if choices and piece.number == choices.selected:
            yield marks.Glow(hexes[piece.hex], IN_HAND, which)
            yield marks.Outline((hexes[piece.hex],), IN_HAND)
        elif piece.number in able:
            yield marks.Glow(hexes[piece.hex], CAN_ACT, which)
        elif piece.orders and game.decision:
            busy = piece.may_move or piece.battles or game.decision.kind == "order" or piece.kind.stats
            yield marks.Glow(hexes[piece.hex], ORDERED, which) if busy else marks.Spent(hexes[piece.hex])


def _goes(choices: Choices, action: Action, place: int) -> bool:
    """Whether an action picks a hex for the hex's own sake."""
    return action.hex == place and not choices.odds_of(action)


def _strikes(choices: Choices, action: Action, place: int) -> bool:
    if action.target >= 0 and choices.game.combat.stacking > 1:
        target = choices.game.pieces[action.target]
        return target.hex == place and target.side != choices.decision.side
    return action.target >= 0 or (action.hex == place and not _goes(choices, action, place))


def offered(choices: Choices, facts: Facts) -> Iterator[Mark]:
    """The hexes and enemies that can be clicked."""
    game, spots = choices.game, choices.spots()
    hexes, keeps = game.grid.hexes, choices.keeps_attack()
    places = [place for place, actions in spots.items() if any(_goes(choices, a, place) for a in actions)]
    # Where nearly the whole board is open, a strong tint would only hide it.
    opacity = 0.2 if len(places) > len(hexes) / 2 else 0.42
    for colour, kept in ((OPEN, 1), (NO_ATTACK, 0)):
        if tinted := tuple(hexes[place] for place in places if keeps >> place & 1 == kept):
            yield marks.Tint(tinted, colour, opacity + 0.1 * (colour == NO_ATTACK))
            if colour == OPEN:
                # The tint alone is lost on water.
                yield marks.Outline(tinted, OPEN)
    player = game.setup.players[game.to_act or ""]
    if choices.decision.by_unit and player.area != game.grid.all:
        yield marks.Outline(tuple(game.grid.places(player.area)), CAN_ACT, dashed=True)
    # On a large map of small counters, a glow alone is hard to find.
    ringed = game.combat.stacking > 1
    for place in {game.pieces[unit].hex for unit in choices.picks} - {OFF} if ringed else ():
        yield marks.Outline((hexes[place],), CAN_ACT)
    for place, actions in spots.items():
        if any(_strikes(choices, action, place) for action in actions):
            yield marks.Glow(hexes[place], marks.RED)
            if ringed:
                yield marks.Outline((hexes[place],), marks.RED)
        if any(action.verb == "exit" for action in actions):
            yield marks.Chip(hexes[place], "Exit", "#11835a", "bottom")
    if isinstance(choices.decision, Retreat):
        for place, lost in choices.decision.losses.items():
            if lost:
                yield marks.Chip(hexes[place], f"Loses {lost}", _TARGET, "bottom")
    yield from (marks.Chip(hexes[place], text) for place, text in facts.captions.items() if place in hexes)


def pointed_at(choices: Choices, place: int) -> Iterator[Mark]:
    """The odds of the unit in hand, and what a click on the hex under the pointer would do."""
    game, piece, decision = choices.game, choices.piece, choices.decision
    hexes = game.grid.hexes
    actions = choices.meanings(place)
    going = any(_goes(choices, action, place) for action in actions)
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
        drift = decision.column.group.scatter if isinstance(decision, Drop) else 0
        yield marks.Outline(tuple(game.grid.places(game.grid.within[drift][place])), marks.WHITE, bool(drift))
    elif piece and place in odds:
        yield marks.Arrow(hexes[piece.hex], hexes[place], marks.RED, dashed=True)
    elif actions and decision.kind == "group":
        group = (hexes[game.pieces[unit].hex] for unit in sorted(prospect(game, actions[0]).units))
        yield marks.Outline(tuple(group) or (hexes[place],), marks.WHITE)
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
        yield marks.Chip(at, f"{dice} · {each.hit_chance:.0%}", _TARGET)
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
    area = choices.area(action)
    card = game.setup.rules.cards.get(action.option) if action in choices.cards.values() else None
    for name in PARTS:
        if card and card.sections.get(name) and action.verb == "play":
            area |= game.setup.section(side, name)
    if area:
        yield marks.Tint(tuple(game.grid.places(area)), marks.WHITE, 0.22)
    if action.hex >= 0:
        yield from pointed_at(choices, action.hex)
        return
    own = action.unit >= 0 and game.combat.stacking > 1 and game.pieces[action.unit].hex != OFF
    for unit in sorted({action.unit, action.target} - {-1} if own else prospect(game, action).units):
        piece = game.pieces[unit]
        yield marks.Glow(game.grid.hexes[piece.hex], CAN_ACT if piece.side == side else marks.RED)
        if game.combat.stacking > 1:
            # Here units glow already, to say that they can act.
            yield marks.Outline((game.grid.hexes[piece.hex],), marks.WHITE)
