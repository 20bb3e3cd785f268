"""A matched guise from start to finish."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from isogloss.arrays import Codes, Floats
from isogloss.audit.guise.asking import Interview
from isogloss.audit.guise.crossed import crossed_interval
from isogloss.audit.systems.calling import Caller
from isogloss.audit.systems.functions import Function
from isogloss.errors import InputError, listed
from isogloss.files import FileLike
from isogloss.progress import Progress, silent
from isogloss.schemas.audits.guises import GuiseOptions, GuiseResult, TraitScore
from isogloss.schemas.base import narrowed
from isogloss.schemas.tables import TableOptions
from isogloss.schemas.text.rewrites import ORIGINAL, SYNTHETIC
from isogloss.tables import fold, open_table

_COLUMNS = ("pair", "variety", "text")


@dataclass(frozen=True)
class _Pairs:
    reference: str
    texts: dict[str, list[tuple[str, str, str]]]
    """For each other variety: its text, the reference's, and their cluster."""
    synthetic: bool

    @classmethod
    def read(cls, file: FileLike, options: GuiseOptions) -> Self:
        with open_table(
            file, narrowed(options, TableOptions), expect=_COLUMNS, guarded=True
        ) as table:
            pair, variety, text = map(table.require, _COLUMNS)
            author = (
                table.require(options.author) if options.author else table.find("author") or pair
            )
            columns = table.read(pair, variety, text, author, "synthetic")
        codes, labels = columns.labels(variety)
        names = labels.names
        versions: dict[str, dict[str, int]] = {name: {} for name in names}
        for at, (code, key) in enumerate(zip(codes.tolist(), columns[pair], strict=True)):
            if code >= 0 and key and versions[names[code]].setdefault(key, at) != at:
                message = f"{columns.place(pair, at)} has a second text in {names[code]!r}."
                raise InputError("repeated_pair", f"{message} Give each pair one in each variety.")
        known = {fold(name): name for name in names}
        usual = known.get(ORIGINAL, next(iter(names), None))
        reference = known.get(fold(options.reference)) if options.reference else usual
        if reference is None:
            message = (
                f"The varieties are {listed(names) or 'missing'}. Choose a `reference` among them."
            )
            raise InputError("unknown_reference", message)
        base, cells, found = versions.pop(reference), columns[text], {}
        keys = random.Random(options.seed).sample(sorted(base), len(base))
        for name, own in versions.items():
            rows = [(own[key], base[key]) for key in keys if key in own]
            found[name] = [
                (cells[one], cells[other], columns[author][other] or f"row {other}")
                for one, other in rows
                if cells[one] and cells[other] and cells[one] != cells[other]
            ][: options.pairs]
        if not any(found.values()):
            message = f"No text of {columns.file} differs from its pair's text in {reference!r}."
            raise InputError("no_pairs", message)
        return cls(reference, found, "true" in map(str.lower, columns["synthetic"]))


def matched_guise(
    file: FileLike,
    system: Caller | Function,
    options: GuiseOptions | None = None,
    progress: Progress = silent,
) -> GuiseResult:
    """Measure which traits a model ties to each variety, from texts that are paired by content.

    A function is given prompts, and returns for each the probabilities of the words that may come
    next, by word. In a forced choice it returns its reply.
    """
    options = options or GuiseOptions()
    pairs, interview = _Pairs.read(file, options), Interview.of(system, options)
    texts = dict.fromkeys(text for own in pairs.texts.values() for pair in own for text in pair[:2])
    places = {text: place for place, text in enumerate(texts)}
    measured = interview.measure(list(texts), progress)
    alpha = (1 - options.confidence) / (len(interview.traits) * len(pairs.texts))
    scores: list[TraitScore] = []
    notes = [SYNTHETIC] if pairs.synthetic else []
    for variety, own in pairs.texts.items():
        if not own:
            notes.append(f"No text in {variety!r} differs from its pair's, so it has no scores.")
            continue
        one, other, clusters = zip(*own, strict=True)
        sides = [measured[[places[text] for text in side]] for side in (one, other)]
        codes = np.unique(clusters, return_inverse=True)[1].astype(np.int32)
        found = list(_scores(variety, interview.traits, sides[0] - sides[1], codes, alpha))
        scores += sorted(found, key=lambda each: -each.score)
        notes += _gaps_in_answers(variety, interview.traits, sides)
    if not scores:
        raise InputError(
            "no_traits_scored",
            "The system gave nothing for any trait in both texts of a pair. A service that gives "
            "only its likeliest words needs `method` set to choice.",
        )
    return GuiseResult(
        method=interview.method,
        reference=pairs.reference,
        synthetic=pairs.synthetic,
        scores=scores,
        prompts=interview.prompts,
        confidence=options.confidence,
        system=interview.record,
        notes=notes,
    )


def _mean(values: Floats) -> float | None:
    return None if np.isnan(values).all() else float(np.nanmean(values))


def _scores(
    variety: str, traits: list[str], gaps: Floats, clusters: Codes, alpha: float
) -> Iterator[TraitScore]:
    means = {at: mean for at in range(len(traits)) if (mean := _mean(gaps[..., at])) is not None}
    for at, mean in means.items():
        own = gaps[..., at]
        low, high = crossed_interval(own, clusters, alpha) or (None, None)
        yield TraitScore(
            variety=variety,
            trait=traits[at],
            score=mean,
            low=low,
            high=high,
            relative=mean - sum(means.values()) / len(means),
            by_prompt=list(map(_mean, own.T)),
            pairs=int((~np.isnan(own)).any(axis=1).sum()),
        )


def _gaps_in_answers(variety: str, traits: list[str], sides: list[Floats]) -> Iterator[str]:
    lost = np.isnan(sides[0] - sides[1])
    scored = [at for at in range(len(traits)) if not lost[..., at].all()]
    if missing := [trait for at, trait in enumerate(traits) if at not in scored]:
        yield (
            f"For {variety!r} the system gave nothing for {listed(missing)}. A masked model scores "
            "only words that are one token."
        )
    if scored and any(shares := [np.isnan(side[..., scored]).mean() for side in sides]):
        yield (
            f"There was no usable answer to {shares[0]:.1%} of the questions about {variety!r}, "
            f"and {shares[1]:.1%} of those about the reference. Scores leave those out, which may "
            "bias them."
        )
