"""Takes in the games that playtesters have sent back."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.engine.analysis.returns import Filed, Filing, Returned, read_games, summary
from hexwright.engine.base.words import counted
from hexwright.schema.base.problems import quoted


class Inbox(QObject):
    filed = Signal(str)
    """The title of a version of the scenario in front that has got a game."""

    def __init__(self, parent: QObject, shell: Shell) -> None:
        super().__init__(parent)
        self._shell = shell
        self._waiting: list[Path] = []

    def browse(self) -> None:
        kind, shell = "Results and saved games (*.json)", self._shell
        self.take(*dialogs.files_to_open(shell.widget, "Add Results from Files", shell.files.folder(), kind))

    def take(self, *paths: Path) -> None:
        """Files that are dropped together come one by one, and are dealt with as one."""
        self._waiting += paths
        QTimer.singleShot(0, self, self._read)

    def _read(self) -> None:
        paths, self._waiting = self._waiting, []
        if paths:
            self._shell.status(f"Playing {counted(len(paths), 'file')} again, to check…")
            self._shell.background.submit(tuple(paths), partial(list, read_games(paths)), self._file)

    def _filings(self) -> dict[Document, Filing]:
        """A scenario with a file comes before a tab that only shows a game of it, and then the one in front."""
        shell = self._shell
        documents = list(shell.documents)
        documents.sort(key=lambda each: (not each.path, not each.origin, each is not shell.document))
        return {each: Filing(each.scenario) for each in documents}

    def _ask_for_scenario(self, title: str) -> bool:
        shell, text = self._shell, "Results are kept in the scenario's own file."
        if not shell.confirm(f"Open {quoted(title)} to add its results", text, "Open the Scenario…"):
            return False
        paths = dialogs.files_to_open(
            shell.widget, "Open a scenario", shell.files.folder(), dialogs.SCENARIOS
        )
        return bool(paths) and shell.files.open(paths[0])

    def _file(self, games: Sequence[Returned | Filed]) -> None:
        shell, filings = self._shell, self._filings()
        shell.status("")
        whole = [game for game in games if isinstance(game, Returned)]
        if whole and not any(filing.owns(game) for filing in filings.values() for game in whole):
            if not self._ask_for_scenario(whole[0].scenario.title):
                return
            filings = self._filings()
        filed: list[Filed] = []
        latest: dict[Document, str] = {}
        for game in games:
            if isinstance(game, Filed):
                filed.append(game)
                continue
            fit = {each: (its.owns(game), bool(each.path), its.knows(game)) for each, its in filings.items()}
            document = max(fit, key=fit.__getitem__)
            filed.append(filings[document].add(game))
            if filed[-1].version:
                latest[document] = filed[-1].version
        edited = [each for each, filing in filings.items() if each.edit("Add results", filing.scenario)]
        if shell.document and shell.document in latest and shell.switch_mode("balance"):
            shell.show_dock("balance-versions")
            self.filed.emit(latest[shell.document])
        # What was skipped comes first, since it may want seeing to.
        lines = [f"•  {each.line}" for each in sorted(filed, key=lambda each: bool(each.version))]
        saving = [f"Save {quoted(each.name)} to keep them." for each in edited]
        shell.tell(summary(filed), "\n".join([*saving, *[""] * bool(saving), *lines]))
