"""Reading a word list, and saying what was found in it."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import PurePosixPath

import numpy as np
import orjson

from isogloss import limits
from isogloss.arrays import Codes
from isogloss.errors import InputError, listed
from isogloss.files import FileLike, Source
from isogloss.phonetics.sounds import xsampa
from isogloss.phonetics.wordlists import cldf
from isogloss.phonetics.wordlists.geography import Geography, degrees, placed, read_coordinates
from isogloss.phonetics.wordlists.layouts import Cells, read_cells
from isogloss.phonetics.wordlists.names import told_apart
from isogloss.phonetics.wordlists.wordlist import WordList
from isogloss.schemas.phonetics.alignments import Inventory, Notation
from isogloss.schemas.phonetics.wordlists import (
    CoordinateOptions,
    Place,
    WordListOptions,
    WordListSummary,
)
from isogloss.tables import fold, open_table

_SEPARATORS = re.compile(r"(?<!_)/|[,;] | ~ |\n")
_SEGMENTED_SEPARATORS = re.compile(r" [/~] |\n")
_DASHES = ("-", "–", "—", "--")


def read_wordlist(
    *files: FileLike,
    options: WordListOptions | None = None,
    coordinates: FileLike | None = None,
    coordinate_options: CoordinateOptions | None = None,
) -> WordList:
    """Read one table (Gabmap's, its transpose, or a long one), or the files of a CLDF Wordlist.

    `coordinates` is KML or a table. Without it, those in the word list itself are used.
    """
    options, sources = options or WordListOptions(), cldf.dataset_files(*files)
    cells = read_cells(sources[0], options) if len(sources) == 1 else _dataset(sources, options)
    _leave_out(cells, options.skip)
    limits.check(len(cells.sites), limits.SITES, "sites", "If they are words, give `layout`.")
    size = len(cells.sites) * len(cells.words)
    limits.check(size, limits.WORDLIST_CELLS, "sites times words", "Check `site` and `word`.")
    if options.segmented is not None:
        cells.segmented = options.segmented
    forms, entries = _entries(cells, options)
    if not forms:
        raise InputError("not_a_wordlist", f"{cells.table.file} has no forms.")
    notation = options.notation or ("xsampa" if xsampa.looks_like_xsampa(forms) else "ipa")
    if notation == "xsampa":
        forms = list(map(xsampa.to_ipa, forms))
        if not options.notation:
            cells.notes.append("The forms were read as X-SAMPA. If not, set `notation` to ipa.")
    if coordinates is not None:
        cells.geography = read_coordinates(coordinates, coordinate_options, cells.sites)
    summary = _summary(cells, forms, entries, notation, options)
    draft = WordList(summary, forms, entries, cells.geography or Geography())
    return replace(draft, summary=summary.model_copy(update={"inventory": draft.inventory()}))


def _dataset(sources: Sequence[Source], options: WordListOptions) -> Cells:
    """A CLDF Wordlist, with names for its ids."""
    by_name = {PurePosixPath(source.name).name: source for source in sources}
    tables = {role: t for role, t in cldf.components(sources).items() if t.file in by_name}
    if "FormTable" not in tables:
        raise InputError(
            "not_a_wordlist",
            f"Give one table, or the files of a CLDF Wordlist, not {listed(list(by_name))}. "
            "Coordinates go with `coordinates`.",
        )
    known = tables["FormTable"].columns
    chosen = {
        "layout": "long",
        "site": options.site or known.get("languageReference"),
        "word": options.word or known.get("parameterReference"),
    }
    if known.get("segments", "Segments") != "Segments" or known.get("form", "Form") != "Form":
        chosen["form"] = options.form or known.get("segments") or known["form"]
    cells = read_cells(by_name[tables["FormTable"].file], options.model_copy(update=chosen))
    cells.layout = "cldf"
    cells.segmented |= "form" in chosen and chosen["form"] == known.get("segments")
    for role, ids in (("LanguageTable", cells.sites), ("ParameterTable", cells.words)):
        if role not in tables:
            continue
        wanted = [tables[role].columns.get(c, c) for c in ("id", "name", "longitude", "latitude")]
        with open_table(by_name[tables[role].file], expect=wanted) as table:
            columns = table.read(*wanted)
        called = dict(zip(columns[wanted[0]], columns[wanted[1]], strict=True))
        names, repeated = told_apart([called.get(key) or key for key in ids])
        if role == "ParameterTable":
            cells.words, cells.repeated_words = names, repeated
            continue
        by_id = placed(columns[wanted[0]], degrees(columns, *wanted[2:]), table.name)
        cells.sites, cells.repeated_sites = names, repeated
        cells.geography = placed(names, by_id.locate(ids), table.name)
    return cells


def _leave_out(cells: Cells, skip: Sequence[str]) -> None:
    unwanted = set(map(fold, skip))
    if absent := unwanted - set(map(fold, chain(cells.sites, cells.words, cells.table.columns))):
        raise InputError("unknown_name", f"There is no {listed(sorted(absent))} to skip.")
    for names, codes in ((cells.sites, cells.site_codes), (cells.words, cells.word_codes)):
        kept = np.array([*(fold(name) not in unwanted for name in names), False])
        codes[:] = np.where(kept, np.cumsum(kept) - 1, -1)[codes]
        names[:] = [name for name, keep in zip(names, kept, strict=False) if keep]


def _entries(cells: Cells, options: WordListOptions) -> tuple[list[str], Codes]:
    """The different forms, and a row of site, word and form for each answer."""
    pattern = _SEGMENTED_SEPARATORS if cells.segmented else _SEPARATORS
    if options.separator:
        pattern = re.compile(re.escape(options.separator))
    named = np.flatnonzero((cells.site_codes >= 0) & (cells.word_codes >= 0))
    named = named[np.lexsort((cells.site_codes[named], cells.word_codes[named]))]
    texts = list(map(cells.texts.__getitem__, named.tolist()))
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    kinds = np.fromiter(map(numbers.__getitem__, texts), np.int64, len(texts))
    missing = {"", *_DASHES, *options.missing}
    answers = [
        [form for form in map(str.strip, pattern.split(text)) if form not in missing]
        if text not in missing
        else []
        for text in numbers
    ]
    if marks := [text for text, found in zip(numbers, answers, strict=True) if text and not found]:
        count = np.isin(kinds, [numbers[mark] for mark in marks]).sum()
        cells.notes.append(f"{count:,} cells with only {listed(marks)} count as gaps.")
    flat = list(chain.from_iterable(answers))
    forms = {form: number for number, form in enumerate(dict.fromkeys(flat))}
    sizes = np.fromiter(map(len, answers), np.int64, len(answers))
    counts = sizes[kinds]
    limits.check(int(counts.sum()), limits.WORDLIST_CELLS, "forms", "Use fewer words.")
    # The place in `flat` of each answer: its cell's start there, plus its rank in the cell.
    places = np.repeat(np.cumsum(sizes)[kinds] - np.cumsum(counts), counts) + np.arange(
        counts.sum()
    )
    codes = np.fromiter(map(forms.__getitem__, flat), np.int32, len(flat))[places]
    owners = np.repeat(named, counts)
    return list(forms), np.column_stack([cells.site_codes[owners], cells.word_codes[owners], codes])


def _summary(
    cells: Cells, forms: list[str], entries: Codes, notation: Notation, options: WordListOptions
) -> WordListSummary:
    shape = len(cells.sites), len(cells.words)
    answers = np.bincount(
        np.ravel_multi_index(tuple(entries.T[:2]), shape), minlength=np.prod(shape)
    )
    site, word = np.unravel_index(answers.argmax(), shape)
    where = f"forms of {cells.words[word]!r} at {cells.sites[site]!r}"
    limits.check(int(answers.max()), limits.CELL_FORMS, where, "Check `site` and `word`.")
    present = answers.reshape(shape) > 0
    points = (cells.geography or Geography()).locate(cells.sites)
    places = [
        Place(site=name, words=words, **({} if np.isnan(x) else {"longitude": x, "latitude": y}))
        for name, words, (x, y) in zip(cells.sites, present.sum(1), points, strict=True)
    ]
    unplaced = [place.site for place in places if place.latitude is None]
    fate = "were merged" if options.repeats == "merge" else "were kept apart, with (2) added"
    lone = [word for word, sites in zip(cells.words, present.sum(0), strict=True) if sites < 2]
    findings = {
        f"Sites with a repeated name {fate}": cells.repeated_sites,
        f"Words with a repeated name {fate}": cells.repeated_words,
        "Names that differ only in case or spaces were merged": [m.label for m in cells.merged],
        "Sites with no forms": [place.site for place in places if not place.words],
        "Words that fewer than two sites have add nothing": lone,
        "Sites without coordinates": unplaced if cells.geography else [],
    }
    content = orjson.dumps([cells.sites, cells.words, forms]) + entries.astype("<i4").tobytes()
    return WordListSummary(
        file=cells.table.file,
        digest=hashlib.sha256(content).hexdigest(),
        layout=cells.layout,
        notation=notation,
        segmented=cells.segmented,
        sound_rules=2,
        table=cells.table,
        sites=places,
        words=cells.words,
        forms=len(entries),
        gaps=int((~present).sum()),
        cells_with_variants=int((answers > 1).sum()),
        repeated_sites=cells.repeated_sites,
        repeated_words=cells.repeated_words,
        merged_labels=cells.merged,
        sites_without_coordinates=unplaced,
        inventory=Inventory(segments=[], ignored=[]),
        notes=cells.notes + [f"{what}: {listed(who)}." for what, who in findings.items() if who],
    )
