"""Finding what is repeated: whole texts, and lines within a site."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus.spans import running
from isogloss.mapping.parts import Parts
from isogloss.progress import Progress

PARAGRAPH_WORDS = 50
"""A line this long is no menu, and its first copy stays however often it is repeated."""

_BUCKET_LINES = 2_000_000
_ENTRY = np.dtype([("key", "u8"), ("line", "i8"), ("paragraph", "?")])


def duplicates(fingerprints: NDArray[np.uint64], among: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which texts, `among` some, repeat an earlier one of them."""
    found, chosen = among.copy(), np.flatnonzero(among)
    found[chosen[np.unique(fingerprints[chosen], return_index=True)[1]]] = False
    return found


def repeated_lines(
    parts: Parts, among: NDArray[np.bool_], repeats: int, scratch: Path, progress: Progress
) -> NDArray[np.bool_]:
    """For every line of every text, whether to remove it.

    Lines are dealt into files by their hash and their site's, so that each file can be sorted in a
    little memory and all copies of a line meet.
    """
    firsts = running(parts.texts["lines"])
    removed = np.zeros(firsts[-1], bool)
    if not repeats:
        return removed
    buckets = len(removed) // _BUCKET_LINES + 1
    waiting: list[NDArray[np.void]] = []
    held = 0
    for which, lines, _ in parts.runs(text=False):
        progress(which.start / len(among) / 2, "Finding repeated lines")
        own = parts.texts[which]
        groups = np.repeat(own["group"] * among[which], own["lines"])
        chosen = np.flatnonzero(groups)
        entries = np.empty(len(chosen), _ENTRY)
        entries["key"] = lines["hash"][chosen] ^ groups[chosen]
        entries["line"] = chosen + firsts[which.start]
        entries["paragraph"] = lines["words"][chosen] >= PARAGRAPH_WORDS
        waiting.append(entries)
        if (held := held + len(entries)) >= _BUCKET_LINES or which.stop == len(among):
            _deal(np.concatenate(waiting), buckets, scratch)
            waiting, held = [], 0
    for done, path in enumerate(sorted(scratch.glob("bucket-*"))):
        progress(0.5 + done / buckets / 2, "Finding repeated lines")
        removed[_repeated(np.fromfile(path, _ENTRY), firsts, repeats)] = True
        path.unlink()
    return removed


def _deal(entries: NDArray[np.void], buckets: int, scratch: Path) -> None:
    numbers = (entries["key"] % np.uint64(buckets)).astype(np.uint16)
    edges = running(np.bincount(numbers, minlength=buckets))
    entries = entries[np.argsort(numbers, kind="stable")]
    for bucket in np.flatnonzero(np.diff(edges)):
        with (scratch / f"bucket-{bucket}").open("ab") as file:
            entries[edges[bucket] : edges[bucket + 1]].tofile(file)


def _repeated(
    entries: NDArray[np.void], firsts: NDArray[np.int64], repeats: int
) -> NDArray[np.int64]:
    """The lines to remove, of entries that are in the order of their lines."""
    texts = firsts.searchsorted(entries["line"], "right")
    order = np.argsort(entries["key"], kind="stable")
    keys, texts = entries["key"][order], texts[order]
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
