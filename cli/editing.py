"""The commands that open the window, and that put it among the desktop's programs."""

import gc
import os
from pathlib import Path

import click

from hexwright.cli.arguments import opened
from hexwright.cli.display import check_display, display_advice, loading_qt
from hexwright.cli.output import say
from hexwright.engine.play.log_files import is_game_log, is_turn
from hexwright.schema.campaign_files import is_campaign, is_progress, open_campaign
from hexwright.schema.catalog import library


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.pass_context
def edit(ctx: click.Context, files: tuple[str, ...]) -> None:
    """Open the editor. This is what happens with no command."""
    for file in files:
        _check(file)
    ctx.exit(open_window(list(files)))


def _check(file: str) -> None:
    """A file that will not open is reported in the terminal. Games and turns are left to the window."""
    path = Path(file)
    if os.path.isfile(file) and (is_game_log(path) or is_turn(path) or is_progress(path)):  # noqa: PTH113
        return
    if library.is_pack(file):
        if file.lower() not in library.pack_folders():
            from hexwright.schema.packs.archive import read_pack

            read_pack(path)
    elif is_campaign(file):
        open_campaign(file)
    else:
        opened(file)


def open_window(files: list[str]) -> int:
    check_display()
    # Loading makes no garbage, and the window then collects on its own timer.
    gc.set_threshold(50_000)
    with loading_qt():
        from hexwright.editor.window.application import start_application

        start_application(display_advice)
        from hexwright.editor.app import run
    return run(files)


@click.command()
@click.option("--remove", is_flag=True, help="Take it out again.")
def launcher(remove: bool) -> None:
    """Add Hexwright to your desktop's menu of programs, and let it open its own kinds of file."""
    with loading_qt():
        from hexwright.editor.window import launcher as desktop
    if not remove:
        say(f"Hexwright is now among your programs: {desktop.add_launcher()}")
    else:
        say("The launcher is removed." if desktop.remove_launcher() else "There was no launcher.")
