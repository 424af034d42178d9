"""Nations, by the many names that designers give them."""

import re
from functools import lru_cache

_NAMES = {
    "US": "United States, USA, America, American, Americans, USMC",
    "GB": "Britain, UK, United Kingdom, Great Britain, British, Brit, Brits, England, Commonwealth",
    "SU": "Soviet Union, USSR, Soviet, Soviets, RU, Rus, Russia, Russian, Russians",
    "DE": "Germany, German, Germans, Ger",
    "JP": "Japan, Japanese, JPN",
    "IT": "Italy, Italian, Italians, Ita",
    "FR": "France, French, Free French, Fra",
    "PL": "Poland, Polish, Poles",
    "FI": "Finland, Finnish, Finns, Fin",
    "CA": "Canada, Canadian, Canadians",
    "AU": "Australia, Australian, Australians",
    "CN": "China, Chinese",
    "RO": "Romania, Romanian, Romanians",
    "HU": "Hungary, Hungarian, Hungarians",
}
NATIONS = {code: names.partition(",")[0] for code, names in _NAMES.items()}
"""The name of each, by its code."""
CODES = {name.lower(): code for code, names in _NAMES.items() for name in (code, *names.split(", "))}
"""The code for each name, in small letters."""


@lru_cache(maxsize=256)
def nation_code(country: str) -> str:
    """`GB` for `UK` or `British`. A nation that is not listed goes by its own name, in capitals."""
    name = " ".join(re.findall(r"\w+", country.replace(".", ""))).lower()
    return CODES.get(name, name.upper())
