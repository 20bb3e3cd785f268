"""Inferred varieties, from a classifier's answers or from the user's columns."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Codes, Floats
from isogloss.audit.inputs.classes import listed
from isogloss.audit.inputs.varieties import code_varieties, pooled, require_members
from isogloss.errors import InputError
from isogloss.progress import Progress
from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.models.classification import Prediction
from isogloss.tables import Columns, fold

_ROUNDING = 0.02
"""How far from 1 probabilities may sum because they were rounded."""


@dataclass(frozen=True)
class Inferred:
    varieties: list[str]
    probabilities: NDArray[np.float32]
    """Shape (varieties, rows). A row that had none has the table's shares."""
    likeliest: Codes
    declined: dict[str, int]
    unfamiliar: int = 0
    groups: dict[str, list[str]] = field(default_factory=dict)
    """The varieties that were pooled into each of `varieties`."""
    regions: dict[str, list[str]] = field(default_factory=dict)
    """The groups that a model answered with."""

    def pooled(self, groups: dict[str, list[str]]) -> Self:
        if not groups:
            return self
        require_members(groups, self.varieties)
        names, codes = code_varieties(pooled(self.varieties, groups), [], [], [])
        summed = (codes == np.arange(len(names))[:, None]).astype(np.float32) @ self.probabilities
        likeliest = np.where(self.likeliest < 0, -1, summed.argmax(axis=0)).astype(np.int32)
        return replace(
            self, varieties=names, probabilities=summed, likeliest=likeliest, groups=groups
        )


def from_predictions(predictions: Iterable[Prediction], rows: int, progress: Progress) -> Inferred:
    """A model's probabilities take every variety to be equally common, so they are shifted."""
    varieties: list[str] = []
    found, answered = np.empty((0, rows), np.float32), np.zeros(rows, bool)
    declined: Counter[str] = Counter()
    unfamiliar, regions = 0, {}
    for row, prediction in enumerate(predictions):
        if row % 500 == 0:
            progress(row / rows, "inferring varieties")
        unfamiliar += prediction.unfamiliar
        if prediction.region:
            regions[prediction.region.name] = prediction.region.varieties
        # To keep only the texts that a model is sure of would exaggerate gaps.
        if unplaced := prediction.variety is None and prediction.reason != "not_sure":
            declined[prediction.reason or "declined"] += 1
        if not (given := prediction.probabilities):
            continue
        if not varieties:
            varieties, found = list(given), np.full((len(given), rows), np.nan, np.float32)
        if given.keys() != set(varieties):
            raise InputError(
                "several_models",
                "The texts were judged by models of different languages. Audit one language at a "
                "time, with that language's model.",
            )
        found[:, row] = [given[name] for name in varieties]
        answered[row] = not unplaced
    if not varieties:
        raise InputError(
            "all_declined",
            f"The model gave no text a variety ({listed(list(declined))}). Check its language.",
        )
    complete = _complete(found, np.ones(len(found)))
    likeliest = np.where(answered, complete.argmax(axis=0), -1).astype(np.int32)
    return Inferred(varieties, complete, likeliest, dict(declined), unfamiliar, regions=regions)


def from_columns(table: Columns, columns: dict[str, str], options: AuditOptions) -> Inferred:
    """What the columns leave of 1 goes to the reference or, if that has a column, to `other`."""
    varieties = list(options.probability)
    found = np.array([table.numbers(columns[f"probability {name}"]) for name in varieties])
    missing, sums = np.isnan(found).any(axis=0), np.nansum(found, axis=0)
    wrong = (found < 0).any(axis=0) | (sums > 1 + _ROUNDING)
    if wrong.any() or missing.all():
        raise InputError(
            "not_probabilities",
            f"In row {table.rows[int(wrong.argmax())]} of {table.file}, "
            f"{listed(list(options.probability.values()))} must hold probabilities: numbers from "
            "0 to 1 that sum to at most 1.",
        )
    taken = {fold(name) for name in varieties}
    unnamed = options.reference is not None and fold(options.reference) not in taken
    if len(varieties) == 1 or (sums[~missing] < 1 - _ROUNDING).any():
        rest = options.reference if unnamed else "other" if "other" not in taken else "the rest"
        varieties.append(str(rest))
        found = np.vstack([found, np.maximum(1 - sums, 0)])
    found = np.where(missing, np.nan, found / np.where(missing, 1, found.sum(axis=0)))
    likeliest = np.where(missing, -1, found.argmax(axis=0)).astype(np.int32)
    declined = {"no_probability": int(missing.sum())} if missing.any() else {}
    complete = _complete(found.astype(np.float32), _prior(options, varieties))
    return Inferred(varieties, complete, likeliest, declined)


def _prior(options: AuditOptions, varieties: list[str]) -> Floats | None:
    given = {fold(name): share for name, share in options.prior.items()}
    if given and given.keys() != {fold(name) for name in varieties}:
        raise InputError("bad_prior", f"`prior` needs a share for each of {listed(varieties)}.")
    return np.array([given[fold(name)] for name in varieties]) if given else None


def _complete(found: NDArray[np.float32], prior: Floats | None) -> NDArray[np.float32]:
    known = ~np.isnan(found[0])
    if prior is not None:
        found[:, known] = shift_prior(found[:, known], prior / prior.sum())
    found[:, ~known] = found[:, known].mean(axis=1, dtype=np.float64)[:, None]
    return found


def shift_prior(probabilities: NDArray[np.float32], prior: Floats) -> NDArray[np.float32]:
    """Rescale probabilities to the shares that they imply, found by EM (Saerens et al. 2002).

    One made-up row of each variety keeps a share from collapsing to nothing.
    """
    step = max(1, probabilities.shape[1] // 100_000)
    some = (probabilities[:, ::step] / prior[:, None]).astype(np.float64)
    shares = prior
    for _ in range(500):
        counts = shares * (some @ (1 / (shares @ some))) + 1
        shares, before = counts / counts.sum(), shares
        if np.abs(shares - before).max() < 1e-6:
            break
    shifted = probabilities * (shares / prior).astype(np.float32)[:, None]
    shifted /= shifted.sum(axis=0)
    return shifted
