"""Plain data as one line of text, for what a file must hold and nobody need read."""

import base64
import json
import zlib

from hexwright.schema.base.data import Data
from hexwright.schema.storage.files import MAX_FILE_BYTES


def packed(data: Data) -> str:
    return base64.b64encode(
        zlib.compress(json.dumps(data, separators=(",", ":"), default=str).encode())
    ).decode()


def unpacked(text: str) -> Data:
    """None if the text is damaged."""
    unpacker = zlib.decompressobj()
    try:
        # An editor may have wrapped the line; decoding passes over white space.
        data = json.loads(unpacker.decompress(base64.b64decode(text), MAX_FILE_BYTES))
    except (ValueError, zlib.error, RecursionError):
        return None
    return data if unpacker.eof else None
