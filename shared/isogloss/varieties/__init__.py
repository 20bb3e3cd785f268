"""Classifiers of varieties: training, evaluation and prediction."""

from typing import TYPE_CHECKING

from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.varieties.design import Design
    from isogloss.varieties.model import Model
    from isogloss.varieties.training import evaluate, train

__all__ = ["Design", "Model", "evaluate", "train"]
__getattr__ = exports(__name__, design=["Design"], model=["Model"], training=["evaluate", "train"])
