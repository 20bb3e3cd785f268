"""The work that needs every file at once: removing what is repeated, wherever it first appeared.

It holds one run of texts in memory at a time. Identifying languages takes longest, and is shared.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus.languages import NO_LANGUAGE, TOO_SHORT, detect
from isogloss.mapping import parts, repeats
from isogloss.mapping.lines import Table, fingerprints, select, texts_of, totals
from isogloss.mapping.parts import Run
from isogloss.progress import Progress, part
from isogloss.schemas.text.mapping import MapOptions, Reason
from isogloss.teams import Team

_SHORT, _NONE = TOO_SHORT.encode(), NO_LANGUAGE.encode()
_RUNS_IN_A_PART = 4

FATES: tuple[Reason | None, ...] = (None, "too_short", "duplicate", "repeated_lines", "no_language")
"""Why a text was dropped, by the number that stands for it. With 0 it was kept."""
_RUNS, _DUPLICATES, _REMOVED = "runs.npy", "duplicates", "removed"


class Settled(NamedTuple):
    """A run, with what is left of each of its texts, and their `FATES`."""

    run: Run
    texts: Table
    fates: NDArray[np.uint8]


class Cleaned:
    """Drops duplicates, then repeated lines, then texts that have no language or are now equal."""

    def __init__(
        self,
        surveys: Sequence[Path],
        options: MapOptions,
        team: Team,
        scratch: Path,
        progress: Progress,
    ) -> None:
        self.surveys, self._options, self._progress = surveys, options, progress
        [self._marks] = team.share(lambda: [None], lambda _, at: self._mark(at), count=1)
        self._runs = [Run(*fields) for fields in np.load(self._marks / _RUNS).tolist()]
        firsts = range(0, len(self._runs), _RUNS_IN_A_PART)
        self._settled = team.share(lambda: firsts, self._settle_part, count=len(firsts))
        self._equal = scratch / _DUPLICATES
        entries = (repeats.text_entries(t, run.text, fates == 0) for run, t, fates in self._read())
        repeats.mark_duplicates(entries, sum(run.texts for run in self._runs), self._equal)

    def __iter__(self) -> Iterator[Settled]:
        for run, texts, fates in self._read():
            fates[repeats.marked(self._equal, run.text, run.texts)] = FATES.index("duplicate")
            yield Settled(run, texts, fates)

    @property
    def lines_removed(self) -> int:
        return sum(int(self._removed(run).sum()) for run in self._runs)

    def text(self, run: Run) -> NDArray[np.uint8]:
        """What is left of a run's texts, end to end."""
        return self._left(run, parts.read_texts(self.surveys, run))[0]

    def _mark(self, folder: Path) -> None:
        runs = list(parts.runs_of(self.surveys))
        np.save(folder / _RUNS, np.array(runs, np.int64))

        def read(progress: Progress, step: str) -> Iterator[tuple[Run, Table]]:
            for done, run in enumerate(runs):
                progress(done / len(runs), step)
                yield run, parts.read_texts(self.surveys, run)

        texts = (
            repeats.text_entries(own, run.text, own["language"] != _SHORT)
            for run, own in read(part(self._progress, 0, 0.05), "Finding duplicates")
        )
        repeats.mark_duplicates(texts, sum(run.texts for run in runs), folder / _DUPLICATES)
        lines = (
            repeats.line_entries(
                own,
                parts.read_lines(self.surveys, run),
                run.text,
                run.line,
                _first_fates(folder, run, own) == 0,
            )
            for run, own in read(part(self._progress, 0.05, 0.2), "Finding repeated lines")
        )
        count = sum(run.lines for run in runs)
        repeats.mark_repeated_lines(lines, count, self._options.line_repeats, folder / _REMOVED)

    def _settle_part(self, first: int, folder: Path) -> None:
        found = []
        for done, run in enumerate(self._runs[first : first + _RUNS_IN_A_PART], first):
            self._progress(0.2 + 0.8 * done / len(self._runs), "Identifying languages")
            found.append(self._settle(run))
        np.concatenate([settled.texts for settled in found]).tofile(folder / "texts")
        np.concatenate([settled.fates for settled in found]).tofile(folder / "fates")

    def _settle(self, run: Run) -> Settled:
        """Describe and identify a run's texts without their repeated lines."""
        texts = parts.read_texts(self.surveys, run)
        fates = _first_fates(self._marks, run, texts)
        data, lines, counts = self._left(run, texts)
        changed, texts["fingerprint"] = counts < texts["lines"], fingerprints(lines, counts)
        texts["bytes"], texts["words"] = (totals(lines[f], counts) for f in ("bytes", "words"))
        unknown = np.flatnonzero((fates == 0) & (changed | (texts["language"] == b"")))
        found = detect(texts_of(data, texts["bytes"], unknown), self._options.min_characters)
        texts["language"][unknown] = found
        short, none = texts["language"] == _SHORT, texts["language"] == _NONE
        dropped: dict[Reason, NDArray[np.bool_]] = {
            "repeated_lines": changed & short,
            "too_short": short,
            "no_language": none | (texts["words"] == 0),
        }
        for reason, which in dropped.items():
            fates[which & (fates == 0)] = FATES.index(reason)
        return Settled(run, texts, fates)

    def _left(self, run: Run, texts: Table) -> tuple[NDArray[np.uint8], Table, NDArray[np.int64]]:
        kept = np.repeat(_first_fates(self._marks, run, texts) == 0, texts["lines"])
        data, lines = parts.read_data(self.surveys, run), parts.read_lines(self.surveys, run)
        return select(data, lines, texts["lines"], kept & ~self._removed(run))

    def _removed(self, run: Run) -> NDArray[np.bool_]:
        return repeats.marked(self._marks / _REMOVED, run.line, run.lines)

    def _read(self) -> Iterator[Settled]:
        for number, folder in enumerate(self._settled):
            with (folder / "texts").open("rb") as texts, (folder / "fates").open("rb") as fates:
                for run in self._runs[number * _RUNS_IN_A_PART : (number + 1) * _RUNS_IN_A_PART]:
                    own = np.fromfile(texts, parts.TEXT, run.texts)
                    yield Settled(run, own, np.fromfile(fates, np.uint8, run.texts))


def _first_fates(marks: Path, run: Run, texts: Table) -> NDArray[np.uint8]:
    """The fates of texts as they were surveyed, before any line is removed."""
    fates = np.zeros(len(texts), np.uint8)
    fates[texts["language"] == _SHORT] = FATES.index("too_short")
    fates[repeats.marked(marks / _DUPLICATES, run.text, run.texts)] = FATES.index("duplicate")
    return fates
