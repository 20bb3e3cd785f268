"""Judges every text of a file, as a stream whose parts workers share."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from operator import call
from pathlib import Path
from typing import Any

import orjson
from pydantic import BaseModel, Field

from isogloss.schemas.base import narrowed
from isogloss.schemas.models.classification import PredictOptions, Reason
from isogloss.schemas.models.requests import (
    FilePredictions,
    PredictFileRequest,
    StoredPredictions,
)
from isogloss_services.classifier.prediction import predict_texts
from isogloss_services.classifier.prediction_rows import ROWS
from isogloss_services.kit.jobs.job import Job
from isogloss_services.kit.jobs.text_files import TextBatch, no_text, unparsed_batches

_PART_BATCHES = 6
_PART_BYTES = 4_000_000
"""About how much of a file those are."""

_Part = list[Callable[[], TextBatch]]


class _Tally(BaseModel):
    varieties: Counter[str] = Field(default_factory=Counter)
    """Every label that was on offer, with how many texts got it."""
    declined: Counter[Reason] = Field(default_factory=Counter)
    regions: Counter[str] = Field(default_factory=Counter)
    texts: int = 0
    unfamiliar: int = 0


def run(request: PredictFileRequest, job: Job) -> None:
    source, options = job.source(request.upload), narrowed(request, PredictOptions)

    def judge(part: _Part, folder: Path) -> None:
        tally = _Tally()
        with (folder / ROWS).open("wb") as file:
            for batch in filter(lambda own: own.texts, map(call, part)):
                job.progress(batch.share, "Predicting")
                records = predict_texts(job.runtime, request.model, options, batch.texts, hop=False)
                _complete(records, batch, tally)
                file.writelines(orjson.dumps(r, option=orjson.OPT_APPEND_NEWLINE) for r in records)
        (folder / "tally").write_text(tally.model_dump_json(), "utf-8")

    parts = job.team.share(
        lambda: _parts(unparsed_batches(source, request.reading, request.keep)),
        judge,
        count=source.path.stat().st_size // _PART_BYTES + 2,
    )
    folder, total = job.scratch(), _Tally()
    with (folder / ROWS).open("wb") as file:
        for part in parts:
            with (part / ROWS).open("rb") as rows:
                shutil.copyfileobj(rows, file, 1 << 20)
            tally = _Tally.model_validate_json((part / "tally").read_bytes())
            total.varieties.update(tally.varieties)
            total.declined.update(tally.declined)
            total.regions.update(tally.regions)
            total.texts += tally.texts
            total.unfamiliar += tally.unfamiliar
    if not total.texts:
        raise no_text(source)
    kept = list(dict.fromkeys(request.keep))
    result = FilePredictions(model=request.model, kept=kept, **dict(total))
    job.publish(StoredPredictions, result, name=request.name, files=folder)


def _parts(batches: Iterator[Callable[[], TextBatch]]) -> Iterator[_Part]:
    while part := list(islice(batches, _PART_BATCHES)):
        yield part


def _complete(records: list[dict[str, Any]], batch: TextBatch, tally: _Tally) -> None:
    """Give each prediction its row and kept cells, and count it."""
    labels: dict[str, float] = {}
    for at, (row, record) in enumerate(zip(batch.rows, records, strict=True)):
        record["row"] = row
        if batch.kept:
            record["kept"] = {name: cells[at] for name, cells in batch.kept.items()}
        labels |= record["probabilities"]
    given = Counter(record["variety"] for record in records)
    tally.varieties.update({label: given[label] for label in labels})
    tally.declined.update(record["reason"] for record in records if record["reason"])
    tally.regions.update(r["region"]["name"] for r in records if r["region"] and r["reason"])
    tally.texts += len(records)
    tally.unfamiliar += sum(record["unfamiliar"] for record in records)
