"""Judges every text of a file, as a stream."""

from collections import Counter
from typing import Any

import orjson

from isogloss.schemas.base import narrowed
from isogloss.schemas.models.classification import PredictOptions
from isogloss.schemas.models.requests import (
    FilePredictions,
    PredictFileRequest,
    StoredPredictions,
)
from isogloss_services.classifier.prediction import predict_texts
from isogloss_services.classifier.prediction_rows import ROWS
from isogloss_services.kit.jobs.job import Job
from isogloss_services.kit.jobs.text_files import text_batches


def run(request: PredictFileRequest, job: Job) -> None:
    options, folder = narrowed(request, PredictOptions), job.scratch()
    varieties: Counter[Any] = Counter()
    reasons: Counter[Any] = Counter()
    labels: dict[str, float] = {}
    unfamiliar = 0
    with (folder / ROWS).open("wb") as file:
        for batch in text_batches(job.source(request.upload), request.reading, request.keep):
            job.progress(batch.share, "Predicting")
            records = predict_texts(job.runtime, request.model, options, batch.texts, hop=False)
            for at, (row, record) in enumerate(zip(batch.rows, records, strict=True)):
                record["row"] = row
                if batch.kept:
                    record["kept"] = {name: cells[at] for name, cells in batch.kept.items()}
                labels |= record["probabilities"]
                unfamiliar += record["unfamiliar"]
            varieties.update(record["variety"] for record in records)
            reasons.update(record["reason"] for record in records)
            file.writelines(orjson.dumps(r, option=orjson.OPT_APPEND_NEWLINE) for r in records)
    result = FilePredictions(
        model=request.model,
        texts=varieties.total(),
        varieties={label: varieties[label] for label in labels},
        declined={reason: count for reason, count in reasons.items() if reason},
        unfamiliar=unfamiliar,
        kept=list(dict.fromkeys(request.keep)),
    )
    job.publish(StoredPredictions, result, name=request.name, files=folder)
