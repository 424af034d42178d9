"""Text from other programs' files."""

import re

_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\ufeff\ud800-\udfff]")


def one_line(text: str) -> str:
    """With single spaces, and without the characters that do not show."""
    return " ".join(_UNSEEN.sub("", text).split())
