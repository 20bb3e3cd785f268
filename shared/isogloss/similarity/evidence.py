"""What is known of a model, whether it is at hand or came from the classifier over HTTP."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.schemas.models.classification import Evaluation, ModelCard
from isogloss.schemas.models.similarity import Profiles
from isogloss.similarity.weights import WeightMeasures

if TYPE_CHECKING:
    from isogloss.corpus import Corpus
    from isogloss.varieties import Model


@dataclass(frozen=True)
class Evidence:
    """The material of a comparison."""

    card: ModelCard
    weights: WeightMeasures
    profiles: Profiles | None
    """None if the model's corpus is not at hand."""
    evaluation: Evaluation | None
    """Of the varieties in `card`, in that order."""

    @classmethod
    def of(cls, model: "Model", corpus: "Corpus | None" = None) -> Self:
        """From a model and, for resemblance, distinctness and density, its own corpus."""
        from isogloss.similarity.profiles import profiles_of

        profiles = None if corpus is None else profiles_of(model, corpus)
        return cls(model.card, WeightMeasures.of(model.weights()), profiles, model.card.evaluation)

    @cached_property
    def errors(self) -> NDArray[np.int64] | None:
        """Confusions summed for each pair, with zeros on the diagonal."""
        if self.evaluation is None:
            return None
        confusion = np.array(self.evaluation.confusion, np.int64)
        np.fill_diagonal(confusion, 0)
        return confusion + confusion.T

    @property
    def error_shares(self) -> Floats | None:
        """`errors` over all errors."""
        return None if self.errors is None else self.errors / max(self.errors.sum() / 2, 1)

    @property
    def error_rates(self) -> Floats | None:
        """`errors` over the test samples of the pair."""
        if self.evaluation is None or self.errors is None:
            return None
        sizes = np.array([score.samples for score in self.evaluation.varieties])
        rates: Floats = self.errors / np.maximum(sizes[:, None] + sizes, 1)
        return rates

    @property
    def resemblance(self) -> Floats | None:
        return None if self.profiles is None else np.array(self.profiles.resemblance)

    @property
    def untested(self) -> list[str]:
        """The varieties that had no test sample."""
        scores = self.evaluation.varieties if self.evaluation else []
        return [score.variety for score in scores if not score.samples]
