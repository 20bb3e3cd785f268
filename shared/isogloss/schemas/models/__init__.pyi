from .classification import EvaluateOptions as EvaluateOptions
from .classification import PredictOptions as PredictOptions
from .classification import SampleOptions as SampleOptions
from .classification import TrainOptions as TrainOptions
