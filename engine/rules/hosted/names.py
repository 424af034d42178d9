"""Players' names, as people really type them."""

import unicodedata

LONGEST_NAME = 40
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
"""Persian and emoji are spelt with these. Other invisible signs could only hide or reverse text."""
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0"), " ")
"""Letters that look like a space."""


def tidy(typed: str) -> str:
    """Text on one line, with single spaces and nothing invisible."""
    spaced = " ".join(typed.translate(_BLANKS).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def likeness(name: str) -> str:
    """What two names have in common if people would take them for one: `AL`, `al` and a full-width `Al`."""
    plain = unicodedata.normalize("NFKC", tidy(name)).casefold()
    return " ".join(plain.translate(dict.fromkeys(map(ord, _JOINERS))).split())


def fault(typed: str) -> str:
    """Why something is no name, or nothing if it is one."""
    if (length := len(tidy(typed))) > LONGEST_NAME:
        return (
            f"A name can have up to {LONGEST_NAME} letters, and this one has {length:,}. Use a shorter one."
        )
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in likeness(typed)):
        return "Type the player's name."
    return ""
