"""The `hexwright` command. Each group of commands is a module, imported only when one of them is run."""

import gc
import logging
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from hexwright.cli import output
from hexwright.schema.base.problems import HexwrightError, likely

COMMANDS = {
    "edit": "editing:edit",
    "new": "files:new",
    "list": "files:list_",
    "validate": "checking:validate",
    "info": "asking:info",
    "odds": "asking:odds",
    "rules": "rules:rules",
    "render": "drawing:render",
    "booklet": "publishing:booklet",
    "web": "publishing:web",
    "kit": "publishing:kit",
    "art": "art:art",
    "pack": "packs:pack",
    "play": "playing:play",
    "match": "matches:match",
    "replay": "playing:replay",
    "why": "why:why",
    "campaign": "campaigns:campaign",
    "event": "events:event",
    "balance": "balance:balance",
    "compare": "balance:compare",
    "impact": "alternatives:impact",
    "sweep": "alternatives:sweep",
    "tune": "tuning:tune",
    "versions": "versions:versions",
    "playtest": "versions:playtest",
    "convert": "converting:convert",
    "import-report": "m44:import_report",
    "update-import": "m44:update_import",
    "draft": "drafting:draft",
    "import-map": "importing:import_map",
    "import-forces": "importing:import_forces",
    "schema": "checking:schema",
    "launcher": "editing:launcher",
}
"""Where each command is, in the order that the help lists them."""

logging.getLogger("hexwright").addHandler(output.Notices())


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, _, name = COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or _is_scenario(args[0]):
            args = ["edit", *args]
        elif args[0] == "help":
            args = [*args[1:2], "--help"]
        elif args[0] not in COMMANDS and not args[0].startswith("-"):
            from hexwright.schema.catalog.library import files_of

            guess = likely(args[0], [*COMMANDS, *files_of("scenario")])
            hint = f" Did you mean “{guess}”?" if guess else ""
            ctx.fail(f"There is no command, file or scenario called “{args[0]}”.{hint}")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except HexwrightError as error:
            output.failure(str(error))
        except Exception as error:
            if os.environ.get("HEXWRIGHT_DEBUG"):
                raise
            output.failure(
                f"Hexwright could not finish: {type(error).__name__}: {error}\n"
                "To report this, run the command again with HEXWRIGHT_DEBUG=1 set and send what it prints."
            )
        raise click.exceptions.Exit(1)


def _is_scenario(word: str) -> bool:
    """Whether a first argument is something to open. A command wins over a file of the same name."""
    if word in COMMANDS or word.startswith("-"):
        return False
    from hexwright.schema.catalog.library import find

    return bool(Path(word).suffix or os.path.lexists(word) or find("scenario", word))


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="hexwright", message="Hexwright %(version)s")
def hexwright() -> None:
    """Design, check and test-play hex wargame scenarios.

    With no command, it opens the editor. A FILE is a .yaml or .m44 scenario, or the name of one that
    “hexwright list” shows.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        output.never_fail_on_letters(stream)
    # Importing numpy would start a thread for each core, for matrix work that Hexwright does not do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes many objects and no garbage. Scanning them, then and at exit, is a third of a short run.
    gc.set_threshold(50_000)
    try:
        hexwright(prog_name="hexwright")
    finally:
        gc.freeze()


def editor() -> None:
    """What a desktop's launcher starts. A file that cannot be opened is reported in the window."""
    from hexwright.cli.editing import open_window

    try:
        sys.exit(open_window(sys.argv[1:]))
    except HexwrightError as error:
        sys.exit(str(error))
