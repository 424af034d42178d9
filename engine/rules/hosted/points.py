"""Points for objectives, figures and hits on vehicles. In an event each player has their own."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar, Literal

from hexwright.engine.base.words import counted
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.core.seams.victory import VictoryRule
from hexwright.engine.rules.hosted import roster
from hexwright.engine.rules.hosted.standings import final_outcome
from hexwright.engine.rules.victory.control import Post, Posts
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import Record, entry, record
from hexwright.schema.model.time_limits import OWN

Achievement = Literal["objective", "figure", "hit"]
ACHIEVEMENTS = {
    "objective": ("objectives", "{} held"),
    "figure": ("figures", "{} eliminated"),
    "hit": ("hits", "{} on a vehicle"),
}
"""What scores, each with the player's tally that it goes to and its words in the log."""
_HOLDERS, _FELL = "points.holders", "points.fell"
_LIMIT = OWN["points"]


@record
class PointSettings(Record):
    objective: int = entry(1, "Points for holding an objective as a turn ends, times its worth.", high=99)
    figure: int = entry(1, "Points for each enemy figure eliminated.", high=99)
    hit: int = entry(1, "Points for each hit on an enemy vehicle.", title="Vehicle hit", high=99)
    support_range: int = entry(2, "How near a friendly unit must be for the bonus, in hexes.", high=20)
    support_factor: int = entry(2, "What points are multiplied by near a friend.", low=1, high=9)
    turns: int = entry(
        _LIMIT.default, "A game that has no referee ends after this turn.", low=1, high=_LIMIT.most
    )


class Points(VictoryRule):
    title = "Points"
    unit = "point"
    Settings: ClassVar[type[Record]] = PointSettings
    settings: PointSettings

    @cached_property
    def posts(self) -> list[Post]:
        return Posts(self.setup).all

    def target(self, side: int) -> None:
        return None

    def last_round(self) -> int:
        return self.settings.turns

    def worth(self, piece: Piece) -> int:
        return piece.full * self.settings.figure

    def outcome(self, game: Game) -> None:
        return None

    def goals(self, game: Game, side: int) -> Mapping[int, int]:
        posts = (post for post in self.posts if side in post.serves and self.settings.objective)
        return {place: 3 * post.medal.worth for post in posts for place in members(post.mask)}

    def listeners(self) -> Mapping[str, Listener]:
        return {"damaged": self._damaged, "eliminated": self._eliminated, "round-ended": self._turn_ends}

    # Scoring

    def score(
        self,
        game: Game,
        side: int,
        player: roster.Entrant | None,
        kind: str,
        count: int,
        *,
        near: bool,
        words: str = "",
    ) -> None:
        """A side has all that its players have earned for it, whatever they spend."""
        factor = self.settings.support_factor if near else 1
        if not (points := count * getattr(self.settings, kind) * factor):
            return
        tally, usual = ACHIEVEMENTS[kind]
        bonus = f", {'doubled' if factor == 2 else f'times {factor}'} near a friend" * (factor > 1)
        reason = (words or usual.format(counted(count, kind))) + bonus
        game.scores[side] += points
        if player:
            roster.update(game, player.number, **{tally: getattr(player, tally) + points})
        game.emit(Event("scored", side, amount=points, words=(player.name,) if player else (), text=reason))

    def _credit(self, game: Game, piece: Piece, kind: Achievement, count: int, words: str = "") -> None:
        # A unit that falls in an assault still strikes back from its hex.
        place = piece.hex if piece.hex != OFF else game.state.get(_FELL, {}).get(piece.number, OFF)
        around = game.grid.within[self.settings.support_range][place] if place != OFF else 0
        near = any(around >> friend.hex & 1 for friend in game.army[piece.side] if friend is not piece)
        self.score(game, piece.side, roster.owner(game, piece.number), kind, count, near=near, words=words)

    def _score_losses(self, game: Game, event: Event, kind: Achievement, count: int) -> None:
        if event.target < 0:
            # Artillery and mines are nobody's in an event. Between two players, they are the enemy's.
            if not roster.is_event(game):
                self.score(game, 1 - event.side, None, kind, count, near=False)
        elif game.pieces[event.target].side != event.side:
            self._credit(game, game.pieces[event.target], kind, count)

    def _damaged(self, game: Game, event: Event) -> None:
        stats = game.pieces[event.unit].kind.stats
        self._score_losses(
            game, event, "hit" if stats and stats.vehicle and event.words else "figure", event.amount
        )

    def _eliminated(self, game: Game, event: Event) -> None:
        game.state[_FELL] = {**game.state.get(_FELL, {}), event.unit: event.hex}
        self._score_losses(game, event, "figure", game.combat.lost_with(game.pieces[event.unit]))

    def holder(self, game: Game, post: Post) -> Piece | None:
        """Of the units on an objective, the one that came first. Nobody holds it while both sides are on it."""
        there = [piece for place in members(post.mask) for piece in game.at.get(place, ())]
        sides = {piece.side for piece in there}
        return there[0] if len(sides) == 1 and there[0].side in post.serves else None

    def _turn_ends(self, game: Game, _event: Event) -> None:
        at_table = roster.hosting(game).at_table
        holders = [None if at_table else self.holder(game, post) for post in self.posts]
        sides = tuple(piece.side if piece else -1 for piece in holders)
        before = game.state.get(_HOLDERS, (-1,) * len(sides))
        game.state.update({_HOLDERS: sides, _FELL: {}})
        for number, (post, piece) in enumerate(zip(self.posts, holders, strict=True)):
            for side, text in ((before[number], "lost"), (sides[number], "taken")):
                if side >= 0 and before[number] != sides[number]:
                    game.emit(Event("objective", side, amount=number, text=text))
            if piece:
                self._credit(game, piece, "objective", post.medal.worth, f"holding {post.title}")
        if game.round >= self.settings.turns and not game.command.is_hosted(game):
            game.end(final_outcome(game))

    # In words

    @cached_property
    def _by_player(self) -> bool:
        return any(map(self.setup.command.recruits, (0, 1)))

    def wording(self, event: Event) -> str | None:
        if event.kind == "scored" and event.words:
            return "{faces} gains {score} for {text}."
        return "{text}" if event.kind == "ended" and self._by_player else None

    def problems(self) -> Iterator[Problem]:
        settings = self.settings
        if not (settings.figure or settings.hit or (settings.objective and any(p.mask for p in self.posts))):
            message = "Nothing scores any points. Place objectives, or give points for figures."
            yield Problem("warning", "no-objectives", message, ("medals",))

    def sentences(self) -> list[str]:
        settings, who = self.settings, "player" if self._by_player else "side"
        objective, figure, hit = (counted(getattr(settings, kind), "point") for kind in ACHIEVEMENTS)
        times = "doubled" if settings.support_factor == 2 else f"multiplied by {settings.support_factor}"
        end = f"after turn {settings.turns}"
        return [
            f"A {who} scores {objective} for each objective held as a turn ends, {figure} for each enemy figure "
            f"eliminated, and {hit} for each hit on an enemy vehicle. An objective is held by the unit that has "
            "been on it longest.",
            *[f"Points are {times} for a unit within {counted(settings.support_range, 'hex')} of a friend."]
            * (settings.support_factor > 1),
            f"The player with the most points wins when the referee ends the event. With no referee, it ends {end}."
            if self._by_player
            else f"The side with more points {end} wins.",
        ]
