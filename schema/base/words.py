"""The English that the file's own messages share with the engine's."""

import re


def attributive(side: str) -> str:
    """A side's name as it stands before a unit's: `Allied`, `German`, `Axis`."""
    return re.sub(r"(an|Soviet)s$", r"\1", re.sub(r"Allies$", "Allied", side))
