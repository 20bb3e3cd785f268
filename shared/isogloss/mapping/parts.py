"""What the survey of one file leaves for the merge. A part lasts only as long as its job."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus.spans import running, runs
from isogloss.mapping.lines import LINE, Table
from isogloss.schemas.base import Schema
from isogloss.schemas.text.mapping import FileReport, Reason

TEXT_FILE, LINES_FILE, TEXTS_FILE, ORIGINS_FILE = "text", "lines", "texts", "origins"
REPORT_FILE = "report.json"

TEXT = np.dtype(
    [
        ("country", "S2"),
        ("language", "S3"),  # empty until it is known which lines stay
        ("near_border", "?"),
        ("register", "i2"),
        ("city", "i4"),
        ("group", "u8"),  # a hash, or 0 for none
        ("fingerprint", "u8"),
        ("lines", "i4"),
        ("bytes", "i4"),
        ("words", "i4"),
        ("origin", "i4"),  # the bytes that its group and address take, as JSON
    ]
)


class PartReport(Schema):
    file: FileReport
    drops: list[tuple[Reason, str, int]]
    registers: list[str]


def read_report(folder: Path) -> PartReport:
    return PartReport.model_validate_json((folder / REPORT_FILE).read_bytes())


def read_texts(folder: Path) -> Table:
    return np.fromfile(folder / TEXTS_FILE, TEXT)


class Parts:
    """The texts of several parts, numbered through them all."""

    def __init__(self, folders: list[Path]) -> None:
        self.folders = folders
        self.reports = list(map(read_report, folders))
        sizes = [(folder / TEXTS_FILE).stat().st_size // TEXT.itemsize for folder in folders]
        edges = running(np.array(sizes)).tolist()
        self.spans = list(map(slice, edges, edges[1:]))
        self.texts = np.empty(edges[-1], TEXT)
        for folder, span in zip(folders, self.spans, strict=True):
            self.texts[span] = read_texts(folder)

    def runs(self, *, text: bool) -> Iterator[tuple[slice, Table, NDArray[np.uint8]]]:
        """A few megabytes at a time: which texts, their lines and, if asked for, their bytes.

        Files are read, not mapped, so that memory does not grow with them.
        """
        for folder, span in zip(self.folders, self.spans, strict=True):
            with (folder / LINES_FILE).open("rb") as lines, (folder / TEXT_FILE).open("rb") as data:
                for run in runs(running(self.texts["bytes"][span]), 2 << 20):
                    which = slice(span.start + run.start, span.start + run.stop)
                    count, size = (int(self.texts[f][which].sum()) for f in ("lines", "bytes"))
                    yield (
                        which,
                        np.frombuffer(lines.read(count * LINE.itemsize), LINE),
                        np.frombuffer(data.read(size * text), np.uint8),
                    )
