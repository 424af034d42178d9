"""The JSON parser's errors, in the words of someone who edited the file."""

import json

from hexwright.schema.base.problems import FileError, quoted

NEAR_JSON = ("{", "[", "//", "/*", "```")
"""How a file starts if it is JSON, or was meant to be."""


def explained(error: json.JSONDecodeError, file: object) -> FileError:
    rest = error.doc[error.pos :].strip()
    after_comma = error.doc[: error.pos].rstrip().endswith(",")
    if rest.startswith("```"):
        cause = "the ``` lines came with it from a web page; remove them"
    elif rest.startswith(("/", "#")):
        cause = "JSON cannot hold comments"
    elif error.msg == "Extra data":
        cause = "there is more text after the last bracket"
    elif error.msg.startswith("Unterminated") or "}" not in rest:
        return FileError(file, "The file is cut short. Download or save it again.", error.lineno)
    elif "trailing comma" in error.msg or (after_comma and rest.startswith(("]", "}"))):
        cause = "there is a comma after the last item"
    elif "delimiter" in error.msg:
        cause = "a comma, colon or closing bracket is missing"
    else:
        cause = f'{quoted(rest[:20].splitlines()[0])} cannot stand here; names and text need straight " marks'
    return FileError(file, f"This is not valid JSON at column {error.colno}: {cause}.", error.lineno)
