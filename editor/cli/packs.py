"""The `pack` commands."""

import click


@click.group()
def pack() -> None:
    """Build, check and install scenario packs."""
