"""Relearn the bundled phonetic costs: python -m scripts.learn_phonetic_costs [FOLDER].

FOLDER is `raw/msa` of github.com/lexibank/bdpa (List & Prokić 2014, CC BY 4.0). Every second file
is left out, so that the benchmark can score the costs on it.
"""

import sys
from pathlib import Path

from benchmarks import bdpa
from benchmarks.cost_learning import learn
from isogloss.phonetics.alignment.cost_tables import BUNDLED

if __name__ == "__main__":
    groups = bdpa.read(Path(sys.argv[1]) if sys.argv[1:] else bdpa.FOLDER)
    learn([gold for files in groups.values() for gold in files if not gold.held_out]).save(BUNDLED)
