"""The map itself: words by country, language, region and city, and the varieties they suggest."""

from collections import Counter, defaultdict

import numpy as np

from isogloss.mapping.lines import Table
from isogloss.mapping.places.countries import countries
from isogloss.schemas.text.mapping import (
    CityWords,
    CountryWords,
    LanguageWords,
    MapOptions,
    RegionShare,
)

_PAPER_THRESHOLDS = {"en": 15_000_000, "es": 15_000_000}
_OTHER_THRESHOLD = 1_000_000


def threshold(language: str, options: MapOptions) -> int:
    """The words that a variety needs in one register."""
    return options.variety_words or _PAPER_THRESHOLDS.get(language, _OTHER_THRESHOLD)


def by_country(texts: Table, registers: list[str], options: MapOptions) -> list[CountryWords]:
    """A row for each language in each country, from the most words to the fewest."""
    keys = np.strings.add(texts["country"], texts["language"]).astype("S8")
    distinct, pairs = np.unique(keys.view(np.uint64), return_inverse=True)
    words = np.zeros((len(distinct), len(registers)), np.int64)
    np.add.at(words, (pairs, texts["register"]), texts["words"].astype(np.int64))
    counts, flagged = np.bincount(pairs), np.bincount(pairs, texts["near_border"])
    rows = []
    for pair, key in enumerate(distinct.view("S8")):
        country, language, total = key[:2].decode(), key[2:].decode(), int(words[pair].sum())
        reached = int((words[pair] >= threshold(language, options)).sum())
        rows.append(
            CountryWords(
                country=country,
                country_name=countries()[country].name,
                lat=countries()[country].lat,
                lon=countries()[country].lon,
                language=language,
                words=total,
                texts=int(counts[pair]),
                near_border=int(flagged[pair]),
                registers={r: n for r, n in zip(registers, words[pair].tolist(), strict=True) if n},
                in_use=total >= options.language_words,
                variety=reached > options.shared_only,
            )
        )
    return sorted(rows, key=lambda row: (-row.words, row.country, row.language))


def by_language(rows: list[CountryWords], options: MapOptions) -> list[LanguageWords]:
    """Each language's countries, from the language with the most words."""
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.language].append(row)
    languages = [_language(own, threshold(code, options)) for code, own in grouped.items()]
    return sorted(languages, key=lambda found: (-found.words, found.language))


def _language(rows: list[CountryWords], least: int) -> LanguageWords:
    reached = {
        register: [row.country for row in rows if row.registers.get(register, 0) >= least]
        for register in sorted({register for row in rows for register in row.registers})
    }
    times = Counter(country for listed in reached.values() for country in listed)
    return LanguageWords(
        language=rows[0].language,
        words=sum(row.words for row in rows),
        texts=sum(row.texts for row in rows),
        in_use=[row.country for row in rows if row.in_use],
        variety_words=least,
        varieties=[row.country for row in rows if row.variety],
        registers=reached,
        shared=[row.country for row in rows if times[row.country] > 1],
    )


def by_region(rows: list[CountryWords]) -> list[RegionShare]:
    """Every inhabited region, including those with no text, from the most words."""
    people, in_all = Counter[str](), Counter[str]()
    words = defaultdict[str, Counter[str]](Counter)
    for country in countries().values():
        people[country.region] += country.population
    for row in rows:
        words[countries()[row.country].region].update(row.registers)
        in_all.update(row.registers)
    regions = []
    for region, population in (+people).items():
        own, expected = words[region], population / people.total()
        share = own.total() / max(in_all.total(), 1)
        regions.append(
            RegionShare(
                region=region,
                words=own.total(),
                word_share=share,
                population=population,
                population_share=expected,
                ratio=share / expected,
                registers={name: own[name] / total for name, total in sorted(in_all.items())},
            )
        )
    return sorted(regions, key=lambda found: (-found.words, -found.population))


def by_city(texts: Table, most: int = 1000) -> list[CityWords]:
    """The cities with the most words."""
    located = texts[texts["city"] >= 0]
    if not len(located):
        return []
    from isogloss.mapping.places.cities import cities

    words, counts = np.bincount(located["city"], located["words"]), np.bincount(located["city"])
    return [
        CityWords(
            city=cities().names[city],
            country=cities().countries[city],
            words=int(words[city]),
            texts=int(counts[city]),
        )
        for city in np.argsort(-words, kind="stable")[: min(most, np.count_nonzero(counts))]
    ]
