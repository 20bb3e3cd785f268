"""The models that come with the package, and `auto`, which picks among them by language."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from isogloss.arrays import Integers
from isogloss.display import Rows
from isogloss.errors import InputError, NotFoundError
from isogloss.frames import as_texts, index_of
from isogloss.schemas import keywords
from isogloss.schemas.base import amended
from isogloss.schemas.models.classification import Prediction, PredictOptions
from isogloss.varieties.prediction.batch import predictions_of
from isogloss.varieties.prediction.languages import nearest_languages
from isogloss.varieties.prediction.model import Model

LANGUAGES = ("ar", "de", "en", "es", "fr", "pt", "ru")
FOLDER = Path(__file__).parents[2] / "bundled" / "models"

Records = list[dict[str, Any]]

_DEFAULTS = PredictOptions()


@cache
def starter(language: str) -> Model:
    """The starter model of a language."""
    if language not in LANGUAGES:
        message = f"There is no starter model for {language!r}, only for {', '.join(LANGUAGES)}."
        raise NotFoundError("unknown_model", message)
    return Model.load(FOLDER / language)


def predict_any_language(
    texts: Iterable[str],
    options: PredictOptions = _DEFAULTS,
    **chosen: Unpack[keywords.PredictOptions],
) -> Rows[Prediction]:
    """Answer for each text with the starter model of its language."""
    options = amended(options, chosen)

    def ask(language: str, own: list[str]) -> Records:
        return starter(language).records(own, options)

    return Rows(
        predictions_of(any_language_records(as_texts(texts), options, ask)), index_of(texts)
    )


def any_language_records(
    texts: Sequence[str], options: PredictOptions, ask: Callable[[str, list[str]], Records]
) -> Records:
    """Sort texts by language, and `ask` for the answers in each."""
    if options.prior is not None or options.groups or options.centre:
        raise InputError(
            "model_needed",
            "`prior`, `groups` and `centre` belong to one model's varieties, so auto takes none. "
            f"Name one of {', '.join(LANGUAGES)}.",
        )
    records = np.empty(len(texts), object)

    def answer(rows: Integers, languages: Integers) -> None:
        for at in np.unique(languages):
            own = rows[languages == at]
            records[own] = ask(LANGUAGES[at], [texts[row] for row in own.tolist()])

    answer(np.arange(len(texts)), nearest_languages(texts, LANGUAGES))
    misled = {}  # by the start of a text, as its model has found on reading all of it
    for row, record in enumerate(records.tolist()):
        if record["reason"] == "no_words":
            record["language"] = None
        elif record["reason"] == "other_language" and record["language"] in LANGUAGES:
            misled[row] = LANGUAGES.index(record["language"])
    answer(np.array([*misled], np.int64), np.array([*misled.values()], np.int64))
    return list(records)
