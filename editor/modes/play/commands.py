"""The commands of play, with their keys."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from hexwright.editor.modes.play.bot_driver import PACES
from hexwright.editor.shell.commands import Command

if TYPE_CHECKING:
    from hexwright.editor.modes.play.mode import PlayMode


def play_commands(mode: "PlayMode") -> Iterator[Command]:
    yield from _game_commands(mode)
    yield from _turn_commands(mode)
    yield from _time_commands(mode)
    yield from _event_commands(mode)


def resume_command(mode: "PlayMode") -> Command:
    hint = "Go on with a saved game or event from its last step."
    resume = mode.saving.choose_and_resume
    return Command("play.resume", "Resume Game or Event…", resume, "Play", 55, hint=hint, opens=mode.opens)


def _event_commands(mode: "PlayMode") -> Iterator[Command]:
    def is_event() -> bool:
        return mode.screen.play.is_event

    def is_on() -> bool:
        return is_event() and mode.screen.play.is_latest and mode.screen.play.player is not None

    def fill_seats() -> None:
        mode.hosting.controller.act(mode.hosting.controller.fill_seats())

    def has_empty_seats() -> bool:
        return is_on() and not mode.hosting.controller.refusal(mode.hosting.controller.fill_seats())

    rows: list[tuple[str, str, Callable[[], object], Callable[[], bool], str]] = [
        (
            "roster",
            "Roster",
            partial(mode.shell.show_dock, "event"),
            is_event,
            "Sign players up, and see who is next.",
        ),
        ("bots", "Fill Empty Seats with Bots", fill_seats, has_empty_seats, "A bot signs up for each."),
        (
            "scoreboard",
            "Large Scoreboard",
            lambda: mode.hosting.controller.show_board(),
            is_event,
            "On a second display, if there is one.",
        ),
        (
            "export",
            "Export Standings…",
            lambda: mode.hosting.controller.export(),
            is_event,
            "Write them as CSV, for a spreadsheet.",
        ),
        ("end", "End the Event…", lambda: mode.hosting.controller.end(), is_on, "Now, or after this turn."),
    ]
    for id_, title, run, enabled, hint in rows:
        yield Command(f"event.{id_}", title, run, "Play/Event", 50, hint=hint, enabled=enabled)


def _game_commands(mode: "PlayMode") -> Iterator[Command]:
    yield Command(
        "play.new", "New Game", mode.new_game, "Play", 20, "F2", "dice", "Deal again, with a new seed."
    )
    hint = "Start again with the same seed, and so the same cards."
    yield Command("play.restart", "Restart", mode.restart, "Play", 20, "Shift+F2", "rotate", hint)
    yield Command("play.watch", "", mode.watch)
    yield Command("play.seed", "New Game from a Seed…", mode.ask_seed, "Play", 20)
    hint = "Two games with the sides swapped. The higher total wins."
    yield Command("play.match", "New Match", mode.new_match, "Play", 20, "Ctrl+F2", hint=hint)
    yield Command(
        "play.second-game",
        "Second Game of the Match",
        mode.second_game,
        "Play",
        20,
        enabled=lambda: bool((play := mode.screen.play).match and play.match.awaits_second(play.game)),
    )
    yield Command(
        "play.referee",
        "Referee",
        partial(mode.shell.commands.run, "panel-referee"),
        "Play",
        50,
        "R",
        "",
        "Stage a test: set the round, hands, dice, counters and score, and move or damage any unit.",
        checked=mode.referee.isVisible,
    )
    yield Command(
        "play.reveal",
        "Reveal All",
        lambda: mode.reveal(not mode.screen.play.revealed),
        "Play",
        50,
        "H",
        "eye",
        "Show both sides' cards and concealed units, in the log too.",
        checked=lambda: mode.screen.play.revealed,
    )
    hint = "Keep this game in a file, which is saved again after every step."
    yield Command("play.save", "Save Game…", mode.saving.save_game, "Play", 55, hint=hint)
    hint = "Write a copy of the game as it stands, with its scenario and rules."
    yield Command("play.save-log", "Save Game Log…", mode.saving.save_log, "Play", 60, hint=hint)
    hint = "Watch a saved game, or play on from any step of it."
    yield Command("play.open-log", "Open Game Log…", mode.saving.open_log, "Play", 60, hint=hint)


def _turn_commands(mode: "PlayMode") -> Iterator[Command]:
    def several() -> bool:
        return mode.screen.choices is not None and len(mode.screen.choices.actors) > 1

    def next_unit(step: int) -> None:
        mode.screen.next_unit(step)

    def pick(number: int) -> None:
        mode.screen.pick_number(number)

    hint = "Press the main button, or click the hex that the arrow keys are on."
    yield Command(
        "play.confirm", "Done", lambda: mode.screen.confirm(), "Play", 30, ("Return", "Enter"), hint=hint
    )
    for id_, title, step, keys in (
        ("next", "Next Unit", 1, "N"),
        ("previous", "Previous Unit", -1, "Shift+N"),
    ):
        yield Command(f"play.{id_}-unit", title, partial(next_unit, step), "Play", 30, keys, enabled=several)
    for number in range(1, 10):
        yield Command(
            f"play.pick-{number}",
            f"Card or Button {number}",
            partial(pick, number),
            "Play/Choose",
            30,
            str(number),
            enabled=lambda: mode.screen.choices is not None,
        )
    yield Command(
        "play.take-back",
        "Take Back",
        lambda: mode.screen.take_back(),
        "Play",
        30,
        ("Ctrl+Z", "Backspace"),
        "undo",
        "Undo your last step, and all that bots have done since.",
        lambda: mode.screen.play.position > 0,
    )


def _time_commands(mode: "PlayMode") -> Iterator[Command]:
    def begun() -> bool:
        return mode.screen.play.position > 0

    def behind() -> bool:
        return not mode.screen.play.is_latest

    def has_pace(pace: str) -> bool:
        return mode.bot_driver.pace == pace

    yield Command(
        "play.pause",
        "Pause",
        lambda: mode.screen.pause(not mode.bot_driver.paused),
        "Play",
        40,
        "P",
        "pause",
        "Hold the bots, or let them go on.",
        checked=lambda: mode.bot_driver.paused,
    )
    yield Command(
        "play.step",
        "Step Forward",
        lambda: mode.screen.step(),
        "Play",
        40,
        ".",
        "step",
        "Show the next step, or let a bot take one.",
        lambda: behind() or mode.screen.play.awaits_bot,
    )
    yield Command(
        "play.back",
        "Step Back",
        lambda: mode.screen.seek(mode.screen.play.position - 1),
        "Play",
        40,
        ",",
        "back",
        "Look at the step before. Nothing is undone.",
        begun,
    )
    yield Command(
        "play.first", "Go to the Start", lambda: mode.screen.seek(0), "Play", 40, "Home", enabled=begun
    )
    yield Command(
        "play.last",
        "Go to the Latest Step",
        lambda: mode.screen.seek(len(mode.screen.play.history)),
        "Play",
        40,
        "End",
        enabled=behind,
    )
    hint = "Drop the later steps, and go on from the one on show."
    yield Command(
        "play.play-on",
        "Play On from Here",
        lambda: mode.screen.play_on(),
        "Play",
        40,
        "Ctrl+Return",
        "",
        hint,
        behind,
    )
    for pace in PACES:
        run, checked = partial(mode.set_pace, pace), partial(has_pace, pace)
        yield Command(f"play.pace-{pace.lower()}", pace, run, "Play/Pace", 40, checked=checked)
