"""The report of a language map."""

from collections import Counter
from functools import partial
from hashlib import sha256

import numpy as np
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import PercentFormatter

from isogloss.reports import charts, palette
from isogloss.reports.content import Figure, Section, Table
from isogloss.reports.mapping import world_map
from isogloss.reports.mapping.language_names import language_name
from isogloss.reports.report import Report
from isogloss.reports.wording import counted, listed
from isogloss.schemas.text.mapping import CountryWords, MapSummary, Reason, RegionShare

_LANGUAGE_MAPS = 7
_REASONS: dict[Reason, str] = {
    "bad_record": "Malformed, cut short or too long",
    "http_error": "An error page or a redirect",
    "not_text": "Neither HTML nor plain text",
    "no_place": "No address, coordinates or country",
    "generic_domain": "Not under a country's domain",
    "excluded_domain": "Under an excluded domain",
    "bad_coordinates": "Coordinates that are not valid",
    "far_from_city": "Not near any city",
    "unknown_country": "A country that is not known",
    "other_country": "A country that was not asked for",
    "too_short": "Too short to identify",
    "duplicate": "A duplicate",
    "repeated_lines": "Little but lines that its site repeats",
    "no_language": "In no language",
}


def language_map_report(found: MapSummary) -> Report:
    """Where the words are, how that compares with where people are, and what was left out."""
    places = len({row.country for row in found.countries})
    digests = "".join(file.digest for file in found.files)
    return Report(
        title="Language map",
        finding=_finding(found, places),
        headlines={
            "Words": f"{found.words:,}",
            "Countries": f"{places:,}",
            "Varieties chosen": f"{sum(row.variety for row in found.countries):,}",
            "Texts kept": f"{found.texts / max(found.records, 1):.0%}",
        },
        notes=found.warnings[:10],
        sections=[*(_kept(found) if found.words else ()), _dropped(found)],
        method=_method(found),
        settings=found.options,
        data={
            "files": listed([file.file for file in found.files], 20),
            "records": found.records,
            "digest": sha256(digests.encode()).hexdigest() if len(found.files) > 1 else digests,
        },
    )


def _finding(found: MapSummary, places: int) -> str:
    if not found.words:
        return f"No text was kept, of {found.records:,}. The reasons are below."
    language, region = found.languages[0], found.regions[0]
    lacking = max(found.regions, key=lambda row: row.population_share - row.word_share)
    chosen = [
        f"{language_name(row.language)} ({len(row.varieties)})"
        for row in found.languages
        if row.varieties
    ]
    return (
        f"The map has {counted(found.words, 'word')} from "
        f"{counted(places, 'country', 'countries')}, with {language.words / found.words:.0%} of "
        f"the words in {language_name(language.language)}. "
        f"{region.region} has {region.word_share:.1%} of the "
        f"words and {region.population_share:.1%} of the world's people. {lacking.region} falls "
        f"furthest short, with {lacking.word_share:.1%} and {lacking.population_share:.1%}. "
    ) + (
        f"Countries were chosen as varieties of {listed(chosen, 8)}."
        if chosen
        else "No country has enough text to be chosen as a variety."
    )


def _kept(found: MapSummary) -> list[Section]:
    spread = [row.language for row in found.languages if len(_of(found, row.language)) > 1]
    maps = [
        _world(f"world-{code}", f"Words in {language_name(code)}", _of(found, code))
        for code in (spread[:_LANGUAGE_MAPS] if len(found.languages) > 1 else ())
    ]
    languages = Table(
        ["Language", "Words", "Threshold", "In use in", "Varieties", "In two registers"],
        [
            (
                language_name(r.language),
                r.words,
                r.variety_words,
                r.in_use or None,
                r.varieties or None,
                r.shared or None,
            )
            for r in found.languages
        ],
        "Languages, and the countries that reach each threshold",
        folded=len(found.languages) > 15,
    )
    everything = Table(
        ["Country", "Language", "Words", "Texts", "Near a border"],
        [
            (r.country_name, language_name(r.language), r.words, r.texts, r.near_border)
            for r in found.countries
        ],
        "Every country and language",
        folded=True,
    )
    cities = Table(
        ["City", "Country", "Words", "Texts"],
        [(row.city, row.country, row.words, row.texts) for row in found.cities],
        "The cities with the most words",
        folded=True,
    )
    world = _world("world", "Words in all languages", found.countries)
    return [
        Section("Where the words are", [world, everything, cities if found.cities else None]),
        Section("Words against people", [_regions(found.regions)]),
        Section("Languages and varieties", [languages, *maps]),
    ]


