"""The Campaign menu. Each command loads its code when it is first run."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from hexwright.editor.campaigns.notes import abandoned_notes
from hexwright.editor.shell.campaign_document import CampaignDocument
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.schema.campaign_files import is_progress
from hexwright.schema.catalog import library
from hexwright.schema.edits.campaigns import new_campaign

if TYPE_CHECKING:
    from hexwright.editor.campaigns.editor import CampaignEditor
    from hexwright.editor.campaigns.story import StoryPage


def progress_folder() -> Path:
    return library.home() / "campaigns-in-progress"


def campaign_commands(shell: Shell) -> Iterator[Command]:
    def new() -> None:
        shell.add(CampaignDocument(new_campaign("New campaign")))

    hint = "Link scenarios, and carry results from one to the next."
    yield Command("campaign.new", "New Campaign", new, "Campaign", 10, hint=hint)
    yield from _editing_commands(shell)
    yield from _playing_commands(shell)


def _editing_commands(shell: Shell) -> Iterator[Command]:
    def editor() -> "CampaignEditor":
        return cast("CampaignEditor", shell.page)

    def is_open() -> bool:
        return isinstance(shell.draft, CampaignDocument)

    def selected() -> tuple[str | int, ...]:
        return shell.draft.selection if isinstance(shell.draft, CampaignDocument) else ()

    def command(
        id_: str, title: str, run: Callable[[], object], section: int, keys: str = "", hint: str = ""
    ) -> Command:
        return Command(f"campaign.{id_}", title, run, "Campaign", section, keys, hint=hint, enabled=is_open)

    def play() -> None:
        from hexwright.editor.campaigns.playing import start

        if plan := editor().playable("played"):
            start(shell, plan, progress_folder())

    def booklet() -> None:
        if plan := editor().playable("printed"):
            shell.commands.run("print-campaign", plan)

    def add(paths: Callable[[], list[Path]]) -> None:
        editor().turn_to("Battles")
        editor().battles.add(paths())

    yield command(
        "add-library",
        "Add Battles from the Library…",
        partial(add, lambda: editor().battles.from_library()),
        20,
    )
    yield command(
        "add-files", "Add Battles from Files…", partial(add, lambda: editor().battles.from_files()), 20
    )
    picked = partial(Command, menu="Campaign", section=20)
    is_battle = lambda: selected()[:1] == ("battles",) and not selected()[2:]  # noqa: E731
    yield picked(
        "campaign.open-battle", "Open the Battle", lambda: editor().battles.open(), enabled=is_battle
    )
    can_go = lambda: selected()[:1] not in ((), ("sides",), ("victory",))  # noqa: E731
    yield picked(
        "campaign.remove", "Remove What Is Selected", lambda: editor().battles.remove(), enabled=can_go
    )
    yield command(
        "tidy", "Tidy the Battles", lambda: editor().battles.tidy(), 20, hint="Lay them out by their links."
    )
    for page, title, keys in (
        ("Battles", "Battles and Links", "F4"),
        ("Rules", "Rules", "F3"),
        ("Balance", "Balance", "F7"),
    ):
        yield command(
            page.lower(), f"Campaign {title}", partial(lambda it: editor().turn_to(it), page), 30, keys
        )
    yield command(
        "play", "Play the Campaign…", play, 40, "F5", "Against a bot or a friend, here or at a table."
    )
    hint = "Its tree, its rules, a record sheet and every battle's sheet."
    yield command("booklet", "Print the Campaign's Booklet…", booklet, 50, "Ctrl+P", hint)


def _playing_commands(shell: Shell) -> Iterator[Command]:
    def opens(path: Path) -> bool:
        if found := is_progress(path):
            from hexwright.editor.campaigns.playing import resume

            resume(shell, path)
        return found

    def browse() -> None:
        from hexwright.editor.campaigns.playing import resume

        folder = progress_folder() if progress_folder().is_dir() else shell.files.folder()
        for path in dialogs.files_to_open(
            shell.widget, "Resume a Campaign", folder, "Campaign in progress (*.json)"
        ):
            resume(shell, path)

    def recover() -> None:
        for note in abandoned_notes():
            from hexwright.editor.campaigns import playing

            playing.recover(shell, note)

    def owner() -> "StoryPage | None":
        """The campaign whose battle is in front."""
        pages = (page for page in shell.open_pages if shell.document and page.opened is shell.document)
        return cast("StoryPage | None", next(pages, None))

    def go_back() -> None:
        if page := owner():
            shell.show_page(page)
            if page.run.game is None or page.run.is_working:
                page.run.leave_battle()

    yield Command("campaign.resume", "Resume a Campaign…", browse, "Campaign", 40, opens=opens)
    yield Command(
        "campaign.return", "Back to the Campaign", go_back, "Campaign", 40, enabled=lambda: bool(owner())
    )
    yield Command("campaign.recover", "", recover)
