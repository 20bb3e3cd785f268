from .comparing import compare as compare
from .evidence import Evidence as Evidence
from .grouping_tables import read_groupings as read_groupings
from .groupings import rank_groupings as rank_groupings
from .resampling import resample as resample
