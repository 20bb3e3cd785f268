from .constructions import construction_families as construction_families
from .prediction.model import Model as Model
from .prediction.starters import predict_any_language as predict_any_language
from .prediction.starters import starter as starter
from .training.design import Design as Design
from .training.feature_comparison import compare_feature_sets as compare_feature_sets
from .training.trainer import evaluate as evaluate
from .training.trainer import train as train
