"""A game by link is kept after every step, as only its own player may see it."""

from pathlib import Path

from hexwright.editor.modes.play.autosave import GameAutosave
from hexwright.engine.play import kept_games, sent
from hexwright.engine.play.by_link import LinkGame
from hexwright.schema.base.problems import FileError
from hexwright.schema.storage.locks import locked
from hexwright.schema.storage.saving import make_folder, stamp_of, write_atomically


class LinkAutosave(GameAutosave):
    def __init__(self, link: LinkGame, address: str = "") -> None:
        super().__init__(link)
        self.link, self.address = link, address
        self._path = kept_games.file_for(link.code)
        self._stamp, self._text = stamp_of(self._path), ""

    @property
    def path(self) -> Path:
        return self._path

    @property
    def lasting(self) -> str:
        return "" if self.link.history.game.outcome() else "game by link"

    @property
    def notice(self) -> tuple[str, str]:
        if self.fault:
            return f"Not saved! {self.fault}", ""
        return (
            "Kept on this computer",
            "To go on with it another day, choose Play ▸ Play by Link ▸ Open a Turn.",
        )

    def keep(self) -> None:
        text = kept_games.text_of(self.link, self.address)
        if text == self._text:
            return
        try:
            if not self._text:
                sent.remember(self.link.setup.scenario)
            make_folder(self._path.parent)
            with locked(self._path):
                if stamp_of(self._path) not in (self._stamp, None):
                    self.fault = "Another window has gone on with this game. Open a Turn has it as it now is."
                    return
                write_atomically(self._path, text)
                self._stamp, self._text, self.fault = stamp_of(self._path), text, ""
        except FileError as error:
            self.fault = str(error)

    def close(self, *, for_now: bool = False) -> None:
        """It stays in the list of kept games."""
