"""A workbook's numbers and dates, as their number formats show them. openpyxl gives only what is stored."""

import calendar
import re
from datetime import date, datetime, time, timedelta
from fractions import Fraction

from hexwright.schema.formats.forces.sheets import Formatted
from hexwright.schema.formats.text import one_line

_TOKENS = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[[^]]*]|[_*].'
    r"|(?P<digits>general|@|(?:[#0]+ )?[?#]+/[?#\d]+|[#0?][#0?,.]*(?:e[+-]0+)?)"
    r"|(?P<unit>y+|m+|d+|h+|s+)|am/pm|(?P<sign>.)",
    re.IGNORECASE,
)
_DAY_ZERO = datetime(1899, 12, 30)


def formatted(value: float | date | time | timedelta, number_format: str) -> Formatted:
    tokens = list(_TOKENS.finditer(number_format.partition(";")[0]))
    literals = [token["quoted"] or token["escaped"] or token["sign"] or "" for token in tokens]
    if isinstance(value, int | float):
        number = value * 100 if any(token["sign"] == "%" for token in tokens) else value
        at = next((at for at, token in enumerate(tokens) if token["digits"]), None)
        before, after = ("", "") if at is None else ("".join(literals[:at]), "".join(literals[at:]))
        cell = Formatted(one_line(before + _digits(number, "" if at is None else tokens[at][0]) + after))
        # Not three places, which would read as thousands.
        exact = f"{number:.7f}".removesuffix(".0000000")
        cell.exact = one_line(before + exact + after)
        return cell
    moment = _moment(value)
    parts, is_time = [], False
    for token, literal in zip(tokens, literals, strict=True):
        unit = (token["unit"] or "").lower()
        is_time |= unit.startswith("h")
        parts.append(_part(moment, unit, is_time) if unit else literal)
    cell = Formatted(one_line("".join(parts)) or value)
    cell.exact, cell.is_date = str(value).removesuffix(" 00:00:00"), True
    return cell


def _digits(number: float, pattern: str) -> str:
    if "/" in pattern:
        most = pattern.partition("/")[2]
        ratio = Fraction(number).limit_denominator(int(most) if most.isdecimal() else 10 ** len(most) - 1)
        whole, part = divmod(ratio, 1) if " " in pattern else (0, ratio)
        return " ".join(str(each) for each in (whole, part) if each) or "0"
    if not re.fullmatch(r"[#0?][#0?,.]*", pattern):
        return f"{number:.15g}"
    whole_part, _, places = pattern.partition(".")
    width = whole_part.count("0") + len(places) + bool(places)
    return format(number, f"0{width}{',' * (',' in whole_part)}.{len(places)}f")


def _moment(value: date | time | timedelta) -> datetime:
    if isinstance(value, timedelta):
        return _DAY_ZERO + value
    if isinstance(value, time):
        return datetime.combine(_DAY_ZERO, value)
    return value if isinstance(value, datetime) else datetime.combine(value, time())


def _part(moment: datetime, unit: str, is_time: bool) -> str:
    """After an hour, `m` is minutes."""
    if unit[0] == "y":
        return f"{moment:%Y}" if len(unit) > 2 else f"{moment:%y}"
    if len(unit) > 2 and unit[0] in "md":
        name = calendar.month_name[moment.month] if unit[0] == "m" else calendar.day_name[moment.weekday()]
        return name[:3] if len(unit) == 3 else name
    numbers = {"m": moment.minute if is_time else moment.month, "d": moment.day, "h": moment.hour}
    return f"{numbers.get(unit[0], moment.second):0{len(unit)}}"
