"""The YAML parser's complaints, in the words of someone who typed the file."""

import re

import yaml

from hexwright.schema.problems import FileError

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
    line = lines[number - 1]
    if re.match(r" *[\t\xa0]", line):
        cause = ODD_INDENT
    elif re.match(r"(<{7}|={7}|>{7})", line):
        cause = "it holds the marks of an unfinished merge; keep one version of these lines"
    elif "quoted" in context and ("escape" in problem or "hex" in problem):
        cause = "between double quotation marks a backslash must be written twice"
    elif "quoted" in context:
        cause = "a quotation mark is opened here and never closed"
    elif "flow" in context:
        cause = "a [ or { is not closed, or a comma is missing inside it"
    elif "mapping values" in problem:
        cause = "check the indenting, and put text that holds a colon in quotation marks"
    elif "simple key" in context:
        cause = "a colon and a space are missing after the key, or the file is cut short"
    elif re.search(r"(: |- ) *[-\"'\[{@`%*&!|>?,]", line[: mark.column + 1] if mark else ""):
        cause = NEEDS_QUOTES
    elif "block" in context or "document start" in problem:
        cause = "the line is not indented like its neighbours"
    else:
        cause = problem
    return invalid(file, cause, number)
