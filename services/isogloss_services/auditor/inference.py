"""Infers varieties with a stored model."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from isogloss.arrays import Flags
from isogloss.errors import NotFoundError
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss_services.kit.jobs.job import Job


def inferring(model: str | None, job: Job) -> dict[str, Callable[..., Any]]:
    """The arguments of `audit` that infer varieties, if there is a model."""
    if model is None:
        return {}
    models = job.runtime.peer("classifier").models
    found: dict[str, Callable[..., Any]] = {"classify": partial(models.stream, model)}
    if corpus := models.get(model).corpus:
        found["trained_on"] = partial(_in_corpus, corpus, job)
    return found


def _in_corpus(corpus: str, job: Job, texts: list[str]) -> Flags:
    from isogloss.corpus import Corpus
    from isogloss.corpus.sentences import scan
    from isogloss.features.texts import pack, pieces

    try:
        known = job.load(StoredCorpus, corpus, Corpus.load).index.fingerprints
    except NotFoundError:
        return np.zeros(len(texts), bool)
    return np.isin(np.concatenate([scan(each).fingerprints for each in pieces(pack(texts))]), known)
