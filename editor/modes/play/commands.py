"""The commands of play, with their keys."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.measuring import Measure, Ruler, Sight
from hexwright.editor.widgets.basic import Handler
from hexwright.engine.play.trail import PACES

if TYPE_CHECKING:
    from hexwright.editor.modes.play.mode import PlayMode


_BY_LINK = "Play/Play by Link"
_NOT_BY_LINK = frozenset(
    f"play.{id_}"
    for id_ in ("restart", "seed", "referee", "example", "reveal", "save", "save-log", "play-on")
)
"""They would show the opponent's secrets, or change what has been sent."""


def play_commands(mode: "PlayMode") -> Iterator[Command]:
    groups = (_game_commands, _link_commands, _turn_commands, _time_commands, _event_commands, _view_commands)
    return (_unless_by_link(mode, command) for group in groups for command in group(mode))


def _command(
    section: int, id_: str, title: str, run: Handler, keys: str | tuple[str, ...], **rest: Any
) -> Command:
    return Command(f"play.{id_}", title, run, "Play", section, keys, **rest)


def standing_commands(mode: "PlayMode") -> Iterator[Command]:
    hint = "Go on with a saved game, match or event from its last step."
    resume = mode.saving.choose_and_resume
    yield Command("play.resume", "Resume Game or Event…", resume, "Play", 55, hint=hint, opens=mode.opens)
    yield Command("play.playtest", "", mode.show_playtest)
    command = partial(Command, menu=_BY_LINK, section=20)
    hint = "Play somebody who has this scenario or its playable page, by sending each other your turns."
    start, has_scenario = lambda: mode.exchange.start(), lambda: mode.shell.document is not None
    yield command("link.new", "New Game by Link…", start, hint=hint, enabled=has_scenario)
    hint = "Paste your opponent's link, open their file, or go on with one of your games."
    ask, keys = lambda: mode.exchange.ask_for_turn(), "Ctrl+Shift+O"
    yield command("link.open", "Open a Turn…", ask, shortcut=keys, hint=hint, opens=mode.opens_turn)


def _link_commands(mode: "PlayMode") -> Iterator[Command]:
    def is_due() -> bool:
        return bool(mode.link and mode.link.awaits_sending)

    def is_over() -> bool:
        return not mode.screen.play.is_event and mode.screen.play.history[-1].shown.outcome() is not None

    hint = "As a link or a small file, with your standing orders."
    yield Command(
        "link.send", "Send Your Turn…", lambda: mode.exchange.send(), _BY_LINK, 20, hint=hint, enabled=is_due
    )
    title, hint = (
        "Save the Result for the Designer…",
        "A small file with the finished game and your comments.",
    )
    yield Command(
        "play.result", title, lambda: mode.exchange.send_result(), "Play", 60, hint=hint, enabled=is_over
    )


def _unless_by_link(mode: "PlayMode", command: Command) -> Command:
    def is_enabled() -> bool:
        if link := mode.link:
            return command.id == "play.save-log" and link.history[-1].shown.outcome() is not None
        return command.enabled()

    return replace(command, enabled=is_enabled) if command.id in _NOT_BY_LINK else command


def _view_commands(mode: "PlayMode") -> Iterator[Command]:
    def measure(kind: type[Measure]) -> None:
        mode.referee.put_down()
        mode.screen.measuring.toggle(kind)

    def is_in_use(kind: type[Measure]) -> bool:
        return isinstance(mode.screen.measuring.measure, kind)

    for kind in (Sight, Ruler):
        run, shown = partial(measure, kind), (kind.shortcut, kind.icon, kind.hint)
        yield Command(
            f"play.{kind.id}", kind.title, run, "Play", 45, *shown, checked=partial(is_in_use, kind)
        )
    hint = "How to win, the special rules and the history. Again goes back to the log."
    yield Command("play.briefing", "Briefing", mode.toggle_briefing, "Play", 45, "B", hint=hint)


def _event_commands(mode: "PlayMode") -> Iterator[Command]:
    def is_event() -> bool:
        return mode.screen.play.is_event

    def is_on() -> bool:
        return is_event() and mode.screen.play.is_latest and mode.screen.play.player is not None

    def fill_seats() -> None:
        mode.hosting.controller.act(mode.hosting.controller.fill_seats())

    def has_empty_seats() -> bool:
        return is_on() and not mode.hosting.controller.refusal(mode.hosting.controller.fill_seats())

    command = partial(Command, menu="Play/Event", section=50, enabled=is_event)
    hint = "Sign players up, and see who is next."
    yield command("event.roster", "Roster", partial(mode.shell.show_dock, "event"), hint=hint)
    hint = "A bot signs up for each."
    yield command("event.bots", "Fill Empty Seats with Bots", fill_seats, hint=hint, enabled=has_empty_seats)
    hint = "On a second display, if there is one."
    yield command(
        "event.scoreboard", "Large Scoreboard", lambda: mode.hosting.controller.show_board(), hint=hint
    )
    hint = "Write them as CSV, for a spreadsheet."
    yield command("event.export", "Export Standings…", lambda: mode.hosting.controller.export(), hint=hint)
    hint = "Now, or after this turn."
    yield command(
        "event.end", "End the Event…", lambda: mode.hosting.controller.end(), hint=hint, enabled=is_on
    )


