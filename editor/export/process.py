"""What runs in the process that does an export for the window."""

import io
import logging
import pickle
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexwright.schema.base.problems import FileError, HexwrightError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection


class Report(NamedTuple):
    is_written: bool
    text: str
    """The cause of a failure, or any notice such as a backup's name."""


def export(job: Path, window: "Connection") -> None:
    """`job` is a temporary file with a pickled exporter, and the path to write."""
    notices = io.StringIO()
    logging.getLogger().addHandler(logging.StreamHandler(notices))
    exporter, path = pickle.loads(job.read_bytes())
    job.unlink()
    try:
        exporter.write(path)
        report = Report(True, notices.getvalue().strip())
    except HexwrightError as error:
        report = Report(False, error.cause if isinstance(error, FileError) else str(error))
    # The window may have been closed meanwhile.
    with suppress(OSError):
        window.send(report)
