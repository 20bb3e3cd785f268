"""Unmasking a model: its samples, its rounds with their features named, and checkpoints."""

import time
from collections.abc import Callable
from functools import partial
from io import BytesIO

import numpy as np
from joblib import cpu_count

from isogloss.corpus import Corpus, Samples, samples
from isogloss.errors import InputError
from isogloss.progress import Progress, part, silent
from isogloss.schemas.models.unmasking import Round, Unmasking, UnmaskOptions
from isogloss.unmasking.rounds import Labelled, Step, Unmasker
from isogloss.varieties import Design, Model, metrics
from isogloss.varieties.training.design import Svm
from isogloss.varieties.training.trainer import own_design

_DEFAULTS = UnmaskOptions()
_NGRAM_COST = 1.0
"""It scores as well as 10 does, in as little as half the time."""
_MOST_ENTRIES = 60_000_000
"""Nonzero values in the training matrix, which then needs about 2 GiB."""
_FEW_TEST_SAMPLES = 100
_START = 0.05


def unmask(
    model: Model,
    corpus: Corpus,
    options: UnmaskOptions = _DEFAULTS,
    progress: Progress = silent,
    *,
    show: Callable[[Unmasking], object] | None = None,
    save: Callable[[bytes], object] | None = None,
    resume: bytes | None = None,
) -> Unmasking:
    """Refit on the training split of the model's own corpus, with ever fewer features.

    Args:
        show: Gets the result so far, after the first round and then about once a second.
        save: Gets a checkpoint as often as takes a twentieth of the time, and at most each second.
        resume: The last such checkpoint of the same call. The result is the same with or without.
    """
    design = own_design(model, corpus)
    train, notes = _train_samples(design, options)
    test = design.test_samples()
    if not len(test):
        raise InputError(
            "no_samples", "The corpus has too little text to hold out a sample, so it has no curve."
        )
    cost = options.cost or (isinstance(design.learner, Svm) and design.options.cost) or _NGRAM_COST
    unmasker = Unmasker(
        Labelled(design.matrix(train, part(progress, 0, _START)), train.truth),
        Labelled(design.matrix(test), test.truth),
        cost,
        design.options.seed,
        cpu_count(),
    )
    if not unmasker.features:
        raise InputError("no_features", "None of the model's features occurs in its training text.")
    result = Unmasking(
        varieties=corpus.varieties,
        feature_set=design.features.spec.name,
        rounds=[],
        exhausted=False,
        constant=metrics.constant_score(test.truth, corpus.summary.label_lists),
        cost=cost,
        sample_words=design.options.sample_words or 0,
        train_samples=len(train),
        test_samples=len(test),
        seed=design.options.seed,
        corpus_digest=corpus.summary.digest,
        notes=notes + _caveats(design, len(test)),
    )
    if resume:
        with np.load(BytesIO(resume)) as state:
            unmasker.restore(state)
            result = Unmasking.model_validate_json(state["result"].tobytes())

    showing, saving = _Pace(0), _Pace(1)
    while unmasker.features and unmasker.steps < options.rounds:
        share = _START + (1 - _START) * unmasker.steps / options.rounds
        label = f"Round {unmasker.steps + 1} of {options.rounds}"
        label += f", F1 {result.rounds[-1].weighted_f1:.3f}" if result.rounds else ""
        result = _extended(result, unmasker.step(partial(progress, share, label)), model, train)
        if show and showing.due():
            show(result)
            showing.done()
        if save and saving.due():
            save(_checkpoint(unmasker, result))
            saving.done()
    if unmasker.features:
        return result
    note = f"The curve ends early: after its fit, round {unmasker.steps} removed the last features."
    return result.model_copy(update={"exhausted": True, "notes": [*result.notes, note]})


class _Pace:
    """Allows a chore at most once a second, and for at most a twentieth of the time."""

    def __init__(self, first_after: float) -> None:
        self._began = time.monotonic()
        self._due = self._began + first_after

    def due(self) -> bool:
        self._began = time.monotonic()
        return self._began >= self._due

    def done(self) -> None:
        self._due = self._began + max(1, 20 * (time.monotonic() - self._began))


def _checkpoint(unmasker: Unmasker, result: Unmasking) -> bytes:
    file, text = BytesIO(), np.frombuffer(result.model_dump_json().encode(), np.uint8)
    np.savez(file, allow_pickle=False, result=text, **unmasker.state())
    return file.getvalue()


def _train_samples(design: Design, options: UnmaskOptions) -> tuple[Samples, list[str]]:
    settings = design.options
    cut = partial(
        samples,
        design.corpus,
        design.split.fitted,
        settings.sample_words or 0,
        sampling=settings.sampling or "consecutive",
        seed=settings.seed,
        remainder=True,
    )
    chosen = cut(cap=options.max_train_samples or settings.max_train_samples)
    if options.max_train_samples:
        return chosen, []
    probe = chosen[:: max(len(chosen) // 100, 1)]
    room = _MOST_ENTRIES * len(probe) // max(len(design.features.transform(probe).columns), 1)
    if len(chosen) <= room:
        return chosen, []
    # The highest cap under which the samples fit: small varieties leave their room to large ones.
    labels = design.corpus.index.label_sets[chosen.documents]
    sizes = np.sort(np.unique(labels, return_counts=True)[1])
    cap = max(int(((room - sizes.cumsum() + sizes) // np.arange(len(sizes), 0, -1)).max()), 1)
    note = (
        f"To bound memory, each variety gave at most {cap:,} training samples. "
        "Set max_train_samples to use more."
    )
    return cut(cap=cap), [note]


def _caveats(design: Design, test_samples: int) -> list[str]:
    notes = []
    if not isinstance(design.learner, Svm):
        notes.append(
            "This curve is of the paper's plain SVM on the model's n-grams, so it need not start "
            "at the model's own F1. One word is many overlapping n-grams, which go one at a time: "
            "expect a flatter curve than for words or constructions."
        )
    if test_samples < _FEW_TEST_SAMPLES:
        notes.append(f"With only {test_samples} test samples, small steps in the curve are noise.")
    return notes


def _extended(result: Unmasking, step: Step, model: Model, train: Samples) -> Unmasking:
    found = model.feature_names(step.removed, train[step.examples].batches())
    names = {column: found.get(column, f"column {column}") for column in step.removed}
    latest = Round(
        **dict(step.score),
        round=len(result.rounds) + 1,
        features=step.features,
        removed=list(names.values()),
        positive=[names[column] for column in step.positive.tolist()],
        negative=[names[column] for column in step.negative.tolist()],
    )
    doubt = "Some fits stopped short of convergence. A lower cost would let them finish."
    notes = result.notes if step.converged or doubt in result.notes else [*result.notes, doubt]
    return result.model_copy(update={"rounds": [*result.rounds, latest], "notes": notes})
