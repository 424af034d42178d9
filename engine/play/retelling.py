"""A format 1 game's story, round and standings, read from the words that release 1.0.0 stored for each step."""

import re
from dataclasses import replace

from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.play.step_records import StepRecord
from hexwright.engine.rules.hosted import names, roster

_NEWS = (
    r"(?P<signs>signs up)|joins the (?P<side>{sides})\.|commands: (?P<squad>.+?)\.(?= |$)|(?P<seat>takes a seat)"
    r"|(?P<out>is knocked out|leaves the event)|spends (?P<spent>\d+) points? on"
    r"|gains (?P<points>\d+) points? for (?:\d+ (?P<tally>figure|hit))?"
)


class Retelling:
    def __init__(self, position: Game) -> None:
        """Units and ground stay as `position` has them. The rest follows the steps, from the first."""
        self.game = game = position.copy()
        game.round = 0
        self._ordered = 0
        """The last turn whose order has been drawn."""
        self._sides = {side.title: number for number, side in enumerate(game.setup.sides)}
        if roster.is_event(game):
            hosting = roster.hosting(game)
            roster.open_roster(game)
            game.state.update({roster.HOSTING: hosting, roster.ORDER: ()})

    def add(self, step: StepRecord, told: str) -> StepRecord:
        """The step with its words as lines, and with the events that an event's report counts."""
        game, action, news = self.game, step.action or Action("set-up"), told
        game.events = []
        if action.verb == "rename":
            roster.update(game, action.target, name=names.tidy(action.option))
            news = ""
        elif action.verb == "correct-score":
            player = roster.entrants(game)[action.target]
            roster.update(game, player.number, corrected=player.corrected + action.amount - player.points)
            news = ""
        known = [player.name for player in roster.entrants(game)]
        newcomer = names.tidy(action.option) if action.verb == "sign-up" else ""
        who = "|".join(map(re.escape, sorted({*known, newcomer, *self._sides} - {""}, key=len, reverse=True)))
        if roster.is_event(game):
            what = _NEWS.replace("{sides}", "|".join(map(re.escape, self._sides)))
            pattern = rf"(?<!\S)(?:The order for turn (?P<turn>\d+):|(?P<name>{who}|Bot \d+) (?:{what}))"
            for found in re.finditer(pattern, news):
                self._hear(found, newcomer)
        events, lines = game.events, [""] * len(game.events)
        heading = rf"(?:Turn|Round) (\d+): ({who})(?= |$)"
        for found in re.finditer(rf"{heading}|(?:{who})?\S.*?(?:\.(?= )|$)", told, re.DOTALL):
            game.round = int(found[1] or game.round)
            side = self._sides.get(found[2], -1)
            side = called.side if found[2] and (called := roster.named(game, found[2])) else side
            events.append(Event("turn-started" if found[1] else "note", side))
            lines.append(found[0])
        return replace(step, events=tuple(events), lines=lines)

    def _hear(self, found: re.Match[str], newcomer: str) -> None:
        game, name = self.game, found["name"]
        if found["turn"] or found["seat"]:
            # Seats are taken as a turn starts, before its order is drawn.
            game.round = int(found["turn"] or self._ordered + 1)
            self._ordered = int(found["turn"] or self._ordered)
            game.emit(Event("round-started", amount=game.round))
        if found["signs"]:
            roster.sign_up(game, name, bot=name != newcomer)
        elif not name or (player := roster.named(game, name)) is None:
            return
        elif found["side"]:
            roster.update(game, player.number, side=self._sides[found["side"]])
        elif found["squad"]:
            roster.tell_of(game, "squad-rolled", player, found["squad"])
        elif found["seat"]:
            roster.tell_of(
                game, "seated", roster.update(game, player.number, status="seated", squads=player.squads + 1)
            )
        elif found["out"]:
            kind = "knocked-out" if "knocked" in found["out"] else "withdrew"
            roster.tell_of(game, kind, roster.update(game, player.number, status="out"))
        else:
            tally = "spent" if found["spent"] else f"{found['tally'] or 'objective'}s"
            amount = getattr(player, tally) + int(found["spent"] or found["points"])
            roster.update(game, player.number, **{tally: amount})
