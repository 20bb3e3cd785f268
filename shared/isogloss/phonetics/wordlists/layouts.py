"""The ways in which a table holds a word list, each brought to one shape."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

import numpy as np

from isogloss import limits
from isogloss.arrays import Codes
from isogloss.errors import InputError, listed
from isogloss.files import Source
from isogloss.phonetics.wordlists import names
from isogloss.phonetics.wordlists.geography import LATITUDES, LONGITUDES, Geography, degrees, placed
from isogloss.phonetics.wordlists.names import told_apart
from isogloss.schemas.phonetics.wordlists import WordListLayout, WordListOptions
from isogloss.schemas.tables import MergedLabel, TablePreview
from isogloss.tables import Columns, Labels, Table, column_key, open_table, parse_number


@dataclass
class Cells:
    """Cell k holds `texts[k]`, the forms of word `word_codes[k]` at site `site_codes[k]`."""

    layout: Literal[WordListLayout, "cldf"]
    table: TablePreview
    sites: list[str]
    words: list[str]
    site_codes: Codes
    word_codes: Codes
    texts: list[str]
    segmented: bool = False
    geography: Geography | None = None
    repeated_sites: list[str] = field(default_factory=list)
    repeated_words: list[str] = field(default_factory=list)
    merged: list[MergedLabel] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_cells(source: Source, options: WordListOptions) -> Cells:
    """Read a table in the layout that it has."""
    wanted = [
        (options.site,) if options.site else names.SITE_COLUMNS,
        (options.word,) if options.word else names.WORD_COLUMNS,
        (options.form,) if options.form else names.SEGMENT_COLUMNS + names.FORM_COLUMNS,
    ]
    if options.layout in (None, "long"):
        insists = options.layout == "long" or bool(options.form)
        with open_table(source, options, expect=chain(*wanted), comments=True) as table:
            if insists or _is_long(table, wanted):
                return _long(table, wanted, options)
    # With no names to expect, since a transcription might be spelt like one.
    with open_table(source, options, comments=True) as table:
        return _wide(table, options)


def _is_long(table: Table, wanted: Sequence[tuple[str, ...]]) -> bool:
    keys = list(map(column_key, table.columns))
    named = all(set(keys).intersection(map(column_key, usual)) for usual in wanted)
    # The words of a wide table may well include `place`, `word` and `form`. Under an empty corner
    # it has names, where R and pandas put row numbers.
    corner = not keys[0] and not all(row[0].isdigit() for row in table.preview().rows)
    return named and not corner and len(keys) < 40


def _long(table: Table, wanted: Sequence[tuple[str, ...]], options: WordListOptions) -> Cells:
    site, word, form = (
        table.require(*usual, option=f"`{role}`")
        for role, usual in zip(("site", "word", "form"), wanted, strict=True)
    )
    spare = None if options.form else table.find(*names.FORM_COLUMNS)
    recording = table.require(options.recording) if options.recording else table.find("recording")
    axes = table.find(*LONGITUDES), table.find(*LATITUDES)
    preview = table.preview()
    columns = table.read(*filter(None, (site, word, form, spare, recording, *axes)))
    segmented = column_key(form) in names.SEGMENT_COLUMNS
    texts, notes = columns[form], []
    if spare and segmented:
        lacking = [k for k, text in enumerate(columns[spare]) if text and not texts[k]]
        if lacking or options.segmented is False:
            texts, segmented = columns[spare], False
        if lacking:
            notes.append(f"{len(lacking):,} rows have no {form!r}, so {spare!r} was read instead.")
    labels = columns[site]
    if recording and len(set(columns[recording])) > 1:
        pairs = zip(columns[recording], labels, strict=True)
        labels = ["_".join(filter(None, pair)) for pair in pairs]
    sites, words = Labels(), Labels()
    site_codes = np.array(sites.codes(labels), dtype=np.int32)
    word_codes = np.array(words.codes(columns[word]), dtype=np.int32)
    unnamed = np.flatnonzero((site_codes < 0) | (word_codes < 0)).tolist()
    if rows := [str(columns.rows[k]) for k in unnamed if texts[k]]:
        notes.append(f"Rows with a form but no site or no word were left out: {listed(rows)}.")
    cells = Cells("long", preview, sites.names, words.names, site_codes, word_codes, texts)
    cells.segmented, cells.notes, cells.merged = segmented, notes, sites.merged() + words.merged()
    if axes[0] and axes[1]:
        cells.geography = placed(labels, degrees(columns, axes[0], axes[1]), table.name)
    return cells


def _wide(table: Table, options: WordListOptions) -> Cells:
    preview, header = table.preview(), table.columns
    turned = options.layout == "words-in-rows" or (
        options.layout is None
        and not options.site
        and (bool(options.word) or column_key(header[0]) in map(column_key, names.WORD_COLUMNS))
    )
    numbers, rows = list[int](), list[list[str]]()
    for number, row in table:
        numbers.append(number)
        rows.append(row)
        limits.check(len(rows) * len(header), limits.WORDLIST_CELLS, "cells", "Use fewer words.")
    if len(header) < 2 or not rows:
        raise InputError(
            "not_a_wordlist",
            f"{table.name} has no forms. A word list has a row of words, and under it a row for "
            "each site; or the columns site, word and form.",
        )
    by_column = list(zip(*rows, strict=True))
    numeric = [i for i, column in enumerate(by_column) if _numeric(column)]
    key = _key_column(table, numeric, options.word if turned else options.site)
    labels = by_column[key]
    if options.layout is None and options.repeats == "separate":
        _check_wide(labels, table)

    axes = [
        next((i for i in numeric if column_key(header[i]) in usual), None)
        for usual in (LONGITUDES, LATITUDES)
    ]
    facts = set(numeric)
    if options.layout is None:
        usual = names.REMARK_COLUMNS + (names.FACT_COLUMNS if header[key] else ())
        facts |= {i for i, name in enumerate(header) if column_key(name) in usual}
    used, notes = [i for i in range(len(header)) if i != key and i not in facts], []
    if unused := [header[i] for i in sorted(facts - {key}) if None in axes or i not in axes]:
        notes.append(f"Columns of numbers or remarks were left out: {listed(unused)}.")
    down = [label or f"row {number}" for label, number in zip(labels, numbers, strict=True)]
    across = [header[i] or f"column {i + 1}" for i in used]
    if unnamed := sorted({*down, *across} - {*labels, *header}):
        notes.append(f"What has no name is called by its place in the table: {listed(unnamed)}.")
    row_names, row_codes, row_repeats = _axis(down, options)
    column_names, column_codes, column_repeats = _axis(across, options)
    first = row_names, np.tile(row_codes, len(used)), row_repeats
    second = column_names, np.repeat(column_codes, len(rows)), column_repeats
    sites, words = (second, first) if turned else (first, second)
    texts = list(chain.from_iterable(by_column[i] for i in used))
    layout: WordListLayout = "words-in-rows" if turned else "sites-in-rows"
    cells = Cells(layout, preview, sites[0], words[0], sites[1], words[1], texts, notes=notes)
    cells.repeated_sites, cells.repeated_words = sites[2], words[2]
    if axes[0] is not None and axes[1] is not None and not turned:
        pair = {header[i]: list(by_column[i]) for i in (axes[0], axes[1])}
        points = degrees(Columns(table.name, numbers, pair), *pair)
        cells.geography = placed([row_names[code] for code in row_codes], points, table.name)
    return cells


def _numeric(column: Sequence[str]) -> bool:
    """Whether there are numbers and nothing else. A lone digit may be a vowel of X-SAMPA."""
    numbers = all(parse_number(cell) is not None for cell in column if cell)
    return numbers and (
        any(len(cell) > 1 for cell in column) or len(set(column)) == len(column) > 1
    )


def _key_column(table: Table, numeric: list[int], chosen: str | None) -> int:
    """The column of names: the first, unless another is clearly named for them."""
    if chosen:
        return table.columns.index(table.require(chosen))
    keys = list(map(column_key, table.columns))
    usual = (*names.SITE_COLUMNS, "name")
    if 0 in numeric and keys[0] in ("", "id", "no", "nr", "number") and keys[1] in usual:
        return 1
    if not keys[0] or keys[0] in usual + names.WORD_COLUMNS:
        return 0
    return next((k for k, key in enumerate(keys) if key in ("site", "location", "locality")), 0)


def _check_wide(labels: Sequence[str], table: Table) -> None:
    if len(labels) > 3 and len(set(labels)) <= len(labels) / 2:
        raise InputError(
            "ambiguous_layout",
            f"The first column of {table.name} repeats its values, as in a table with one form to "
            f"a row, but its columns are {listed(table.columns)}. Name them with `site`, `word` "
            "and `form` or, if there is no header, with `column_names` for each in turn. If each "
            "row is a site, set `layout` to sites-in-rows.",
        )


def _axis(labels: list[str], options: WordListOptions) -> tuple[list[str], Codes, list[str]]:
    """The names along one edge, the code of each label, and the labels that were repeated."""
    distinct, repeated = told_apart(labels)
    if options.repeats == "separate":
        return distinct, np.arange(len(labels), dtype=np.int32), repeated
    merged = Labels()
    codes = np.array(merged.codes(labels), dtype=np.int32)
    return merged.names, codes, repeated
