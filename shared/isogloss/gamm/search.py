"""Finding the variances with the highest likelihood."""

from collections.abc import Callable, Mapping

import numpy as np

from isogloss.arrays import Floats
from isogloss.errors import InputError
from isogloss.gamm.design import Component, Design
from isogloss.gamm.likelihood import Likelihood, each_level

_ROUNDS, _HALVINGS = 100, 12
_LONGEST_STEP, _HIGHEST = 2.0, 22.0
_SETTLED = 1e-6
"""A step that promises to lower the deviance by less than this ends the search."""


def maximise(
    design: Design, restricted: bool, start: Mapping[str, float], tick: Callable[[], object]
) -> Likelihood:
    """Newton's method on θ = log(1 + γ·size), which is bounded at 0.

    In θ a balanced model's deviance is convex, and a variance of zero is reached in one step,
    where a search on log γ would drift towards it for many.
    """
    sizes = np.array([_size(design, component) for component in design.components])
    ratios = [
        start.get(component.name, _first_ratio(design, component))
        for component in design.components
    ]
    place = np.log1p(sizes * ratios)
    best = Likelihood(design, np.expm1(place) / sizes, restricted)
    for _ in range(_ROUNDS):
        tick()
        step, promise = _newton_step(best, place, np.exp(place) / sizes)
        if promise < _SETTLED:
            return best
        for _ in range(_HALVINGS):
            moved = (place + step).clip(0, _HIGHEST)
            trial = Likelihood(design, np.expm1(moved) / sizes, restricted)
            if trial.deviance < best.deviance:
                break
            step /= 2
        else:
            return best  # rounding hides whatever gain is left
        best, place = trial, moved
    raise InputError("no_convergence", f"The model did not settle in {_ROUNDS} rounds.")


def _squares(design: Design, component: Component) -> Floats:
    """The sum of squares of each of a component's columns."""
    diagonal = np.r_[design.gram.diagonal(), design.counts.ravel()][component.columns]
    return each_level(component.loadings.T**2, diagonal)


def _size(design: Design, component: Component) -> float:
    return float(_squares(design, component).mean())


def _first_ratio(design: Design, component: Component) -> float:
    """A start that shrinks the typical column by half, or a smooth to a third of its basis."""
    squares = _squares(design, component)
    return float(1 / (np.quantile(squares, 0.7) if component.wiggly else squares.mean()))


def _newton_step(at: Likelihood, place: Floats, stretch: Floats) -> tuple[Floats, float]:
    """The step in θ, where `stretch` is dγ/dθ, and the fall in deviance that it promises."""
    gradient = (at.traces - at.statistics) * stretch
    hessian = at.information * np.outer(stretch, stretch)
    for index, component in enumerate(at.design.components):
        # The average information is rough for a smooth, which rests on few degrees of freedom.
        if component.wiggly:
            expected = at.overlap(component, component) * stretch[index] ** 2
            exact = 2 * hessian[index, index] - expected + gradient[index]
            hessian[index, index] = exact if exact > 0 else expected / 10
    free = ((place > 0) | (gradient < 0)) & ((place < _HIGHEST) | (gradient > 0))
    while True:
        step = np.zeros(len(place))
        values, vectors = np.linalg.eigh(hessian[np.ix_(free, free)])
        step[free] = -vectors @ (gradient[free] @ vectors / np.abs(values).clip(1e-7))
        blocked = (place == 0) & (step < 0)
        if not blocked.any():
            break
        free &= ~blocked
    promise = -float(gradient @ step) / 2
    return step / max(1, np.abs(step).max(initial=0) / _LONGEST_STEP), promise
