"""A file of texts as matched rows: each original, and its rewrites."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from operator import length_hint
from pathlib import Path
from typing import Any

from isogloss import rewriting, tables
from isogloss.display import Rows
from isogloss.errors import InputError
from isogloss.files import FileLike, Source, as_source
from isogloss.progress import Progress, silent
from isogloss.rewriting.labels import Pointer, pointers
from isogloss.rewriting.profiles import choose, language_code
from isogloss.schemas.models.requests import TextFileOptions
from isogloss.schemas.text.rewrites import ORIGINAL, Rewrite, RewriteOptions, Span

Rewriter = Callable[[list[str], RewriteOptions, list[list[Span]]], list[list[Rewrite]]]

_OURS = ("pair", "variety", "text", "edits", "synthetic")
_ROWS_AT_ONCE = 2_000


@dataclass(frozen=True)
class Original:
    """A text with the other cells of its row."""

    row: int
    text: str
    cells: dict[str, str]
    pointers: list[Pointer]

    @classmethod
    def of(cls, row: int, text: str, cells: dict[str, str], file: str) -> "Original":
        return cls(row, text, cells, list(pointers(text, cells, f"row {row} of {file}")))

    @property
    def spans(self) -> list[Span]:
        return [span for pointer in self.pointers for span in pointer.spans]

    def cells_for(self, rewrite: Rewrite) -> dict[str, str]:
        """The other cells, with their labels moved to fit a rewrite."""
        spans, text = iter(rewrite.spans), rewrite.text
        own = self.pointers if rewrite.edits else []
        return self.cells | {
            p.column: p.moved(text, list(islice(spans, len(p.spans)))) for p in own
        }


class RewrittenRows(Rows[dict[str, Any]]):
    """Rows with `pair`, `variety`, `text`, `edits`, `synthetic` and the file's other columns."""

    def changed(self) -> dict[str, tuple[int, int]]:
        """For each variety, how many texts changed, and of how many."""
        texts = Counter(row["variety"] for row in self if row["synthetic"])
        changed = Counter(row["variety"] for row in self if row["edits"])
        return {variety: (changed[variety], count) for variety, count in texts.items()}

    @property
    def notes(self) -> list[str]:
        pairs = Counter(row["pair"] for row in self)
        alone = [pair for pair, count in pairs.items() if count == 1]
        return [other_language_note(alone)] if alone else []

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `.csv`, `.tsv`, `.xlsx` or `.jsonl`."""
        _save(iter(self), path)


def other_language_note(rows: Sequence[int]) -> str:
    return (
        f"Texts that are in no language of the chosen varieties were not rewritten: {len(rows):,}, "
        f"the first in row {rows[0]}. If they are in one, set `language`."
    )


def rewrite_file(
    file: FileLike,
    options: RewriteOptions,
    reading: TextFileOptions | None = None,
    progress: Progress = silent,
    rewriter: Rewriter | None = None,
) -> RewrittenRows:
    """Rewrite a table's column of texts, or the lines of a `.txt`. `pair` is the text's row."""
    source = as_source(file)
    originals = list(_read(source, reading or TextFileOptions()))
    return RewrittenRows(_rows(originals, options, source.name, progress, rewriter))


def write_rewritten(
    file: FileLike, options: RewriteOptions, reading: TextFileOptions, path: Path
) -> None:
    """Save what `rewrite_file` gives, holding only a few rows at a time."""
    source = as_source(file)
    _save(_rows(_read(source, reading), options, source.name), path)


def _save(rows: Iterator[dict[str, Any]], path: str | os.PathLike[str]) -> None:
    first = next(rows)
    tables.write_table(path, list(first), (list(row.values()) for row in chain([first], rows)))


def _rows(
    originals: Iterable[Original],
    options: RewriteOptions,
    file: str,
    progress: Progress = silent,
    rewriter: Rewriter | None = None,
) -> Iterator[dict[str, Any]]:
    names = None
    for original, own in rewrite_originals(originals, options, progress, rewriter):
        names = names or (*_OURS, *_renamed(list(original.cells)))
        versions: list[tuple[Any, ...]] = [(ORIGINAL, original.text, [], False, original.cells)]
        versions += [
            (r.variety, r.text, list(map(dict, r.edits)), True, original.cells_for(r)) for r in own
        ]
        for *ours, cells in versions:
            yield dict(zip(names, (original.row, *ours, *cells.values()), strict=True))
    if names is None:
        raise InputError("no_text", f"{file} holds no texts.")


def rewrite_originals(
    originals: Iterable[Original],
    options: RewriteOptions,
    progress: Progress = silent,
    rewriter: Rewriter | None = None,
) -> Iterator[tuple[Original, list[Rewrite]]]:
    """Each row with its rewrites, in the language of its `language` cell if it has one."""
    wanted = {profile.language for profile in choose(options.into, options.rule)}
    total, rest, done, rewritten = length_hint(originals), iter(originals), 0, False
    while run := list(islice(rest, _ROWS_AT_ONCE)):
        progress(done / total if total else 0, "rewriting")
        column = next((name for name in run[0].cells if tables.fold(name) == "language"), "")
        by_language = defaultdict(list)
        for at, original in enumerate(run):
            stated = language_code(original.cells[column]) if column else ""
            if options.language or not stated or stated in wanted:
                by_language[options.language or stated or None].append(at)
        found: dict[int, list[Rewrite]] = {}
        for language, places in by_language.items():
            chosen = options.model_copy(update={"language": language})
            texts, spans = [run[at].text for at in places], [run[at].spans for at in places]
            found |= zip(places, (rewriter or rewriting.rewrite)(texts, chosen, spans), strict=True)
        done, rewritten = done + len(run), rewritten or any(found.values())
        yield from ((original, found.get(at, [])) for at, original in enumerate(run))
    if done and not rewritten:
        raise InputError(
            "other_language",
            f"No text is in the language of the chosen varieties ({', '.join(sorted(wanted))}). "
            "Choose others or, if the texts are in that language, set `language`.",
        )


def _read(source: Source, options: TextFileOptions) -> Iterator[Original]:
    if tables.suffix(source.name) == ".txt" and options.text is None:
        lines = enumerate(tables.read_lines(source, options.encoding), 1)
        yield from (Original(row, line, {}, []) for row, line in lines if line.strip())
        return
    wanted = options.text or "text"
    with tables.open_table(source, options, expect=[wanted], nfc=False) as table:
        column = table.require(wanted, option="`text`")
        names = [name or f"column_{at}" for at, name in enumerate(table.columns, 1)]
        if twice := [name for name, count in Counter(names).items() if count > 1]:
            table.find(twice[0])
        for row, values in table:
            cells = dict(zip(names, values, strict=True))
            yield Original.of(row, cells.pop(column), cells, source.name)


def _renamed(columns: list[str]) -> list[str]:
    """The file's own `pair` or `variety` is kept as `source_pair` or `source_variety`."""
    taken, names = set(map(tables.column_key, chain(_OURS, columns))), []
    for name in columns:
        if tables.column_key(name) in _OURS:
            while tables.column_key(name) in taken:
                name = f"source_{name}"
        names.append(name)
    return names
