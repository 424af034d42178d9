"""Text from other programs' files."""

import re
from collections.abc import Sequence

_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\ufeff\ud800-\udfff]")


_MOST_NAMED = 8


def first_few(names: Sequence[str]) -> str:
    """A list for a report, which a large file cannot make long."""
    more = len(names) - _MOST_NAMED
    *others, last = [*names[:_MOST_NAMED], f"{more:,} more"] if more > 0 else names
    return f"{', '.join(others)} and {last}" if others else last


def one_line(text: str) -> str:
    """With single spaces, and without the characters that do not show."""
    return " ".join(_UNSEEN.sub("", text).split())
