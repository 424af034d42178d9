"""What both of the application's programs run: `hexwright`, and `hexwright-editor`, which has no console."""

import multiprocessing
import os
import sys
from pathlib import Path


def restore_environment() -> None:
    """A browser or a PDF viewer that is opened from here must not load our libraries in place of its own."""
    for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        # Our own processes must then set it again.
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    restore_environment()
    # In a worker or an export, this does the work and never returns.
    multiprocessing.freeze_support()

    from hexwright import cli

    cli.editor() if Path(sys.executable).stem.lower().endswith("editor") else cli.main()
