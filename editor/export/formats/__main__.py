"""Runs an export for the window. It prints the cause of a failure, or any notice such as a backup's name."""

import logging
import pickle
import sys

from hexwright.schema.base.problems import FileError, HexwrightError

if __name__ == "__main__":
    logging.basicConfig(stream=sys.stdout, format="%(message)s")
    exporter, path = pickle.load(sys.stdin.buffer)
    try:
        exporter.write(path)
    except HexwrightError as error:
        print(error.cause if isinstance(error, FileError) else error)
        sys.exit(1)
