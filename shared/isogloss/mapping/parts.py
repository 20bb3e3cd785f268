"""What the survey of one file leaves for the merge. A part lasts only as long as its job."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus.spans import running, runs
from isogloss.mapping.lines import LINE, Table
from isogloss.schemas.base import Schema
from isogloss.schemas.text.mapping import FileReport, Reason

TEXT_FILE, LINES_FILE, TEXTS_FILE, ORIGINS_FILE = "text", "lines", "texts", "origins"
REPORT_FILE = "report.json"

_RUN_BYTES, _RUN_TEXTS = 2 << 20, 1 << 16
_BYTE = np.dtype(np.uint8)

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
    return PartReport.model_validate_json(Path(folder, REPORT_FILE).read_bytes())


class Run(NamedTuple):
    """A few megabytes of one survey's texts. Files are read a run at a time, and never mapped."""

    survey: int
    text: int
    """The number of its first text, counting through all surveys."""
    line: int
    text_at: int
    """The place of its first text within its own survey."""
    line_at: int
    byte_at: int
    origin_at: int
    texts: int
    lines: int
    bytes: int
    origin_bytes: int


def runs_of(surveys: Sequence[Path]) -> Iterator[Run]:
    before = np.zeros(2, np.int64)
    for survey, folder in enumerate(surveys):
        at = np.zeros(4, np.int64)
        with Path(folder, TEXTS_FILE).open("rb") as file:
            while len(texts := np.fromfile(file, TEXT, _RUN_TEXTS)):
                for which in runs(running(texts["bytes"]), _RUN_BYTES):
                    own = texts[which]
                    sizes = [len(own), *(int(own[f].sum()) for f in ("lines", "bytes", "origin"))]
                    yield Run(survey, *(before + at[:2]).tolist(), *at.tolist(), *sizes)
                    at += sizes
        before += at[:2]


def read_texts(surveys: Sequence[Path], run: Run) -> Table:
    return _read(Path(surveys[run.survey], TEXTS_FILE), TEXT, run.text_at, run.texts)


def read_lines(surveys: Sequence[Path], run: Run) -> Table:
    return _read(Path(surveys[run.survey], LINES_FILE), LINE, run.line_at, run.lines)


def read_data(surveys: Sequence[Path], run: Run) -> NDArray[np.uint8]:
    data = _read(Path(surveys[run.survey], TEXT_FILE), _BYTE, run.byte_at, run.bytes)
    data.flags.writeable = False  # as the kernels are compiled for
    return data


def read_origins(surveys: Sequence[Path], run: Run) -> NDArray[np.uint8]:
    return _read(Path(surveys[run.survey], ORIGINS_FILE), _BYTE, run.origin_at, run.origin_bytes)


def _read(path: Path, kind: np.dtype, first: int, count: int) -> Table:
    return np.fromfile(path, kind, count, offset=first * kind.itemsize)