def _game_commands(mode: "PlayMode") -> Iterator[Command]:
    def awaits_second() -> bool:
        play = mode.screen.play
        return bool(play.match and play.match.awaits_second(play.game))

    hint = "Deal again, with a new seed."
    yield Command("play.new", "New Game", mode.new_game, "Play", 20, "F2", "dice", hint)
    hint = "Start again with the same seed, and so the same cards."
    yield Command("play.restart", "Restart", mode.restart, "Play", 20, "Shift+F2", "rotate", hint)
    yield Command("play.watch", "", mode.watch)
    yield Command("play.seed", "New Game from a Seed…", mode.ask_seed, "Play", 20)
    hint = "Two games with the sides swapped. The higher total wins."
    yield Command("play.match", "New Match", mode.new_match, "Play", 20, "Ctrl+F2", hint=hint)
    title = "Second Game of the Match"
    yield Command("play.second-game", title, mode.second_game, "Play", 20, enabled=awaits_second)
    testing = partial(Command, menu="Play", section=50)
    hint = (
        "Stage a test: set the round, hands, dice, counters, markers and score, and move or damage any unit."
    )
    toggle = partial(mode.shell.commands.run, "panel-referee")
    yield testing("play.referee", "Referee", toggle, shortcut="R", hint=hint, checked=mode.referee.isVisible)
    hint, toggle = "Why each rule did or did not fire.", partial(mode.shell.commands.run, "panel-why")
    yield testing("play.why", "Why?", toggle, shortcut="Y", hint=hint, checked=mode.why_holder.isVisible)
    hint = "Keep what has just happened inside a variant, to be checked from now on."
    yield testing("play.example", "Save as an Example…", mode.save_example, shortcut="X", hint=hint)
    hint = "Show both sides' cards and concealed units, in the log too."
    reveal, revealed = lambda: mode.reveal(not mode.screen.play.revealed), lambda: mode.screen.play.revealed
    yield testing(
        "play.reveal", "Reveal All", reveal, shortcut="H", icon="unlock", hint=hint, checked=revealed
    )
    hint = "Keep this game, or its whole match, in a file, which is saved again after every step."
    yield Command("play.save", "Save Game…", mode.saving.save_game, "Play", 55, hint=hint)
    hint = "Write a copy of the game as it stands, with its scenario and rules."
    yield Command("play.save-log", "Save Game Log…", mode.saving.save_log, "Play", 60, hint=hint)
    hint = "Watch a saved game, or play on from any step of it."
    yield Command("play.open-log", "Open Game Log…", mode.saving.open_log, "Play", 60, hint=hint)


def _turn_commands(mode: "PlayMode") -> Iterator[Command]:
    def is_asked() -> bool:
        return mode.screen.choices is not None

    def several() -> bool:
        return mode.screen.choices is not None and len(mode.screen.choices.actors) > 1

    def can_take_back() -> bool:
        if link := mode.link:
            # The end shows every secret.
            return link.can_take_back and not link.history[-1].shown.outcome()
        return mode.screen.play.position > 0

    command = partial(_command, 30)
    hint = "Press the main button, or click the hex that the arrow keys are on."
    yield command("confirm", "Done", lambda: mode.screen.confirm(), ("Return", "Enter"), hint=hint)
    yield command("next-unit", "Next Unit", lambda: mode.screen.next_unit(1), "N", enabled=several)
    yield command(
        "previous-unit", "Previous Unit", lambda: mode.screen.next_unit(-1), "Shift+N", enabled=several
    )
    for number in range(1, 10):
        title, pick = f"Card or Button {number}", partial(lambda n: mode.screen.pick_number(n), number)
        yield Command(f"play.pick-{number}", title, pick, "Play/Choose", 30, str(number), enabled=is_asked)
    hint, keys = "Undo your last step, and all that bots have done since.", ("Ctrl+Z", "Backspace")
    yield command(
        "take-back",
        "Take Back",
        lambda: mode.screen.take_back(),
        keys,
        icon="undo",
        hint=hint,
        enabled=can_take_back,
    )


def _time_commands(mode: "PlayMode") -> Iterator[Command]:
    def begun() -> bool:
        return mode.screen.play.position > 0

    def behind() -> bool:
        return not mode.screen.play.is_latest

    def back() -> None:
        mode.screen.seek(mode.screen.play.position - 1)

    def last() -> None:
        mode.screen.seek(len(mode.screen.play.history))

    def has_pace(pace: str) -> bool:
        return mode.bot_driver.pace == pace

    command = partial(_command, 40)
    hint = "Hold the bots, or let them go on."
    pause, paused = lambda: mode.screen.pause(not mode.bot_driver.paused), lambda: mode.bot_driver.paused
    yield command("pause", "Pause", pause, "P", icon="pause", hint=hint, checked=paused)
    hint = "Show the next step, or let a bot take one."
    step, can_step = lambda: mode.screen.step(), lambda: behind() or mode.screen.play.awaits_bot
    yield command("step", "Step Forward", step, ".", icon="step", hint=hint, enabled=can_step)
    hint = "Look at the step before. Nothing is undone."
    yield command("back", "Step Back", back, ",", icon="back", hint=hint, enabled=begun)
    yield command("first", "Go to the Start", lambda: mode.screen.seek(0), "Home", enabled=begun)
    yield command("last", "Go to the Latest Step", last, "End", enabled=behind)
    hint = "Drop the later steps, and go on from the one on show."
    yield command(
        "play-on",
        "Play On from Here",
        lambda: mode.screen.play_on(),
        "Ctrl+Return",
        hint=hint,
        enabled=behind,
    )
    for pace in PACES:
        run, checked = partial(mode.set_pace, pace), partial(has_pace, pace)
        yield Command(f"play.pace-{pace.lower()}", pace, run, "Play/Pace", 40, checked=checked)
