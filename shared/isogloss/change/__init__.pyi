from .result import ChangeStudy as ChangeStudy
from .study import study_change as study_change
from .triples import align_three as align_three
from .triples import align_triples as align_triples
