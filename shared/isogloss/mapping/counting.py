"""The map itself: words by country, language, region and city, and the varieties they suggest."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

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

_Pair = tuple[str, str]


def threshold(language: str, options: MapOptions) -> int:
    """The words that a variety needs in one register."""
    return options.variety_words or _PAPER_THRESHOLDS.get(language, _OTHER_THRESHOLD)


@dataclass
class Tally:
    """Sums over the texts that are kept. Those by pair are keyed by country and language."""

    words: defaultdict[_Pair, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """By register."""
    texts: Counter[_Pair] = field(default_factory=Counter)
    near_border: Counter[_Pair] = field(default_factory=Counter)
    city_words: Counter[int] = field(default_factory=Counter)
    city_texts: Counter[int] = field(default_factory=Counter)

    def add(self, texts: Table, registers: list[str]) -> None:
        keys = np.strings.add(texts["country"], texts["language"]).astype("S8").view(np.uint64)
        keys |= texts["register"].astype(np.uint64) << np.uint64(48)
        for first, count, words, flagged in _sums(keys, texts["words"], texts["near_border"]):
            pair = texts["country"][first].decode(), texts["language"][first].decode()
            self.words[pair][registers[texts["register"][first]]] += words
            self.texts[pair] += count
            self.near_border[pair] += flagged
        for first, count, words in _sums(texts["city"], texts["words"]):
            if (city := int(texts["city"][first])) >= 0:
                self.city_words[city] += words
                self.city_texts[city] += count


def _sums(keys: Table, *values: Table) -> list[list[int]]:
    """For each distinct key: where it first is, how often, and the sum of each of the values."""
    _, first, codes, counts = np.unique(keys, True, True, True)
    sums = [np.bincount(codes, own, len(first)).astype(np.int64) for own in values]
    found: list[list[int]] = np.column_stack([first, counts, *sums]).tolist()
    return found


def by_country(tally: Tally, registers: list[str], options: MapOptions) -> list[CountryWords]:
    """A row for each language in each country, from the most words to the fewest."""
    rows = []
    for pair, words in tally.words.items():
        (country, language), total = pair, words.total()
        reached = sum(count >= threshold(language, options) for count in words.values())
        rows.append(
            CountryWords(
                country=country,
                country_name=countries()[country].name,
                lat=countries()[country].lat,
                lon=countries()[country].lon,
                language=language,
                words=total,
                texts=tally.texts[pair],
                near_border=tally.near_border[pair],
                registers={name: words[name] for name in registers if words[name]},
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


def by_city(tally: Tally, most: int = 1000) -> list[CityWords]:
    """The cities with the most words."""
    if not tally.city_words:
        return []
    from isogloss.mapping.places.cities import cities

    words = tally.city_words
    return [
        CityWords(
            city=cities().names[city],
            country=cities().countries[city],
            words=words[city],
            texts=tally.city_texts[city],
        )
        for city in sorted(words, key=lambda city: (-words[city], city))[:most]
    ]
