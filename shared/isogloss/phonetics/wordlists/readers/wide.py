"""A wide table: a row for each site and a column for each word, or the other way round."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from isogloss import limits
from isogloss.arrays import Codes
from isogloss.errors import InputError, listed
from isogloss.phonetics.wordlists import names
from isogloss.phonetics.wordlists.geography import LATITUDES, LONGITUDES, degrees, placed
from isogloss.phonetics.wordlists.readers import metadata
from isogloss.phonetics.wordlists.readers.cells import Cells, number_texts
from isogloss.schemas.phonetics.wordlists import Roles, WordListOptions
from isogloss.tables import Columns, Labels, Table, column_key

_Column = Sequence[str]

_ABOUT_WORDS = {
    *map(column_key, names.ITEM_COLUMNS),
    *("", "id", "no", "nr", "number", "english", "translation", "orthography", "description"),
    *("pos", "category", "concepticonid", "concepticongloss", "remarks", "notes", "comments"),
}
"""Where each row is a word, these columns are not sites."""


def read_wide(table: Table, options: WordListOptions) -> Cells:
    """Find the names of the sites and the words, and set the metadata aside."""
    preview, file, kind = table.preview(), table.name, options.kind or "transcriptions"
    numbers, columns = _columns(table)
    header = [name or f"column {k}" for k, name in enumerate(table.columns, 1)]
    turned = options.layout == "words-in-rows" or (
        options.layout is None
        and not options.site
        and (bool(options.word) or column_key(header[0]) in map(column_key, names.ITEM_COLUMNS))
    )
    key = _key_column(table, header, columns, options.word if turned else options.site)
    down = [label or f"row {n}" for label, n in zip(columns[key], numbers, strict=True)]
    kept = set(map(column_key, options.keep))
    aside = [
        k
        for k, name in enumerate(table.columns)
        if k != key and column_key(header[k]) not in kept
        if (k < key and not name) or (turned and column_key(header[k]) in _ABOUT_WORDS)
    ]
    beside = [k for k in range(len(header)) if k != key and k not in aside]
    if not beside:
        raise InputError("not_a_wordlist", f"{file} has no forms, only {listed(header)}.")
    across, body = [header[k] for k in beside], [columns[k] for k in beside]
    sites, words = (across, down) if turned else (down, across)
    body = list(zip(*body, strict=True)) if turned else body
    answers = list(map(metadata.answers_in, body))
    if not (options.kind or options.notation):
        _check_formants(file, words, answers)
        metadata.check_transcribed(file, words, answers)
    if options.layout is None and options.repeats == "separate":
        _check_wide(columns[key], table)
    facts = metadata.find_metadata(words, answers, kind)
    if kind == "transcriptions" and len(facts) == len(words) and (options.kind or options.notation):
        facts = set()  # the user knows better: these are tones, say
    facts = {k for k in facts if column_key(words[k]) not in kept}
    used = [k for k in range(len(words)) if k not in facts]

    def numbered(places: Sequence[int]) -> Columns:
        cells = {words[k]: list(body[k]) for k in places}
        rows = [numbers[places[0]]] * len(sites) if turned else numbers
        return Columns(file, rows, cells, options.decimal, table.delimiter)

    texts = chain.from_iterable(
        number_texts(numbered([k]), words[k], options.missing) if kind == "numeric" else body[k]
        for k in used
    )
    site_names, site_codes, site_repeats = _axis(sites, options)
    word_names, word_codes, word_repeats = _axis([words[k] for k in used], options)
    rows, others = f"the rows, named in {header[key]!r}", "the columns"
    roles = Roles(
        sites=others if turned else rows,
        words=rows if turned else others,
        metadata=[header[k] for k in aside] + [words[k] for k in sorted(facts)],
    )
    cells = Cells(
        *(file, kind, "words-in-rows" if turned else "sites-in-rows", roles),
        *(site_names, word_names, np.tile(site_codes, len(used)), word_codes.repeat(len(sites))),
        texts=list(texts),
        table=preview,
        repeated_sites=site_repeats,
        repeated_words=word_repeats,
    )
    axes = [
        next((k for k in sorted(facts) if column_key(words[k]) in usual), None)
        for usual in (LONGITUDES, LATITUDES)
    ]
    unused = roles.metadata
    if axes[0] is not None and axes[1] is not None:
        pair = numbered([axes[0], axes[1]])
        points = degrees(pair, *pair.cells)
        cells.geography = placed([site_names[code] for code in site_codes], points, file)
        unused = [name for name in unused if name not in pair.cells]
    if unused:
        cells.notes.append(
            f"Taken for metadata, and not measured: {listed(unused, 20)}. To measure one, name it "
            "with `keep`."
        )
    if unnamed := sorted({*sites, *(words[k] for k in used)} - {*columns[key], *table.columns}):
        cells.notes.append(f"What has no name is called by its place: {listed(unnamed)}.")
    return cells


def _columns(table: Table) -> tuple[list[int], list[_Column]]:
    numbers, columns = list[int](), [list[str]() for _ in table.columns]
    for rows, block in table.blocks():
        numbers += rows
        limits.check(
            len(numbers) * len(columns), limits.WORDLIST_CELLS, "cells", "Use fewer words."
        )
        for column, cells in zip(columns, block, strict=True):
            column += cells
    if len(columns) < 2 or not numbers:
        raise InputError(
            "not_a_wordlist",
            f"{table.name} has no forms. A word list has a row of words, and under it a row for "
            "each site; or the columns site, word and form.",
        )
    return numbers, list(columns)


def _key_column(table: Table, header: list[str], columns: list[_Column], chosen: str | None) -> int:
    """The column of names: the first, unless another is clearly the one for them."""
    if chosen:
        return header.index(chosen if chosen in header else table.require(chosen))
    keys = list(map(column_key, table.columns))
    usual = [*map(column_key, names.SITE_COLUMNS + names.SPEAKER_COLUMNS), "name"]
    counter = keys[0] in ("", "id", "no", "nr", "number") and all(map(str.isdigit, columns[0]))
    if counter and keys[1] in ("", *usual):
        return 1
    distinct = [len(set(column)) == len(column) for column in columns[:12]]
    if not keys[0]:
        unnamed = next((k for k, key in enumerate(keys) if key), len(keys))
        return next((k for k, own in enumerate(distinct[:unnamed]) if own), 0)
    if keys[0] in map(column_key, names.ITEM_COLUMNS) or (keys[0] in usual and distinct[0]):
        return 0
    plain = [k for k, key in enumerate(keys) if key in ("site", "location", "locality")]
    # As in `country, village, …`, where the first column groups the sites.
    finer = [k for k, own in enumerate(distinct[:4]) if own and keys[k] in usual]
    return next(iter(plain + finer * (not distinct[0] and keys[0] not in usual[:3])), 0)


def _check_formants(file: str, words: Sequence[str], answers: Sequence[set[str]]) -> None:
    for word, own in zip(words, answers, strict=True):
        if names.FORMANT.search(word) and metadata.content(own) == "numbers":
            raise metadata.not_transcribed(file, sorted(own), "numbers", word)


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
    distinct, repeated = names.told_apart(labels)
    if options.repeats == "separate":
        return distinct, np.arange(len(labels), dtype=np.int32), repeated
    merged = Labels()
    codes = np.array(merged.codes(labels), dtype=np.int32)
    return merged.names, codes, repeated
