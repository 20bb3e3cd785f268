"""From a user's files to a corpus."""

import hashlib
import io
import os
from collections import Counter
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus import documents as stored
from isogloss.corpus.collecting import Collector
from isogloss.corpus.documents import SPLITS, TEXT_FILE, Corpus, Index
from isogloss.corpus.languages import identify
from isogloss.corpus.layouts import arrange, read_rows
from isogloss.corpus.remarks import remarks
from isogloss.corpus.spans import Positions, gather, running, runs
from isogloss.errors import InputError, listed
from isogloss.files import FileLike, Source, as_sources
from isogloss.progress import Progress, part, silent
from isogloss.schemas.text.corpora import CorpusOptions, CorpusSummary


def read_corpus(
    *files: FileLike,
    options: CorpusOptions | None = None,
    progress: Progress = silent,
    folder: str | os.PathLike[str] | None = None,
    labelled: bool = True,
) -> Corpus:
    """Read tables, CoNLL-U, or folders with a folder of text files for each variety.

    Args:
        folder: Where to save the corpus as it is read. Its text is then never all in memory.
        labelled: Whether a row needs a variety to be kept.
    """
    sources, options = as_sources(*files), options or CorpusOptions()
    if folder is None:
        return _read(sources, options, progress, io.BytesIO(), labelled)
    path = Path(folder) / TEXT_FILE
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x+b") as text:
            corpus = _read(sources, options, progress, text, labelled)
    except FileExistsError:
        raise InputError("folder_in_use", f"{str(folder)!r} already holds a corpus.") from None
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    corpus.save(folder)
    return Corpus.load(folder)


def _read(
    sources: list[Source],
    options: CorpusOptions,
    progress: Progress,
    text: io.BytesIO | io.BufferedRandom,
    labelled: bool,
) -> Corpus:
    collector = Collector(text)
    warnings = _collect(collector, sources, options, part(progress, 0, 0.9), labelled)
    where = sources[0].name if len(sources) == 1 else "these files"
    if not collector.rows:
        raise InputError("no_text", f"There is no text in {where}.")

    progress(0.9, "Finding duplicates")
    index, counts = _select(collector, text, labelled, where)
    names, label_sets, index = _sort_labels(collector, index)
    text.flush()
    text.seek(0)
    hashed = hashlib.file_digest(text, "sha256").digest()
    data = (
        np.frombuffer(text.getvalue(), np.uint8)
        if isinstance(text, io.BytesIO)
        else stored.map_text(Path(text.name))
    )
    progress(0.95, "Counting")
    words = stored.document_words(index)
    language, detected = _language(options, collector.languages, data, index, warnings)
    in_split = {name: index.splits == code for code, name in enumerate(SPLITS)}
    summary = CorpusSummary(
        **stored.size(index.groups, words).model_dump(),
        **counts,
        digest=stored.digest(hashed, index, label_sets, names),
        files=[source.name for source in sources[:100]],
        language=language,
        language_detected=detected,
        varieties=stored.variety_sizes(index, label_sets, names),
        label_lists=any(len(labels) > 1 for labels in label_sets),
        splits={
            name: stored.size(index.groups[own], words[own])
            for name, own in in_split.items()
            if own.any()
        },
        registers=collector.registers.names,
        sources=collector.sources,
        group_column=options.group or collector.group_column,
        merged_labels=collector.varieties.merged(),
        warnings=warnings,
    )
    summary.warnings.extend(remarks(summary))
    progress(1.0, "Read")
    return Corpus(data, index, label_sets, summary)


def _collect(
    collector: Collector,
    sources: list[Source],
    options: CorpusOptions,
    progress: Progress,
    labelled: bool,
) -> list[str]:
    """Read every row, and return warnings."""
    files, skipped = arrange(sources, labelled)
    notes: dict[str, None] = {}
    if skipped:
        names = listed([name.rpartition("/")[2] for name in skipped], 5)
        notes[f"These files are not data, and were left out: {names}."] = None
    before = running(np.array([file.source.path.stat().st_size + 1 for file in files], np.int64))
    edges = (before / max(before[-1], 1)).tolist()
    for file, start, end in zip(files, edges, edges[1:], strict=False):
        for rows in read_rows(file, options, labelled):
            collector.add(rows, file)
            notes |= dict.fromkeys(rows.notes)
            progress(start + rows.share * (end - start), f"Reading {file.source.name}")
    if options.group and collector.rows and not collector.group_column:
        raise InputError(
            "missing_column", f"No row has a value in {options.group!r}. Check `group`."
        )
    return list(notes)


