"""While a campaign is being played, a locked note says where its file is. One that nobody holds is offered back."""

import secrets
from collections.abc import Iterator

from hexwright.editor.shell.autosave import Slot, autosave_folder


def new_note() -> Slot:
    return Slot(autosave_folder() / "campaigns" / f"{secrets.token_hex(8)}.campaign")


def abandoned_notes() -> Iterator[Slot]:
    found = map(Slot, sorted((autosave_folder() / "campaigns").glob("*.campaign")))
    return (note for note in found if note.claim())
