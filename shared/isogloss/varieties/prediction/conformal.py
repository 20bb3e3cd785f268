"""A caller's question, put in the model's terms: a prior, groups of varieties, and a level."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.errors import InputError
from isogloss.schemas.models.classification import Groups, PredictOptions
from isogloss.varieties.metrics import Labels
from isogloss.varieties.prediction.calibration import Calibration, balanced, softmax
from isogloss.varieties.prediction.regions import Regions


def _require_known(names: Iterable[str], varieties: list[str], where: str) -> None:
    if unknown := [name for name in names if name not in varieties]:
        raise InputError(
            "unknown_variety",
            f"`{where}` names {unknown[0]!r}, and the model knows only "
            f"{', '.join(map(repr, varieties))}.",
        )


def _vector(values: Mapping[str, float], varieties: list[str], where: str) -> Floats:
    _require_known(values, varieties, where)
    return np.array([values.get(variety, 0.0) for variety in varieties], np.float64)


def grouped(varieties: list[str], groups: Groups) -> tuple[list[str], Labels]:
    """The labels of the answer, and which varieties (rows) each label (columns) stands for."""
    homes: dict[str, str] = {}
    for group, members in groups.items():
        _require_known(members, varieties, "groups")
        for variety in members:
            if homes.setdefault(variety, group) != group:
                message = f"{variety!r} is in both {homes[variety]!r} and {group!r}. Choose one."
                raise InputError("overlapping_groups", message)
    given = [homes.get(variety, variety) for variety in varieties]
    labels = list(dict.fromkeys(given))
    return labels, np.array([[label == own for label in labels] for own in given])


@dataclass(frozen=True)
class ConformalPredictor:
    """Gives probabilities and candidate sets for one prior, grouping and level."""

    labels: list[str]
    members: Labels | None
    """Which varieties each label stands for, or None if each stands for itself."""
    log_prior: Floats
    centre: Floats | None
    level: float
    floors: Floats
    """For each band of lengths, the probability that makes a label a candidate."""
    regions: Regions | None = None

    @classmethod
    def of(
        cls,
        varieties: list[str],
        calibration: Calibration,
        options: PredictOptions,
        regions: Groups | None = None,
    ) -> Self:
        prior = np.ones(len(varieties))
        if options.prior is not None:
            prior = _vector(options.prior, varieties, "prior")
            if not prior.any():
                raise InputError("empty_prior", "`prior` rules out every variety.")
        prior /= prior.max()
        labels, members = (
            grouped(varieties, options.groups) if options.groups else (varieties, None)
        )
        with np.errstate(divide="ignore"):
            bare = cls(labels, members, np.log(prior), None, options.level, np.zeros(0))
        centre = _vector(options.centre, varieties, "centre") if options.centre else None
        placed = Regions.of(varieties, regions, prior) if regions else None
        return replace(bare, centre=centre, regions=placed, floors=bare._floors(calibration))

    def of_varieties(
        self, calibration: Calibration, margins: NDArray[np.floating], words: NDArray[np.int32]
    ) -> Floats:
        """The probability of each variety, before any are grouped."""
        logits = calibration.logits(margins, words) + self.log_prior
        if self.centre is not None:
            logits -= drift(calibration, words)[:, None] * self.centre
        return softmax(logits)

    def of_labels(self, values: NDArray[Any]) -> NDArray[Any]:
        """Sum probabilities, or join truths, over each group."""
        return values if self.members is None else values @ self.members

    def candidates(
        self, calibration: Calibration, p: Floats, words: NDArray[np.int32], *, cautious: bool
    ) -> Labels:
        """The labels that cannot be ruled out. The likeliest never is.

        A few left-out sources stand poorly for all others, so a `cautious` set also has enough
        labels for their probabilities to reach the level.
        """
        floors = np.minimum(self.floors[calibration.band(words)], p.max(axis=1))
        if cautious:
            rising = np.sort(p, axis=1)
            needed = (rising.cumsum(axis=1) > 1 - self.level).argmax(axis=1)
            np.minimum(floors, rising[np.arange(len(p)), needed], out=floors)
        return np.asarray((p >= floors[:, None]) & (p > 0))

    def _floors(self, calibration: Calibration) -> Floats:
        """Split conformal prediction: the probability that the true label reaches in `level` of
        held-out texts, which are weighted to follow the prior."""
        words, floors, level = calibration.held_words, np.zeros(len(calibration.knots)), self.level
        if not len(words):
            return floors
        p = self.of_labels(self.of_varieties(calibration, calibration.held_margins, words))
        bands = calibration.band(words)
        for band in np.unique(bands):
            weights = balanced(calibration.held_truth[bands == band]) * np.exp(self.log_prior)
            weights = self.of_labels(weights)
            values, weights = p[bands == band][weights > 0], weights[weights > 0]
            order = values.argsort()
            # The text to be judged counts as one more sample, and one that may be missed.
            allowed = (1 - level) * weights.sum() - level * weights.max(initial=0)
            missed = weights[order].cumsum().searchsorted(allowed, "right")
            floors[band] = values[order[missed]] if allowed > 0 and missed < len(order) else 0
        return floors


def drift(calibration: Calibration, words: NDArray[np.int32]) -> Floats:
    """How far a register's leaning moves the logits of a text: it grows as the root of length."""
    return calibration.slope(words) * np.sqrt(words)
