"""Finding the layout of a table, and reading a long one, which has an answer in each row."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from isogloss.errors import InputError, listed
from isogloss.files import Source
from isogloss.phonetics.wordlists import names
from isogloss.phonetics.wordlists.geography import LATITUDES, LONGITUDES, degrees, placed
from isogloss.phonetics.wordlists.readers import metadata
from isogloss.phonetics.wordlists.readers.cells import Cells, number_texts
from isogloss.phonetics.wordlists.readers.matrices import read_matrix
from isogloss.phonetics.wordlists.readers.wide import read_wide
from isogloss.schemas.phonetics.wordlists import DataKind, Roles, WordListOptions
from isogloss.tables import Columns, Labels, Table, column_key, open_table

_Wanted = Sequence[tuple[str, ...]]
_WIDE = 40
"""With this many columns, a table is wide whatever their names."""


def read_cells(source: Source, options: WordListOptions) -> Cells:
    """Read a table in the layout that it has."""
    wanted, insists = _wanted(options), options.layout == "long" or bool(options.form)
    chosen = options.kind or options.layout or options.site or options.word or options.form
    # With no names to expect at first, since a transcription might be spelt like one.
    with open_table(source, options, comments=True) as table:
        if (options.kind == "matrix" or not chosen) and (
            found := read_matrix(source, table, options)
        ):
            return found
        narrow = len(table.columns) < _WIDE or options.kind == "numeric"
        if options.layout in (None, "long") and (insists or narrow):
            with open_table(source, options, expect=chain(*wanted), comments=True) as named:
                if insists or _is_long(named, wanted, options):
                    return _long(named, wanted, options)
        return read_wide(table, options)


def _wanted(options: WordListOptions) -> _Wanted:
    """The names that the columns of sites, words and forms may have, the likeliest first."""
    words, forms = names.ITEM_COLUMNS, names.SEGMENT_COLUMNS + names.FORM_COLUMNS
    usual = {
        "numeric": (names.VOWEL_COLUMNS + words, ("value", "hz", "frequency", "measurement")),
        "categorical": (words, (*names.ANSWER_COLUMNS, "form", *forms, "code_id")),
    }.get(options.kind or "", (words, forms + names.ANSWER_COLUMNS))
    roles = (names.SITE_COLUMNS + names.SPEAKER_COLUMNS, *usual)
    given = options.site, options.word, options.form
    return [(name,) if name else known for name, known in zip(given, roles, strict=True)]


def _is_long(table: Table, wanted: _Wanted, options: WordListOptions) -> bool:
    keys = list(map(column_key, table.columns))
    site, word, form = (bool(set(keys).intersection(map(column_key, usual))) for usual in wanted)
    # The words of a wide table may well include `place`, `word` and `form`. Under an empty corner
    # it has names, where R and pandas put row numbers.
    corner = not keys[0] and not all(row[0].isdigit() for row in table.preview().rows)
    return site and word and (options.kind == "numeric" or form) and not corner


def _long(table: Table, wanted: _Wanted, options: WordListOptions) -> Cells:
    site, word = (
        table.require(*wanted[0], option="`site`"),
        table.require(*wanted[1], option="`word`"),
    )
    recording = table.require(options.recording) if options.recording else table.find("recording")
    axes = table.find(*LONGITUDES), table.find(*LATITUDES)
    preview, notes = table.preview(), list[str]()
    speaker = formant = spare = None
    if options.kind == "numeric":
        speaker = (
            table.require(options.speaker)
            if options.speaker
            else table.find(*names.SPEAKER_COLUMNS)
        )
        formant, values = table.find("formant", "measure"), _measurements(table, wanted, site, word)
    else:
        values = [table.require(*wanted[2], option="`form`")]
        spare = None if options.form else table.find(*names.FORM_COLUMNS)
    read = [*filter(None, (site, word, *values, spare, recording, speaker, formant, *axes))]
    columns = table.read(*read)

    labels, items = columns[site], columns[word]
    if recording and len(set(columns[recording])) > 1:
        labels = _joined(columns[recording], labels)
    if formant:
        items = _joined(items, columns[formant])
    kind, segmented = options.kind, False
    if kind == "numeric":
        texts = [text for name in values for text in number_texts(columns, name, options.missing)]
        if len(values) > 1 or names.FORMANT.search(values[0]):
            items = [item and f"{item}_{name}" for name in values for item in items]
    else:
        kind = kind or _kind(table, word, values[0], columns[values[0]], options)
        texts, segmented = _forms(columns, values[0], spare, options, notes)

    sites, words = Labels(), Labels()
    site_codes = np.tile(np.array(sites.codes(labels), np.int32), len(values))
    word_codes = np.array(words.codes(items), np.int32)
    unnamed = np.flatnonzero((site_codes < 0) | (word_codes < 0)).tolist()
    if rows := dict.fromkeys(str(columns.rows[k % len(columns)]) for k in unnamed if texts[k]):
        notes.append(f"Rows with a form but no site or no word were left out: {listed([*rows])}.")
    roles = Roles(
        sites=f"the column {site!r}"
        + f", with speakers in {speaker!r}" * (speaker not in (None, site)),
        words=f"the column {word!r}, with the values in {listed(values)}",
        metadata=[name for name in table.columns if name and name not in read],
    )
    cells = Cells(
        *(table.name, kind, "long", roles, sites.names, words.names, site_codes, word_codes, texts),
        table=preview,
        segmented=segmented and kind == "transcriptions",
        merged=sites.merged() + words.merged(),
        notes=notes,
    )
    if speaker:  # who may be numbered from 1 at each site
        speakers = Labels().codes(_joined(labels, columns[speaker]))
        cells.speaker_codes = np.tile(np.array(speakers, np.int32), len(values))
    if axes[0] and axes[1]:
        cells.geography = placed(labels, degrees(columns, axes[0], axes[1]), table.name)
    return cells


def _joined(first: Sequence[str], second: Sequence[str]) -> list[str]:
    return ["_".join(filter(None, pair)) for pair in zip(first, second, strict=True)]


def _measurements(table: Table, wanted: _Wanted, *keys: str) -> list[str]:
    """The columns of numbers: one that is named, or the formants, or else all that are no facts."""
    if len(wanted[2]) == 1:
        return [table.require(*wanted[2], option="`form`")]
    others = [name for name in table.columns if name and name not in keys]
    first = dict(zip(table.columns, zip(*table.preview().rows, strict=True), strict=False))
    answers = [metadata.answers_in(first.get(name, ())) for name in others]
    facts = metadata.find_metadata(others, answers, "numeric")
    numeric = [name for k, name in enumerate(others) if k not in facts]
    found = [*filter(names.FORMANT.search, numeric)] or [*filter(None, [table.find(*wanted[2])])]
    if not (found := found or numeric):
        raise InputError("missing_column", f"{table.name} has no numbers. Name them with `form`.")
    return found


def _kind(
    table: Table, word: str, form: str, texts: list[str], options: WordListOptions
) -> DataKind:
    """Transcriptions, unless these are the values of a CLDF StructureDataset."""
    answers = metadata.answers_in(texts)
    if options.notation or metadata.is_phonetic(answers):
        return "transcriptions"
    if (column_key(word), column_key(form)) == ("parameterid", "value"):
        return "categorical"
    if (found := metadata.content(answers)) in ("numbers", "codes"):
        raise metadata.not_transcribed(table.name, sorted(answers), found, form)
    return "transcriptions"


def _forms(
    columns: Columns, form: str, spare: str | None, options: WordListOptions, notes: list[str]
) -> tuple[list[str], bool]:
    """The texts of the cells, and whether they are segmented."""
    texts, segmented = columns[form], column_key(form) in names.SEGMENT_COLUMNS
    if spare and segmented:
        lacking = [k for k, text in enumerate(columns[spare]) if text and not texts[k]]
        if lacking:
            notes.append(f"{len(lacking):,} rows have no {form!r}, so {spare!r} was read instead.")
        if lacking or options.segmented is False:
            return columns[spare], False
    return texts, segmented
