"""The referee's commands in an event. Like any referee's, they are accepted out of turn and are logged.

Where one is about a player, the action's `target` is that player's number.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from hexwright.engine.base.words import counted
from hexwright.engine.core.actions import Action
from hexwright.engine.core.game import Game
from hexwright.engine.rules.hosted import names, roster, seating
from hexwright.engine.rules.hosted.points import ACHIEVEMENTS, Achievement, Points
from hexwright.engine.rules.hosted.roster import HOSTING, MOST_PLAYERS, Entrant
from hexwright.engine.rules.hosted.standings import final_outcome
from hexwright.schema.base.problems import quoted

MOST_POINTS, MOST_TURNS, MOST_TALLIED = 99_999, 9_999, 99
LONGEST_REASON = 200
_NEAR = " near"

Way = Literal["on-screen", "at-table", "real-dice", "rolled-dice"]
_WAYS: dict[str, tuple[dict[str, bool], str]] = {
    "on-screen": ({"at_table": False}, "the event is played on the screen"),
    "at-table": ({"at_table": True}, "the event is played at a real table"),
    "real-dice": ({"real_dice": True}, "real dice are typed in"),
    "rolled-dice": ({"real_dice": False}, "Hexwright rolls the dice"),
}


def sign_up(name: str) -> Action:
    """A player joins the roster. One who is out comes back, with their points."""
    return Action("sign-up", option=names.tidy(name))


def add_bots(count: int) -> Action:
    return Action("add-bots", amount=count)


def withdraw(player: int) -> Action:
    """A player leaves the table or the roster. Their unit is taken off, to nobody's credit."""
    return Action("withdraw", target=player)


def knock_out(player: int) -> Action:
    """At a real table: a player's unit has been eliminated."""
    return Action("knock-out", target=player)


def rename(player: int, name: str) -> Action:
    return Action("rename", target=player, option=names.tidy(name))


def roll_squad(player: int) -> Action:
    """A waiting player gets their side and their squad now, and not only as they are seated."""
    return Action("roll-squad", target=player)


def tally(player: int, kind: Achievement, count: int = 1, *, near: bool = False) -> Action:
    """Score what was done at a real table. `near` says that a friendly unit was close enough to double it."""
    return Action("tally", target=player, option=kind + _NEAR * near, amount=count)


def correct_score(player: int, points: int, reason: str) -> Action:
    """A player now has so many points."""
    return Action("correct-score", target=player, option=names.tidy(reason), amount=points)


def play(way: Way) -> Action:
    return Action("play-event", option=way)


def end_after(turn: int) -> Action:
    """The event ends with this turn. With 0, it goes on until the referee ends it."""
    return Action("end-after", amount=turn)


END = Action("end-event")


def empty_seats(game: Game) -> int:
    """Seats that nobody on the roster is waiting for."""
    return max(0, seating.free_seats(game) - len(roster.waiting(game)))


def _player(game: Game, action: Action) -> Entrant:
    return roster.entrants(game)[action.target]


def _check_room(game: Game, more: int) -> str:
    return f"An event can have up to {MOST_PLAYERS} players." * (
        len(roster.entrants(game)) + more > MOST_PLAYERS
    )


def _check_sign_up(game: Game, action: Action) -> str:
    if why := names.fault(action.option):
        return why
    if (known := roster.named(game, action.option)) is None:
        return _check_room(game, 1)
    where = "at the table" if known.status == "seated" else "on the roster"
    clash = f"{quoted(known.name)} is already {where}. If this is someone else, add an initial."
    return clash if known.status != "out" else _NO_BOTS * (known.bot and roster.hosting(game).at_table)


def _sign_up(game: Game, action: Action) -> None:
    roster.sign_up(game, action.option)


_NO_BOTS = "Bots cannot play at a real table."


def _check_bots(game: Game, action: Action) -> str:
    if roster.hosting(game).at_table:
        return _NO_BOTS
    return "There is no empty seat." if action.amount < 1 else _check_room(game, action.amount)


def _add_bots(game: Game, action: Action) -> None:
    roster.sign_up_bots(game, action.amount)


def _check_withdraw(game: Game, action: Action) -> str:
    entrant = _player(game, action)
    return f"{entrant.name} is out already." * (entrant.status == "out")


def _withdraw(game: Game, action: Action) -> None:
    entrant = roster.update(game, action.target, status="out")
    roster.tell_of(game, "withdrew", entrant)
    if entrant.unit >= 0 and game.pieces[entrant.unit].status in ("on-map", "waiting"):
        game.remove(game.pieces[entrant.unit], "lost")


def _check_knock_out(game: Game, action: Action) -> str:
    if not roster.hosting(game).at_table:
        return "On the screen, a player is knocked out when their unit is eliminated."
    entrant = _player(game, action)
    return f"{entrant.name} is not at the table." * (entrant.status != "seated")


def _knock_out(game: Game, action: Action) -> None:
    roster.knock_out(game, _player(game, action))


def _check_rename(game: Game, action: Action) -> str:
    other = roster.named(game, action.option)
    clash = f"There is already a player called {quoted(other.name)}." if other else ""
    return names.fault(action.option) or clash * (other != _player(game, action))


