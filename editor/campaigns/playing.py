"""Starting, resuming and recovering a campaign in progress."""

import os
import secrets
from datetime import date, datetime
from functools import partial
from pathlib import Path

from hexwright.editor.campaigns.dialogs import StartDialog
from hexwright.editor.campaigns.run import Run
from hexwright.editor.campaigns.story import StoryPage
from hexwright.editor.shell.autosave import Slot
from hexwright.editor.shell.draft import same_file
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import accepted
from hexwright.editor.widgets.waiting import busy
from hexwright.engine.play.campaigns.files import ProgressFile
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.engine.play.campaigns.progress import Progress
from hexwright.schema.base.filenames import file_stem, numbered
from hexwright.schema.base.problems import FileError, HexwrightError, quoted
from hexwright.schema.storage.files import read_utf8
from hexwright.schema.storage.saving import make_folder

_SEEDS = 1_000_000


def start(shell: Shell, plan: Plan, folder: Path) -> None:
    if not accepted(dialog := StartDialog(shell.widget, plan.campaign)):
        return
    names = (folder / f"{stem}.json" for stem in numbered(f"{file_stem(plan.campaign.title)}-{date.today()}"))
    path = next(path for path in names if not os.path.lexists(path))
    run = Run(shell, ProgressFile(path), Progress.start(plan, secrets.randbelow(_SEEDS)))
    with dialogs.reporting(shell.widget, "The campaign cannot be saved in its usual place."):
        make_folder(folder)
    run.save()
    shell.files.remember(path)
    shell.show_page(StoryPage(shell, run))
    run.step(partial(Progress.with_seats, seats=dialog.seats))


def resume(shell: Shell, path: Path) -> None:
    if page := next((page for page in shell.open_pages if same_file(path, page.file)), None):
        shell.show_page(page)
        return
    with dialogs.reporting(shell.widget, "The campaign cannot be resumed.", HexwrightError):
        file = ProgressFile(path.absolute())
        with busy():
            run = Run(shell, file, *file.open())
            shell.show_page(StoryPage(shell, run))
        shell.files.remember(file.path)


def recover(shell: Shell, note: Slot) -> None:
    """Offer back a campaign that was open when an editor stopped."""
    try:
        path = Path(read_utf8(note.path))
        written = datetime.fromtimestamp(path.stat().st_mtime)
    except (FileError, OSError):
        # Its file may be on a drive that is not plugged in just now.
        note.release()
        return
    text = (
        f"{quoted(path.name)} was being played when Hexwright stopped. Every step up to {written:%H:%M on %d %B} is "
        f"saved. If you do not resume it, it stays in {path.parent}."
    )
    choice = dialogs.choose(shell.widget, "Resume your campaign?", text, ["Resume", "Don't Resume"], "Later")
    (note.clear if choice else note.release)()
    if choice == "Resume":
        resume(shell, path)