def _of(found: MapSummary, language: str) -> list[CountryWords]:
    return [row for row in found.countries if row.language == language]


def _world(name: str, title: str, rows: list[CountryWords]) -> Figure:
    words = Counter[tuple[str, str, float, float]]()
    for row in rows:
        words[row.country, row.country_name, row.lon, row.lat] += row.words
    shaded = [world_map.Shaded(*country, amount) for country, amount in words.most_common()]
    return Figure(
        name,
        title,
        "Darker is more, on a logarithmic scale. Grey has no text, and small countries are dots.",
        partial(world_map.draw_world, countries=shaded, label="Words"),
        Table(["country", "name", "words"], [(c.code, c.name, c.amount) for c in shaded]),
        world_map.SIZE,
    )


def _regions(regions: list[RegionShare]) -> Figure:
    def draw(canvas: Canvas) -> None:
        axes, rows = canvas.subplots(), np.arange(len(regions))
        series = {
            "Share of words": ([row.word_share for row in regions], palette.BLUE),
            "Share of people": ([row.population_share for row in regions], palette.ORANGE),
        }
        for shift, (shares, colour) in zip((-0.2, 0.2), series.values(), strict=True):
            bars = axes.barh(rows + shift, shares, 0.38, color=colour)
            axes.bar_label(bars, [f"{share:.1%}" for share in shares], padding=2, size=6.5)
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=None))
        axes.margins(x=0.08)
        charts.label_rows(axes, [row.region for row in regions])
        charts.legend(canvas, {label: colour for label, (_, colour) in series.items()})

    registers = list(regions[0].registers)
    return Figure(
        "regions",
        "Each region's share of words and of people",
        "A region is over-represented where its upper bar is the longer.",
        draw,
        Table(
            ["region", "words", "word_share", "population", "population_share", "ratio"]
            + [f"share of {register}" for register in registers],
            [
                (
                    r.region,
                    r.words,
                    r.word_share,
                    r.population,
                    r.population_share,
                    r.ratio,
                    *map(r.registers.get, registers),
                )
                for r in regions
            ],
        ),
        charts.rows_size(len(regions), 0.27),
    )


def _dropped(found: MapSummary) -> Section | None:
    if not found.dropped:
        return None
    reasons, lost, kept = Counter[Reason](), Counter[str](), Counter[str]()
    commonest: dict[str, Reason] = {}
    for row in found.dropped:
        reasons[row.reason] += row.texts
        if row.country:
            lost[row.country] += row.texts
            commonest.setdefault(row.country, row.reason)
    for words in found.countries:
        kept[words.country] += words.texts
    by_reason = Table(
        ["Reason", "Texts", "Share of all"],
        [(_REASONS[reason], n, n / found.records) for reason, n in reasons.most_common()],
        formats={"Share of all": ".1%"},
    )
    by_country = Table(
        ["Country", "Texts", "Share of its texts", "Commonest reason"],
        [(c, n, n / (n + kept[c]), _REASONS[commonest[c]]) for c, n in lost.most_common()],
        "Texts dropped in each country",
        formats={"Share of its texts": ".1%"},
        folded=True,
    )
    return Section("What was left out", [by_reason, by_country if lost else None])


def _method(found: MapSummary) -> list[str]:
    options = found.options
    return [
        "After Dunn (2019), section 2.1. A text is placed by its stated country, by the nearest "
        f"city within {options.radius_km:g} km, or by its country's domain. Duplicates were "
        f"removed, as were {counted(found.lines_removed, 'line')} that a site or an author "
        f"repeated. py3langid identified each text of {options.min_characters} characters or more.",
        "A domain or a location does not show who wrote a text, and identification serves some "
        "varieties worse than others. Look for one that is counted under another language.",
        "Cities and populations are from GeoNames (CC BY 4.0), regions from the UN's M49 standard, "
        "and outlines from Natural Earth. Borders imply no view on any dispute.",
    ]
