"""Finding what is repeated, in little memory: whole texts, and lines within a site.

Entries are dealt into files by their hash, so that each file can be sorted on its own and all
copies of one thing meet. What is found is marked in a file with a byte for each text or line.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus.spans import running
from isogloss.mapping.lines import Table
from isogloss.scratch import scratch_folder

PARAGRAPH_WORDS = 50
"""A line this long is no menu, and its first copy stays however often it is repeated."""

_BUCKET_LINES = 1_000_000
_TEXT = np.dtype([("key", "u8"), ("text", "i8")])
_LINE = np.dtype([("key", "u8"), ("text", "i8"), ("line", "i8"), ("paragraph", "?")])


def text_entries(texts: Table, first: int, among: NDArray[np.bool_]) -> Table:
    """What `mark_duplicates` needs to know `among` some texts, whose numbers start at `first`."""
    entries = np.empty(int(among.sum()), _TEXT)
    entries["key"], entries["text"] = texts["fingerprint"][among], np.flatnonzero(among) + first
    return entries


def line_entries(
    texts: Table, lines: Table, first_text: int, first_line: int, among: NDArray[np.bool_]
) -> Table:
    """The same for `mark_repeated_lines`. A text of no site has none."""
    groups = np.repeat(texts["group"] * among, texts["lines"])
    chosen = np.flatnonzero(groups)
    entries = np.empty(len(chosen), _LINE)
    entries["key"], entries["line"] = lines["hash"][chosen] ^ groups[chosen], chosen + first_line
    entries["text"] = np.repeat(np.arange(len(texts)) + first_text, texts["lines"])[chosen]
    entries["paragraph"] = lines["words"][chosen] >= PARAGRAPH_WORDS
    return entries


def mark_duplicates(entries: Iterable[Table], texts: int, path: Path) -> None:
    """Mark each of so many texts that repeats an earlier one."""
    marks = _marks(path, texts)
    for bucket in _buckets(entries, texts):
        later = np.ones(len(bucket), bool)
        later[np.unique(bucket["key"], return_index=True)[1]] = False
        marks[bucket["text"][later]] = True


def mark_repeated_lines(entries: Iterable[Table], lines: int, repeats: int, path: Path) -> None:
    """Mark each of so many lines that is to be removed."""
    marks = _marks(path, lines)
    for bucket in _buckets(entries, lines) if repeats else ():
        marks[_repeated(bucket, repeats)] = True


def marked(path: Path, first: int, count: int) -> NDArray[np.bool_]:
    return np.fromfile(path, bool, count, offset=first)


def _marks(path: Path, count: int) -> NDArray[np.bool_]:
    return np.memmap(path, bool, "w+", shape=max(count, 1))


def _buckets(entries: Iterable[Table], most: int) -> Iterator[Table]:
    """The entries in sets that share no key, each in its first order."""
    count, waiting, held = most // _BUCKET_LINES + 1, [], 0
    with scratch_folder() as scratch:
        for own in filter(len, entries):
            waiting.append(own)
            kind = own.dtype
            if (held := held + len(own)) >= _BUCKET_LINES // 4:
                _deal(np.concatenate(waiting), count, scratch)
                waiting, held = [], 0
        if waiting:
            _deal(np.concatenate(waiting), count, scratch)
        for path in list(scratch.iterdir()):
            yield np.fromfile(path, kind)
            path.unlink()


def _deal(entries: Table, buckets: int, scratch: Path) -> None:
    numbers = (entries["key"] % np.uint64(buckets)).astype(np.min_scalar_type(buckets))
    edges = running(np.bincount(numbers, minlength=buckets))
    entries = entries[np.argsort(numbers, kind="stable")]
    for bucket in np.flatnonzero(np.diff(edges)):
        with (scratch / str(bucket)).open("ab") as file:
            entries[edges[bucket] : edges[bucket + 1]].tofile(file)


def _repeated(entries: Table, repeats: int) -> NDArray[np.int64]:
    """The lines to remove, of entries that are in the order of their lines."""
    order = np.argsort(entries["key"], kind="stable")
    keys, texts = entries["key"][order], entries["text"][order]
    starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
    sizes = np.diff(starts, append=len(keys))
    another_text = np.append(True, texts[1:] != texts[:-1])
    another_text[starts] = True
    common = np.add.reduceat(another_text, starts, dtype=np.int64) >= max(repeats, 2)
    # Within the first text that has it, a line may recur: a refrain, or a short answer.
    later = texts != np.repeat(texts[starts], sizes)
    everywhere = np.repeat(common & ~entries["paragraph"][order[starts]], sizes)
    found: NDArray[np.int64] = entries["line"][order[later | everywhere]]
    return found
