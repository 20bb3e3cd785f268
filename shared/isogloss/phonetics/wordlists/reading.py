"""Reading a word list, and saying what was found in it."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import PurePosixPath

import numpy as np
import orjson

from isogloss import limits
from isogloss.errors import InputError, listed
from isogloss.files import FileLike, Source
from isogloss.phonetics.acoustics.sound import Sound
from isogloss.phonetics.wordlists import cldf
from isogloss.phonetics.wordlists.doubts import site_doubts, summed_up, symbol_doubts
from isogloss.phonetics.wordlists.files import is_sound, is_sound_zip, wordlist_files
from isogloss.phonetics.wordlists.geography import Geography, degrees, placed, read_coordinates
from isogloss.phonetics.wordlists.names import recording_tags, told_apart
from isogloss.phonetics.wordlists.outlines import read_outline
from isogloss.phonetics.wordlists.readers.answers import Answers, answers_of
from isogloss.phonetics.wordlists.readers.cells import Cells
from isogloss.phonetics.wordlists.readers.layouts import read_cells
from isogloss.phonetics.wordlists.readers.metadata import is_phonetic
from isogloss.phonetics.wordlists.readers.recordings import read_recordings
from isogloss.phonetics.wordlists.wordlist import WordList
from isogloss.schemas.phonetics.alignments import Inventory
from isogloss.schemas.phonetics.wordlists import (
    CoordinateOptions,
    Place,
    WordListOptions,
    WordListSummary,
)
from isogloss.tables import TOTALS, fold, open_table


def read_wordlist(
    *files: FileLike,
    options: WordListOptions | None = None,
    coordinates: FileLike | None = None,
    coordinate_options: CoordinateOptions | None = None,
    outline: FileLike | None = None,
) -> WordList:
    """Read a table (Gabmap's, its transpose or a long one), CLDF, a matrix or recordings.

    `coordinates` is KML or a table. Without it, those in the word list itself are used.
    `outline` is KML or GeoJSON, and replaces the base map.
    """
    options = options or WordListOptions()
    cells = _cells(wordlist_files(*files, kind=options.kind), options)
    totals = _totals(cells)
    cells.notes += [f"Rows of totals were left out: {listed(totals)}."] * bool(totals)
    _leave_out(cells, [*options.skip, *totals])
    limits.check(len(cells.sites), limits.SITES, "sites", "If they are words, give `layout`.")
    size = len(cells.sites) * len(cells.words)
    limits.check(size, limits.WORDLIST_CELLS, "sites times words", "Check `site` and `word`.")
    if options.segmented is not None and cells.kind == "transcriptions":
        cells.segmented = options.segmented
    answers = answers_of(cells, options)
    if not answers.forms and cells.matrix is None:
        aside = cells.roles.metadata
        cause = f" These were taken for metadata: {listed(aside)}. Check `kind`." * bool(aside)
        raise InputError("not_a_wordlist", f"{cells.file} has no forms.{cause}")
    if coordinates is not None:
        cells.geography = read_coordinates(coordinates, coordinate_options, cells.sites)
    if outline is not None:
        polygons, lines = read_outline(outline)
        cells.geography = replace(cells.geography or Geography(), outline=polygons, borders=lines)
    sound = cells.sound and cells.sound.take(answers.cells.tolist())
    draft = WordList(
        _summary(cells, answers, sound, options),
        answers.forms,
        answers.entries,
        cells.geography or Geography(),
        speakers=None if cells.speaker_codes is None else cells.speaker_codes[answers.cells],
        matrix=cells.matrix,
        sound=sound,
    )
    doubts = answers.doubts + site_doubts(draft)
    found = {
        "inventory": draft.inventory(),
        "doubts": symbol_doubts(draft) + doubts,
        "notes": [*draft.summary.notes, *summed_up(doubts), *_remarks(draft, options)],
    }
    return replace(draft, summary=draft.summary.model_copy(update=found))


def _cells(sources: Sequence[Source], options: WordListOptions) -> Cells:
    names = [source.name for source in sources]
    audible = all(is_sound(name) or is_sound_zip(name) for name in names)
    if not sources:
        raise InputError("not_a_wordlist", "Give the file of a word list.")
    if options.kind == "sound" or (audible and not options.kind):
        return read_recordings(sources, options)
    if len(sources) > 1 or cldf.is_metadata(names[0]):
        return _dataset(sources, options)
    return read_cells(sources[0], options)


def _dataset(sources: Sequence[Source], options: WordListOptions) -> Cells:
    """A CLDF dataset, with names for its ids."""
    by_name = {PurePosixPath(source.name).name.removesuffix(".zip"): source for source in sources}
    tables = {role: t for role, t in cldf.components(sources).items() if t.file in by_name}
    data = next((role for role in cldf.data_roles(options.kind) if role in tables), None)
    if data is None or options.kind == "matrix":
        raise InputError(
            "not_a_wordlist",
            f"Give one table, or the files of a CLDF dataset, not {listed(list(by_name))}. "
            "Coordinates go with `coordinates`.",
        )
    known = tables[data].columns
    chosen = {
        "layout": "long",
        "site": options.site or known.get("languageReference"),
        "word": options.word or known.get("parameterReference"),
    }
    if data == "ValueTable":
        chosen |= {
            "kind": options.kind or "categorical",
            "form": options.form or known.get("value"),
        }
    elif options.kind == "categorical":
        chosen["form"] = options.form or known.get("form", "Form")
    elif known.get("segments", "Segments") != "Segments" or known.get("form", "Form") != "Form":
        chosen["form"] = options.form or known.get("segments") or known["form"]
    cells = read_cells(by_name[tables[data].file], options.model_copy(update=chosen))
    cells.layout = "cldf"
    cells.segmented |= chosen.get("form", "") == known.get("segments", "?")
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


def _totals(cells: Cells) -> list[str]:
    """Rows of sums or counts. Where answers are words, a site called Sum has some."""
    named = [k for k, site in enumerate(cells.sites) if fold(site) in TOTALS]
    if cells.kind in ("transcriptions", "categorical"):
        own = {k: [cells.texts[at] for at in np.flatnonzero(cells.site_codes == k)] for k in named}
        return [cells.sites[k] for k in named if not any(map(str.isalpha, "".join(own[k])))]
    return [cells.sites[k] for k in named if cells.kind == "numeric"]


def _leave_out(cells: Cells, skip: Sequence[str]) -> None:
    unwanted = set(map(fold, skip))
    others = chain(cells.roles.metadata, cells.table.columns if cells.table else ())
    if absent := unwanted - set(map(fold, chain(cells.sites, cells.words, others))):
        raise InputError("unknown_name", f"There is no {listed(sorted(absent))} to skip.")
    if cells.matrix is not None and skip:
        rows = [k for k, site in enumerate(cells.sites) if fold(site) not in unwanted]
        cells.matrix = cells.matrix[np.ix_(rows, rows)]
    for names, codes in ((cells.sites, cells.site_codes), (cells.words, cells.word_codes)):
        kept = np.array([*(fold(name) not in unwanted for name in names), False])
        codes[:] = np.where(kept, np.cumsum(kept) - 1, -1)[codes]
        names[:] = [name for name, keep in zip(names, kept, strict=False) if keep]


def _remarks(wordlist: WordList, options: WordListOptions) -> Iterator[str]:
    """What the forms suggest about the choice of kind."""
    forms = wordlist.forms
    if wordlist.kind == "categorical":
        if not options.separator and (joined := [f for f in forms if re.search("[,;/|]", f)]):
            yield f"Unless you give `separator`, {joined[0][:40]!r} is one answer."
        words, given = np.unique(wordlist.entries[:, 1:], axis=0).T.tolist()
        seen: dict[tuple[int, str], str] = {}
        for word, form in zip(words, map(forms.__getitem__, given), strict=True):
            if (twin := seen.setdefault((word, fold(form)), form)) != form:
                yield f"Answers such as {twin!r} and {form!r} differ, unless you `merge` them."
                return
    assumed_ipa = wordlist.summary.notation == "ipa" and not (options.kind or options.notation)
    if wordlist.kind == "transcriptions" and assumed_ipa and not is_phonetic(forms):
        yield (
            "The forms have few phonetic symbols, but were compared as sounds. If they are answers "
            "that are either the same or different, set `kind` to categorical."
        )


def _summary(
    cells: Cells, found: Answers, sound: Sound | None, options: WordListOptions
) -> WordListSummary:
    entries, shape = found.entries, (len(cells.sites), len(cells.words))
    keys = entries[:, 0].astype(np.int64) * shape[1] + entries[:, 1]
    answers = np.bincount(keys, minlength=np.prod(shape))
    if cells.kind in ("transcriptions", "sound"):  # whose variants are paired up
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
        "Sites with no forms": [place.site for place in places if shape[1] and not place.words],
        "Words that fewer than two sites have add nothing": lone,
        "Sites without coordinates": unplaced if cells.geography else [],
    }
    digest = hashlib.sha256(orjson.dumps([cells.sites, cells.words, found.forms]))
    for array in (
        entries.astype("<i4"),
        cells.speaker_codes,
        cells.matrix,
        sound and sound.samples,
    ):
        digest.update(b"" if array is None else np.ascontiguousarray(array).data)
    tags = recording_tags(cells.sites) or recording_tags(cells.words)
    return WordListSummary(
        file=cells.file,
        digest=digest.hexdigest(),
        data_kind=cells.kind,
        layout=cells.layout,
        roles=cells.roles,
        notation=found.notation,
        segmented=cells.segmented,
        sound_rules=2,
        table=cells.table,
        recordings=tags if cells.kind == "transcriptions" else [],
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
