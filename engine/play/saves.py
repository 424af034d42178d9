"""A game that is saved after every action. Its file is a game log, and is replaced in one step each time."""

from pathlib import Path

from hexwright.engine.bots.playing import Observer
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.play import logs
from hexwright.schema.base.problems import FileError
from hexwright.schema.storage.locks import locked
from hexwright.schema.storage.saving import Stamp, stamp_of, write_atomically


class GameFile:
    """The file that a game goes on being saved to. It never writes over what another program has put there."""

    def __init__(self, path: Path, stamp: Stamp | None = None) -> None:
        """With no `stamp`, the name is newly chosen, and the first save follows the rule for outputs."""
        self.path, self._stamp = path, stamp

    @classmethod
    def as_found(cls, path: Path) -> "GameFile":
        """For a game that is about to be read from it."""
        return cls(path, stamp_of(path))

    def save(self, recorder: logs.Recorder, game: Game) -> None:
        """Raises `FileError`, and leaves the file as it was."""
        with locked(self.path):
            if self._stamp is None:
                recorder.save(game, self.path)
            elif stamp_of(self.path) in (self._stamp, None):
                write_atomically(self.path, recorder.content(game))
            else:
                cause = "Another program or window has changed it since it was last saved here."
                raise FileError(self.path, cause)
            self._stamp = stamp_of(self.path)


class SavedGame:
    """A game with its file, for commands and scripts."""

    def __init__(self, file: GameFile, game: Game, recorder: logs.Recorder, by_hand: list[bool]) -> None:
        self.file, self.game, self._recorder, self._by_hand = file, game, recorder, by_hand

    @classmethod
    def start(cls, path: Path, game: Game) -> "SavedGame":
        """For a game in which nothing has been done yet. It is first written by `save`."""
        recorder = logs.Recorder()
        recorder(game, None, game.events)
        return cls(GameFile(path), game, recorder, [False])

    @classmethod
    def resume(cls, path: Path, observer: Observer | None = None) -> "SavedGame":
        """Raises `FileError`."""
        return cls(GameFile.as_found(path), *logs.reopen(path, observer))

    def apply(self, action: Action, *, by_hand: bool = True) -> list[Event]:
        """Take a step, as `Game.apply` does. Call `save` once all that belong together are taken."""
        events = self.game.apply(action)
        self._recorder(self.game, action, events, by_hand)
        self._by_hand.append(by_hand)
        return events

    def save(self) -> None:
        self.file.save(self._recorder, self.game)

    def undo(self) -> list[str]:
        """Take back the last thing that a person did, and all since. Gives each such step in words."""
        last = len(self._by_hand) - 1
        kept = max(1, next((step for step in range(last, 0, -1) if self._by_hand[step]), last))
        self.game = Game(self.game.setup, self.game.seed)
        for step in range(1, kept):
            self.game.apply(self._recorder.action(self.game, step))
        undone = [self._recorder.told(step) for step in range(kept, last + 1)]
        self._recorder.rewind(kept)
        del self._by_hand[kept:]
        return undone
