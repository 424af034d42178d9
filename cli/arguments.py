"""Arguments that several commands take."""

import functools
import random
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import click

from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import Opened, open_scenario
from hexwright.schema.storage.locks import locked

# Whether a file can be read or written is for the code that does so to say, with exit status 1.
PATH = click.Path(path_type=Path, readable=False)


Command = Callable[..., None]


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several options as one decorator."""
    return lambda command: functools.reduce(lambda inner, option: option(inner), reversed(options), command)


def output_option(ending: str) -> Callable[[Command], Command]:
    about = f"A {ending} file."
    return click.option("-o", "--output", "out", type=PATH, required=True, metavar="OUT", help=about)


def seed_option(about: str) -> Callable[[Command], Command]:
    """A seed that is drawn afresh if it is left out."""
    return click.option("--seed", type=int, default=lambda: random.randrange(1_000_000), help=about)


class Count(click.IntRange):
    """A whole number, which may have its thousands marked as people write them: `1,000`, `1.000` or `1 000`."""

    name = "whole number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, str) and re.fullmatch(r"[1-9][0-9]{0,2}([,.'\s][0-9]{3})+", value.strip()):
            value = re.sub(r"[^0-9]", "", value)
        return super().convert(value, param, ctx)


class Changes(NamedTuple):
    """What `--variant` and `--set` ask for."""

    variants: tuple[str, ...] = ()
    settings: tuple[tuple[str, str, str], ...] = ()


def _settings(
    _ctx: click.Context, _option: click.Parameter, texts: tuple[str, ...]
) -> tuple[tuple[str, ...], ...]:
    matches = [re.fullmatch(r"([^=]+)\.([^.=]+)=(.*)", text, re.DOTALL) for text in texts]
    if not all(matches):
        raise click.BadParameter("Write NAME.PARAMETER=VALUE, such as attrition.armor=3.")
    return tuple(tuple(part.strip() for part in match.groups()) for match in matches if match)


def variant_options(command: Command) -> Command:
    """Give a command `--variant` and `--set`, which reach it together as `changes`."""

    @click.option(
        "--variant", multiple=True, metavar="NAME_OR_PATH", help="Switch a variant on. May be repeated."
    )
    @click.option(
        "--set",
        "settings",
        multiple=True,
        callback=_settings,
        metavar="NAME.PARAMETER=VALUE",
        help="Set a variant's parameter. May be repeated.",
    )
    @functools.wraps(command)
    def with_changes(*arguments: Any, variant: Any, settings: Any, **options: Any) -> None:
        command(*arguments, changes=Changes(variant, settings), **options)

    return with_changes


def opened(file: str, changes: Changes | None = None) -> Opened:
    """The scenario that a command's FILE stands for. Every command opens scenarios through here."""
    draft = open_scenario(file)
    return replace(draft, scenario=changed(draft.scenario, changes)) if changes and any(changes) else draft


def changed(scenario: Scenario, changes: Changes) -> Scenario:
    from hexwright.schema.edits import variants

    for name in changes.variants:
        # A path on the command line is from here, not from the scenario's folder.
        is_path = name.lower().endswith(YAML_SUFFIXES)
        meant = str(Path(name).absolute()) if is_path else variants.meant_by(scenario, name)
        scenario = variants.switch_on(scenario, meant)
    for name, parameter, value in changes.settings:
        scenario = variants.set_parameter(
            scenario, variants.meant_by(scenario, name), parameter.lower(), value
        )
    return scenario


def hold(path: Path) -> Path:
    """Lock a file until this command ends. Call it before reading one that will be written."""
    click.get_current_context().with_resource(locked(path))
    return path
