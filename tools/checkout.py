"""What the checks of other systems share: a copy of the last commit, and uv to install its libraries."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]
UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command: object, folder: Path = ROOT, env: dict[str, str] | None = None) -> None:
    """Ends the script if the command fails, which will have said why."""
    if status := subprocess.call([str(part) for part in command], cwd=folder, env=env):
        sys.exit(status)


@contextmanager
def last_commit() -> Iterator[Path]:
    """A temporary copy, so that work can go on during a long run. Its parent is free for other files."""
    with tempfile.TemporaryDirectory(prefix="hexwright-check-", ignore_cleanup_errors=True) as scratch:
        archive, copy = Path(scratch, "project.zip"), Path(scratch, "project")
        run("git", "archive", "--output", archive, "HEAD")
        with ZipFile(archive) as files:
            files.extractall(copy)
        yield copy
