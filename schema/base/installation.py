"""How this copy of Hexwright came to be here."""

import sys

IS_APPLICATION: bool = getattr(sys, "frozen", False)
"""Whether it is the self-contained application. There `sys.executable` is no Python, and pip can add nothing."""