def _rename(game: Game, action: Action) -> str:
    before = _player(game, action)
    after = roster.update(game, before.number, name=names.tidy(action.option))
    seating.name_unit(game, after)
    return f"{before.name} is now called {after.name}"


def _check_roll(game: Game, action: Action) -> str:
    entrant = _player(game, action)
    if entrant.status != "waiting":
        return f"A squad is rolled for a player who is waiting on the roster, and {entrant.name} is not."
    return f"{entrant.name} has rolled already." * entrant.enlisted


def _roll(game: Game, action: Action) -> None:
    seating.enlist(game, _player(game, action))


def _check_tally(game: Game, action: Action) -> str:
    entrant = _player(game, action)
    if not isinstance(game.victory, Points):
        return f"Players score no points under {game.victory.title.lower()}."
    if action.option.removesuffix(_NEAR) not in ACHIEVEMENTS or not 0 < action.amount <= MOST_TALLIED:
        return f"Tally from 1 to {MOST_TALLIED} objectives, figures or hits on a vehicle."
    return f"{entrant.name} has not had a seat yet." * (not entrant.squads)


def _tally(game: Game, action: Action) -> None:
    assert isinstance(game.victory, Points)
    entrant, kind = _player(game, action), action.option.removesuffix(_NEAR)
    game.victory.score(game, entrant.side, entrant, kind, action.amount, near=action.option.endswith(_NEAR))


def _check_correction(game: Game, action: Action) -> str:
    entrant, reason = _player(game, action), names.tidy(action.option)
    if not 0 <= action.amount <= MOST_POINTS:
        return f"A score is from 0 to {MOST_POINTS:,}."
    if action.amount == entrant.points:
        return f"{entrant.name} has {counted(entrant.points, 'point')} already."
    if len(reason) > LONGEST_REASON:
        return f"A reason can have up to {LONGEST_REASON} letters, and this one has {len(reason):,}."
    return "" if reason else "Give a reason for the correction. It goes in the log."


def _correct(game: Game, action: Action) -> str:
    entrant = _player(game, action)
    change = action.amount - entrant.points
    roster.update(game, entrant.number, corrected=entrant.corrected + change)
    if entrant.side >= 0:
        game.scores[entrant.side] = max(0, game.scores[entrant.side] + change)
    reason = names.tidy(action.option).rstrip(".")
    return f"{entrant.name}’s score is corrected from {entrant.points} to {action.amount}. Reason: {reason}"


def _check_way(game: Game, action: Action) -> str:
    if action.option not in _WAYS:
        return f"There is no way to play called {quoted(action.option)}."
    if "at_table" in _WAYS[action.option][0] and game.round:
        return "An event cannot move between the screen and a real table once it has started."
    bots = action.option == "at-table" and any(each.bot for each in roster.waiting(game))
    return f"{_NO_BOTS} Remove them first." * bots


def _set_way(game: Game, action: Action) -> str:
    values, words = _WAYS[action.option]
    game.state[HOSTING] = game.state[HOSTING]._replace(**values)
    return words


def _check_last(game: Game, action: Action) -> str:
    within = action.amount == 0 or max(1, game.round) <= action.amount <= MOST_TURNS
    return "" if within else f"The last turn can be from {max(1, game.round)} to {MOST_TURNS:,}."


def _set_last(game: Game, action: Action) -> str:
    game.state[HOSTING] = game.state[HOSTING]._replace(last_turn=action.amount)
    return f"the event ends after turn {action.amount}" if action.amount else "the event has no set end"


def _end(game: Game, _action: Action) -> str:
    game.end(final_outcome(game))
    return "the event is over"


class _Command(NamedTuple):
    check: Callable[[Game, Action], str]
    carry_out: Callable[[Game, Action], str | None]
    of_player: bool = True


_COMMANDS = {
    "sign-up": _Command(_check_sign_up, _sign_up, of_player=False),
    "add-bots": _Command(_check_bots, _add_bots, of_player=False),
    "withdraw": _Command(_check_withdraw, _withdraw),
    "knock-out": _Command(_check_knock_out, _knock_out),
    "rename": _Command(_check_rename, _rename),
    "roll-squad": _Command(_check_roll, _roll),
    "tally": _Command(_check_tally, _tally),
    "correct-score": _Command(_check_correction, _correct),
    "play-event": _Command(_check_way, _set_way, of_player=False),
    "end-after": _Command(_check_last, _set_last, of_player=False),
    "end-event": _Command(lambda *_: "", _end, of_player=False),
}


def refusal(game: Game, action: Action) -> str:
    command = _COMMANDS[action.verb]
    if command.of_player and not 0 <= action.target < len(roster.entrants(game)):
        return "There is no such player."
    return command.check(game, action)


def carry_out(game: Game, action: Action) -> str:
    """Returns what to write in the log, unless the command's own events say it."""
    game.state[HOSTING] = game.state[HOSTING]._replace(hosted=True)
    return _COMMANDS[action.verb].carry_out(game, action) or ""
