"""The page's scenarios and its one open game. The script sends `handle` a request, and shows the reply."""

import json
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from hexwright.editor.export.playable.worker.pictures import Art
from hexwright.editor.export.playable.worker.screen import Screen
from hexwright.engine.bots import DEFAULT_BOT, make_bot
from hexwright.engine.core.setup import Setup
from hexwright.engine.play import questions, scores
from hexwright.engine.play.by_link import (
    STANDING_ORDERS,
    TURN_SUFFIX,
    LinkGame,
    is_news,
    new_seed,
    other_version,
)
from hexwright.engine.play.codes import MARK, BadCode, Code
from hexwright.engine.play.playthrough import PERSON, Playthrough, explain
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.filenames import file_stem
from hexwright.schema.model.scenario import read_scenario

BY_LINK = "link"
"""An opponent, as a bot's name or `PERSON` is."""

Reply = dict[str, Any]


def _name_of(code: Code) -> str:
    """What a game is kept under. The two players of one may share a browser."""
    return f"{code.version}.{zlib.crc32(str(code.seed).encode()):x}.{code.side}"


class Session:
    def __init__(self, versions: Sequence[str], packed: Sequence[bytes]) -> None:
        """Each scenario comes with its art, as compressed JSON. It was validated when the page was made."""
        self._versions, self._packed = list(versions), packed
        self._opened = cache(self._open)
        self.screen: Screen | None = None
        self._number = 0
        self._kept: object = None

    def _open(self, number: int) -> tuple[Setup, Art]:
        data = json.loads(zlib.decompress(self._packed[number]))
        data["art"]["spots"] = {name: list(map(tuple, spots)) for name, spots in data["art"]["spots"].items()}
        return assemble(read_scenario(data["scenario"])), data["art"]

    def handle(self, request: str) -> str:
        asked = json.loads(request)
        name, *arguments = asked["command"]
        reply: Reply = {}
        try:
            if screen := self.screen:
                screen.pace, screen.by_touch = asked["pace"], asked["byTouch"]
            if not (screen and hasattr(screen, name)):
                reply = getattr(self, name)(*arguments)
            elif asked["serial"] in (None, screen.serial):
                getattr(screen, name)(*arguments)
            if screen := self.screen:
                screen.pace, screen.by_touch = asked["pace"], asked["byTouch"]
                reply |= {"frame": screen.frame(), **self._to_keep(screen.play)}
        except Exception as error:
            reply["problem"] = explain(error, "The page")
        return json.dumps(reply)

    def _to_keep(self, play: Playthrough) -> Reply:
        link = play if isinstance(play, LinkGame) else None
        state = play.history[-1], link and (*link.seen, *link.orders)
        if state == self._kept:
            return {}
        self._kept, code = state, link.code if link else Code.of(play.history, self._versions[self._number])
        game, sides = play.history.game, play.setup.sides
        own = [sides[each.side].title for each in play.players if play.playing[each.id] == PERSON]
        how = (
            "at one screen" if len(set(own)) > 1 else f"as {own[0]}, {'by link' if link else 'against a bot'}"
        )
        tally = "–".join(str(game.scores[side]) for side in scores.top_first(play)[::-1])
        where = "over" if game.outcome() else questions.heading(play).partition(" · ")[0].lower()
        line = f"{play.setup.scenario.title}, {how}: {where}, {tally}"
        return {"keep": {"name": _name_of(code), "turn": MARK + code.word, "line": line}}

    def _show(self, number: int, play: Playthrough) -> Reply:
        art, board = self._opened(number)[1], play.setup.scenario.board
        self._number, self.screen = number, Screen(play, art)
        shape = {"extent": art["extent"], "steps": art["steps"], "shift": int(board.is_short(0))}
        return {"opened": {"number": number, "title": play.setup.scenario.title, **shape}}

    # Commands

    def prepare(self, number: int) -> Reply:
        """Do the slow part of starting while the briefing is being read."""
        self._opened(number)
        return {}

    def load_bot(self) -> Reply:
        make_bot(DEFAULT_BOT, 0, "")
        return {}

    def start(self, number: int, side: int, opponent: str) -> Reply:
        setup = self._opened(number)[0]
        if opponent == BY_LINK:
            return self._show(number, LinkGame.start(setup, side))
        seats = {player.id: PERSON if player.side == side else opponent for player in setup.players.values()}
        return self._show(number, Playthrough(setup, new_seed(), seats))

    def leave(self) -> Reply:
        self.screen = None
        return {}

    def _game_of(self, code: Code) -> tuple[int, Playthrough]:
        if code.version not in self._versions:
            title = self._opened(0)[0].scenario.title if len(self._versions) == 1 else "one in this page"
            raise BadCode(other_version(title))
        setup = self._opened(number := self._versions.index(code.version))[0]
        history = code.played(setup)
        if code.side >= 0:
            return number, LinkGame(history, code.side, code)
        return number, Playthrough(setup, code.seed, history.seats, history)

    def resume(self, turn: str) -> Reply:
        return self._show(*self._game_of(Code.read(turn)))

    def receive(self, text: str, kept: Mapping[str, str], is_confirmed: bool) -> Reply:
        """Open a link or a turn file. `kept` has this browser's games. A refusal changes nothing."""
        code = Code.read(text)
        own = Code.read(kept[name]) if (name := _name_of(code)) in kept else None
        if own and not is_news(own, code):
            return self._show(*self._game_of(own)) | {
                "notice": "You have had this turn. Here is the game as you left it."
            }
        number, play = self._game_of(code)
        if isinstance(play, LinkGame):
            if not (own or is_confirmed):
                # Its sender may have clicked it, and would see the other side's cards.
                side = play.setup.sides[play.game.first_side_of(code.side)].title
                sender = " You sent it yourself." * (_name_of(code._replace(side=1 - code.side)) in kept)
                words = (
                    f"This turn of {play.setup.scenario.title} is for {side}, and shows that side's secrets."
                )
                return {"confirm": {"words": words + sender, "button": f"I play {side}"}}
            play.watch()
        return self._show(number, play)

    def send(self) -> Reply:
        play = self.screen and self.screen.play
        assert isinstance(play, LinkGame)
        name = f"{file_stem(play.setup.scenario.title)}-{play.game.round}-{len(play.history)}{TURN_SUFFIX}"
        orders = {"choices": STANDING_ORDERS, "chosen": play.orders[play.side]}
        return {"turn": {"link": play.send(), "name": name, "text": play.turn_file(), **orders}}

    def result(self, player: str, comments: str) -> Reply:
        # It brings validation with it, which is slow to import.
        from hexwright.engine.play.results import result_file

        assert self.screen
        play = self.screen.play
        name = f"{file_stem(play.setup.scenario.title)}-result-{play.seed % 10_000:04}.json"
        return {"file": {"name": name, "text": result_file(play.history, player, comments).decode()}}
