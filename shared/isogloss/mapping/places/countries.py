"""The countries of the world. `scripts/build_places.py` makes the table, and NOTICE credits it."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from isogloss.errors import InputError
from isogloss.tables import fold, open_table


@dataclass(frozen=True)
class Country:
    code: str
    long_code: str
    name: str
    region: str
    population: int
    lat: float
    lon: float
    domains: list[str]
    other_names: list[str]


@cache
def countries() -> dict[str, Country]:
    """Every country and territory, by its two-letter ISO 3166 code."""
    with open_table(Path(__file__).with_name("countries.csv")) as table:
        return {
            code: Country(
                *(code, long_code, name, region, int(people), float(lat), float(lon)),
                domains.split(),
                others.split("|") if others else [],
            )
            for _, (code, region, lat, lon, domains, long_code, name, people, others) in table
        }


def _key(name: str) -> str:
    """What two spellings share if they differ only in case, accents, punctuation or articles."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)).casefold()
    plain = re.sub(r"^the\s|(?<=\()the\b", "", plain.strip()).replace("&", "and")
    key = fold(re.sub(r"\bst\b(?=\.? )", "saint", plain)).replace(".", "")
    return re.sub("[,'’ʻ()-]", "", key) if len(key) > 4 else key  # since `n-a` is not Namibia


@cache
def _spellings() -> dict[str, str]:
    """Codes and English names come first. Any other name that two countries share is left out."""
    foreign = defaultdict(set, congo={"CD", "CG"})
    for country in countries().values():
        for name in country.other_names:
            foreign[_key(name)].add(country.code)
    found = {key: codes.pop() for key, codes in foreign.items() if len(codes) == 1}
    found |= {_key(name): code for code, names in _ALSO.items() for name in names.split("; ")}
    return found | {
        _key(name): country.code
        for country in countries().values()
        for name in (country.code, country.long_code, country.name)
    }


def country_code(name: str) -> str | None:
    """The country with this code, this name in English or its own language, or this flag."""
    if re.fullmatch("[\U0001f1e6-\U0001f1ff]{2}", name):
        name = "".join(chr(ord(half) - 0x1F1E6 + ord("A")) for half in name)
    return _spellings().get(_key(name))


def require_country(name: str) -> str:
    """As `country_code`, for a user's option."""
    if code := country_code(name):
        return code
    raise InputError("unknown_country", f"There is no country {name!r}. Use a code such as GB.")


_ALSO = {
    "AE": "UAE; Emirates; الإمارات",
    "BN": "Brunei Darussalam",
    "BO": "Bolivia, Plurinational State of",
    "CD": "DRC; DR Congo; Congo, Democratic Republic of the; Congo, Dem. Rep.",
    "CN": "PRC; People's Republic of China; Mainland China",
    "CZ": "Czech Republic",
    "FM": "Micronesia, Federated States of",
    "GB": "UK; Britain; Great Britain; England; Scotland; Wales; Northern Ireland; Cymru; "
    "United Kingdom of Great Britain and Northern Ireland",
    "IE": "Republic of Ireland",
    "IR": "Iran, Islamic Republic of; Islamic Republic of Iran",
    "KP": "DPRK; Korea, Democratic People's Republic of",
    "KR": "Republic of Korea; Korea, Republic of; Korea, Rep.",
    "LA": "Lao People's Democratic Republic",
    "MD": "Moldova, Republic of",
    "MK": "Macedonia",
    "MM": "Burma",
    "MO": "Macau",
    "NL": "Holland",
    "PS": "Palestine; State of Palestine; Palestine, State of; فلسطين",
    "RU": "Russian Federation",
    "SA": "KSA; Kingdom of Saudi Arabia; السعودية",
    "SY": "Syrian Arab Republic",
    "SZ": "Swaziland",
    "TL": "East Timor",
    "TT": "Trinidad",
    "TZ": "Tanzania, United Republic of",
    "US": "United States of America; EEUU; EUA; США",
    "VA": "Holy See",
    "VE": "Venezuela, Bolivarian Republic of",
}
"""Abbreviations, formal and former names, and the nations of the United Kingdom."""
