"""Names that a file can have on every system."""

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import count

_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_BARRED = re.compile(r'[<>:"/\\|?*]|^[. ]|[. ]$')
_MOST_BYTES = 200


def file_stem(title: str) -> str:
    """A title as a file name that any system allows."""
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", title).lower())
    stem = "-".join(words)[:60].strip("-") or "untitled"
    return f"{stem}-scenario" if _RESERVED.fullmatch(stem) else stem


def is_portable(name: str) -> bool:
    """Whether Windows, macOS and Linux would all make a plain, visible file of this name."""
    return (
        name.isprintable()
        and 0 < len(name.encode()) <= _MOST_BYTES
        and not _BARRED.search(name)
        and not _RESERVED.fullmatch(name.partition(".")[0].strip())
    )


def folded(name: str) -> str:
    """What two names share if some system takes them for the same."""
    return "-".join(unicodedata.normalize("NFKC", name).casefold().split())


def numbered(stem: str) -> Iterator[str]:
    """`raid`, `raid-2`, `raid-3`…: names to try until one is free."""
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def unused(stem: str, taken: Container[str]) -> str:
    return next(name for name in numbered(stem) if name not in taken)
