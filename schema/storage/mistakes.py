"""The YAML parser's errors, in the words of someone who typed the file."""

import re

import yaml

from hexwright.schema.base.problems import FileError

LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
ODD_INDENT = "the line is indented with a tab or a special space; use ordinary spaces"
NEEDS_QUOTES = "put the whole text in quotation marks, because it starts with a sign that YAML reserves"


def invalid(file: object, cause: str, line: int | None) -> FileError:
    return FileError(file, f"This is not valid YAML: {cause}.", line)


def explained(error: yaml.MarkedYAMLError, text: str, file: object) -> FileError:
    problem, context = error.problem or "", error.context or ""
    lines = LINE_BREAK.split(text)
    mark = error.problem_mark
    if ("flow" in context and "node" not in context) or "quoted" in context or "simple key" in context:
        mark = error.context_mark or mark
    number = min(mark.line + 1, len(lines)) if mark else 1
    # Such a key reads as text, and the parser fails only at the next one.
    if number > 1 and re.match(r"[ -]*\w+:\xa0", lines[number - 2]):
        number -= 1
    line = lines[number - 1]
    up_to_fault = line[: mark.column + 1] if mark else ""
    causes = (
        (re.match(r" *[\t\xa0]", line), ODD_INDENT),
        (":\xa0" in line, "a colon is followed by a no-break space; use an ordinary one"),
        (line.startswith("```"), "the ``` lines came with it from a web page; remove them"),
        (re.match("<{7}|={7}|>{7}", line), "it holds the marks of an unfinished merge; keep one version"),
        ("nesting depth" in problem, "brackets are nested too deep"),
        (
            re.search("escape|hex", problem),
            "between double quotation marks a backslash must be written twice",
        ),
        ("quoted" in context, "a quotation mark is opened here and never closed"),
        (
            "flow" in context and re.search(r"[{,] *\w+: +[^-\s\"'\[{][^,\[\]{}]* [\[{]|: \{\w+\} \w", line),
            "between { and }, a value that holds a [ or a { must be in quotation marks",
        ),
        (
            "flow" in context and re.search(r" #[^#]*[}\]]", line),
            "a # starts a comment, so text that holds one must be in quotation marks",
        ),
        ("flow" in context, "a [ or { is not closed, or a comma is missing inside it"),
        (
            "mapping values" in problem,
            "check the indenting, and put text that holds a colon in quotation marks",
        ),
        ("simple key" in context, "a colon and a space are missing after the key, or the file is cut short"),
        (re.search(r"(: |- ) *[-\"'\[{@`%*&!|>?,]", up_to_fault), NEEDS_QUOTES),
        ("block" in context or "document start" in problem, "the line is not indented like its neighbours"),
    )
    return invalid(file, next((cause for fits, cause in causes if fits), problem), number)
