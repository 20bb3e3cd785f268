"""Classifiers of varieties: training, evaluation and prediction."""

from typing import TYPE_CHECKING

from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.varieties.design import Design
    from isogloss.varieties.model import Model
    from isogloss.varieties.starters import predict_any_language, starter
    from isogloss.varieties.training import evaluate, train

__all__ = ["Design", "Model", "evaluate", "predict_any_language", "starter", "train"]
__getattr__ = exports(
    __name__,
    design=["Design"],
    model=["Model"],
    starters=["predict_any_language", "starter"],
    training=["evaluate", "train"],
)
