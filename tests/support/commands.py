"""Running the `hexwright` command, in this process for speed or in another for realism."""

import json
import os
import subprocess
import sys

from click.testing import CliRunner

from hexwright.cli import hexwright

COMMAND = [sys.executable, "-m", "hexwright.cli"]


def run(*arguments, status=0):
    """`status` is the exit status that it must have, or a tuple of those that it may."""
    result = CliRunner().invoke(
        hexwright, [str(one) for one in arguments], env={"HEXWRIGHT_DEBUG": "1"}, catch_exceptions=False
    )
    assert result.exit_code in (status if isinstance(status, tuple) else (status,)), result.output
    return result


def answer(*arguments, status=0):
    return json.loads(run(*arguments, "--json", status=status).stdout)


def run_apart(*arguments, command=COMMAND, **variables):
    """In a process of its own. A variable given as None is unset."""
    env = {name: value for name, value in (os.environ | variables).items() if value is not None}
    return subprocess.run(
        [*command, *map(str, arguments)], env=env, capture_output=True, timeout=120, check=False
    )