def _select(
    collector: Collector, text: IO[bytes], labelled: bool, where: str
) -> tuple[Index, dict[str, int]]:
    """Drop empty, unlabelled and repeated rows from the arrays and the text, and count them."""
    found, labels, splits = (
        collector.take_scan(),
        collector.take("label_sets"),
        collector.take("splits"),
    )
    if not found.words.any():
        raise InputError("no_text", f"There is no text in {where}: no row has a word.")
    empty = found.fingerprints == 0
    unlabelled = ~empty & (labels < 0) & labelled
    usable = np.flatnonzero(~empty & ~unlabelled)
    if not len(usable):
        message = (
            f"No text in {where} has a variety. Fill in that column, or name it with `variety`."
        )
        raise InputError("no_labels", message)

    ordered = np.sort(found.fingerprints[usable])
    twins = usable[np.isin(found.fingerprints[usable], ordered[1:][ordered[1:] == ordered[:-1]])]
    # Of equal rows, the one in `test` stays, so that the file's own test set is the one scored.
    twins = twins[np.lexsort((-splits[twins], labels[twins], found.fingerprints[twins]))]
    same_text = found.fingerprints[twins[1:]] == found.fingerprints[twins[:-1]]
    same_label = labels[twins[1:]] == labels[twins[:-1]]
    kept = np.zeros(collector.rows, bool)
    kept[usable] = True
    kept[twins[1:][same_text & same_label]] = False

    sentences = np.repeat(kept, found.sentences)
    if not kept.all():
        offsets = running(found.bytes)[running(found.sentences)]
        _compact(text, offsets, kept)
    index = Index(
        label_sets=labels[kept],
        groups=_renumber(collector.take("groups")[kept]),
        registers=collector.take("registers")[kept],
        splits=splits[kept],
        fingerprints=found.fingerprints[kept],
        sentences=running(found.sentences[kept]),
        bytes_before=running(found.bytes[sentences]),
        words_before=running(found.words[sentences]),
        sources=collector.take("sources")[kept]
        if collector.sources
        else np.full(kept.sum(), -1, np.int32),
    )
    counts = {
        "rows": collector.rows,
        "kept": kept.sum(),
        "empty": empty.sum(),
        "unlabelled": unlabelled.sum(),
        "duplicated": (same_text & same_label).sum(),
        "conflicting": (same_text & ~same_label).sum(),
    }
    return index, {name: int(count) for name, count in counts.items()}


def _compact(text: IO[bytes], offsets: Positions, kept: NDArray[np.bool_]) -> None:
    """Close up the text where rows were dropped, a few megabytes at a time."""
    end = 0
    for run in runs(offsets, 4 << 20):
        start, rows = int(offsets[run.start]), np.flatnonzero(kept[run]) + run.start
        text.seek(start)
        block = np.frombuffer(text.read(int(offsets[run.stop]) - start), np.uint8)
        text.seek(end)
        end += text.write(gather(block, offsets[rows] - start, offsets[rows + 1] - start)[0].data)
    text.truncate(end)


def _renumber(keys: NDArray[np.int64]) -> NDArray[np.int32]:
    """Number distinct keys from 0, as they first appear."""
    _, firsts, codes = np.unique(keys, return_index=True, return_inverse=True)
    is_first = np.zeros(len(keys), bool)
    is_first[firsts] = True
    return (np.cumsum(is_first, dtype=np.int32) - 1)[firsts][codes]


def _sort_labels(collector: Collector, index: Index) -> tuple[list[str], list[list[int]], Index]:
    """The varieties that kept some text, sorted, and the label sets renumbered to match."""
    spelt, seen = collector.varieties.names, list(collector.label_sets)
    used = np.flatnonzero(np.bincount(index.label_sets + 1)[1:]).tolist()
    names = sorted({spelt[label] for code in used for label in seen[code]})
    places = {name: place for place, name in enumerate(names)}
    sets = sorted((sorted(places[spelt[label]] for label in seen[code]), code) for code in used)
    codes = np.full(len(seen) + 1, -1, np.int32)
    codes[[code for _, code in sets]] = range(len(sets))
    return names, [labels for labels, _ in sets], index._replace(label_sets=codes[index.label_sets])


def _language(
    options: CorpusOptions,
    cells: Counter[str],
    data: NDArray[np.uint8],
    index: Index,
    warnings: list[str],
) -> tuple[str | None, bool]:
    """The main language, and whether it had to be detected."""
    if options.language:
        return _code(options.language) or options.language.lower(), False
    votes = Counter[str]()
    for cell, count in cells.items():
        if code := _code(cell):
            votes[code] += count
    if detected := not votes:
        # Stretches from all through the text, so that short rows count too.
        starts = range(0, len(data), max(len(data) // 100, 300))
        probes = [data[at : at + 300].tobytes().decode(errors="ignore") for at in starts]
        votes.update(filter(None, identify(probes)))
    if not votes:
        return None, True
    (main, _), *others = votes.most_common()
    if others and others[0][1] > max(2, votes.total() / 5):
        warnings.append(
            f"The corpus is mostly in {main!r}, and {others[0][1] / votes.total():.0%} is in "
            f"{others[0][0]!r}. A model is meant for the varieties of one language."
        )
    return main, detected


def _code(name: str) -> str | None:
    """`pt` for `pt`, `PT-br` or `por`. Anything that is not a code is left to detection."""
    code = name.lower().replace("_", "-").partition("-")[0]
    return _TWO_LETTERS.get(code, code if len(code) in (2, 3) and code.isalpha() else None)


_TWO_LETTERS = {
    name: code
    for code, names in {
        "ar": "ara arb arz ary arabic",
        "de": "deu ger german",
        "en": "eng english",
        "es": "spa spanish",
        "fr": "fra fre french",
        "pt": "por portuguese",
        "ru": "rus russian",
    }.items()
    for name in names.split()
}
