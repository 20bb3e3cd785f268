"""Rebuild the starter models from the reference data: all of them, or the languages named."""

import gzip
import re
import sys
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import orjson
from starter_sources import RECIPES, SOURCES
from starter_tweets import NOTE, TWEETS, read_tweets

from isogloss.corpus import Corpus, read_corpus
from isogloss.schemas.models.classification import Credit, EvaluateOptions, TrainOptions, Transfer
from isogloss.schemas.models.requests import TrainedModel
from isogloss.store.catalog import RESULT
from isogloss.varieties import Model, evaluate, metrics, train
from isogloss.varieties.prediction.starters import FOLDER

DATA = Path(__file__).parents[2] / "shared" / "data"
OFFICIAL = ("official-texts", "legislation-de", "legislation-ru")
MOST_BYTES = 3_000_000

_STOP = re.compile(r"(?<=[a-zà-ÿ]{3}[.!?]) (?=[A-ZÀ-Ý¿“«])")
"""Cuts the DSL excerpts into sentences, since their length would give their country away."""

Row = dict[str, Any]


def read_rows(source: str, language: str) -> list[Row]:
    """A source's texts that have one variety, with what `read_corpus` needs to know of them."""
    if source in TWEETS:
        common = {"language": language, "source": source, "register": SOURCES[source].register}
        tweets = enumerate(read_tweets(DATA / "audit" / source, levantine_model))
        return [row | common | {"group": f"{source} {place}"} for place, row in tweets]
    with gzip.open(DATA / "text" / source / f"{language}.jsonl.gz") as file:
        return [
            {key: row[key] for key in ("variety", "language", "split")}
            | {
                "text": text,
                "source": source,
                "register": SOURCES[source].register,
                "group": f"{source} {row[SOURCES[source].group]}",
            }
            for row in map(orjson.loads, file)
            if row["variety"]
            for text in (_STOP.split(row["text"]) if source.startswith("dsl") else [row["text"]])
        ]


def corpus_of(rows: list[Row]) -> Corpus:
    with TemporaryDirectory() as folder:
        path = Path(folder, "rows.jsonl")
        path.write_bytes(b"\n".join(map(orjson.dumps, rows)))
        return read_corpus(path)


def levantine_model() -> Model:
    return train(corpus_of(read_rows("shami", "ar")), TrainOptions(sample_words=100))


def within(rows: list[Row], varieties: Collection[str]) -> list[Row]:
    return [row for row in rows if row["variety"] in varieties]


def beating_chance(model: Model) -> list[str]:
    """The varieties whose recall at 100 words is two standard errors above a blind guess's.

    It counts the dev split together with the folds of calibration, since some have no dev text.
    """
    calibration, evaluation = model.classifier.calibration, model.card.evaluation
    assert evaluation is not None
    pages = (calibration.held_words > 90) & (calibration.held_words < 110)
    logits = calibration.logits(calibration.held_margins[pages], calibration.held_words[pages])
    confusion = metrics.confusion(calibration.held_truth[pages], metrics.likeliest(logits))
    confusion += evaluation.confusion
    chance, samples = 1 / len(confusion), confusion.sum(axis=1)
    above = confusion.diagonal() > samples * chance + 2 * np.sqrt(samples * chance * (1 - chance))
    return [variety for variety, kept in zip(model.card.varieties, above, strict=True) if kept]


def transfer(rows: list[Row], source: str, options: TrainOptions) -> Transfer:
    """Train without a source, and choose among the varieties that both sides have."""
    model = train(corpus_of([row for row in rows if row["source"] != source]), options)
    unseen = corpus_of(within([r for r in rows if r["source"] == source], model.card.varieties))
    scores = evaluate(model, unseen, EvaluateOptions(prior=dict.fromkeys(unseen.varieties, 1)))
    return Transfer(
        source=source,
        varieties=unseen.varieties,
        **scores.model_dump(include={"weighted_f1", "macro_f1", "sample_words", "samples"}),
    )


def official_only(sources: list[Credit]) -> list[str]:
    """A note of the varieties that have no everyday text, in a model where others have some."""
    everyday = {v for s in sources if s.name not in OFFICIAL for v in s.varieties}
    lacking = sorted({v for source in sources for v in source.varieties} - everyday)
    note = (
        f"Seen in official text alone: {', '.join(lacking)}. Everyday text from there will mostly "
        "be given to another variety, and `candidates` may leave the true one out."
    )
    return [note] if everyday and lacking else []


def build(language: str) -> Model:
    recipe = RECIPES[language]
    options = TrainOptions(sample_words=100, max_features=recipe.features)
    rows = [row for source in recipe.sources for row in read_rows(source, language)]
    offered = {row["variety"] for row in rows}
    model = train(corpus_of(rows), options)
    while (kept := beating_chance(model)) != model.card.varieties:
        rows = within(rows, kept)
        model = train(corpus_of(rows), options)

    notes = [
        "The scores are for text from the same sources as the training text, and will be lower on "
        "yours. The label is where a text was published or posted, not where its author is from.",
        "Each transfer score is of a model trained without that source, choosing among the listed "
        "varieties alone. The model itself was trained on every source."
        if recipe.left_out
        else "No other source with two of these varieties was available to score it on.",
    ]
    if "arsarcasm-v2" in recipe.sources:
        notes.append(NOTE)
    if dropped := sorted(offered - set(kept)):
        notes.append(f"Left out, as not shown to beat chance: {', '.join(dropped)}.")
    sources = [
        Credit(
            name=name,
            credit=SOURCES[name].credit,
            licence=SOURCES[name].licence,
            text_register=SOURCES[name].register,
            varieties=sorted({row["variety"] for row in rows if row["source"] == name}),
        )
        for name in recipe.sources
    ]
    details = {
        "sources": sources,
        "transfer": [transfer(rows, source, options) for source in recipe.left_out],
        "notes": [*official_only(sources), *notes, *model.card.notes],
    }
    return replace(model, card=model.card.model_copy(update=details), names=None)


def main() -> None:
    if not DATA.is_dir():
        sys.exit("The reference data is not at ../shared/data.")
    for language in sys.argv[1:] or RECIPES:
        model, folder = build(language), FOLDER / language
        model.save(folder)
        (folder / RESULT).write_bytes(TrainedModel(**dict(model.card)).model_dump_json().encode())
        size = sum(path.stat().st_size for path in folder.iterdir())
        print(f"{language}: {size / 1e6:.2f} MB, {' '.join(model.card.varieties)}", flush=True)
        if size > MOST_BYTES:
            sys.exit(f"That is over {MOST_BYTES / 1e6:g} MB. Lower its number of features.")


if __name__ == "__main__":
    main()
