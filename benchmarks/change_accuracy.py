"""The tables of docs/methods/phonetic-change.md that no single command gives.

Run `python -m benchmarks.change_accuracy [rejections] [filter] [mgcv]`. The filter needs the
reference data, and mgcv needs R.
"""

import sys

import numpy as np

from benchmarks import bdpa, mgcv
from benchmarks.harness import DATA
from isogloss.change.mismatches import flag
from isogloss.phonetics import segment
from tests.support.invented_change import TESTS, no_effect, p_values

STUDIES = 1_000
SETTINGS = {
    "24 sites, `--paper`": ({}, True),
    "24 sites": ({}, False),
    "Directions correlate at 0.9": ({"correlation": 0.9, "site_sd": 0.02}, False),
    "At −0.7, and divergence varies twice as much": ({"correlation": -0.7, "spread": 2}, False),
    "10 sites": ({"sites": 10}, False),
    "Sites do not differ": ({"site_sd": 0}, False),
}


def rejections() -> None:
    print(f"| Setting | {' | '.join(TESTS)} |")
    for seed, (name, (setting, paper)) in enumerate(SETTINGS.items(), 100):
        rng = np.random.default_rng(seed)
        found = np.array([p_values(*no_effect(rng, **setting), paper) for _ in range(STUDIES)])
        shares = (f"{share:.1%}" for share in (found < 0.05).mean(axis=0))
        print(f"| {name} | {' | '.join(shares)} |", flush=True)


def mismatch_filter() -> None:
    """Forms of one alignment are cognate. Those of two alignments are different words."""
    rng = np.random.default_rng(0)
    print("| Subset | Cognates flagged | Different words flagged |")
    for subset, files in bdpa.read(DATA / "phonetic/bdpa/msa").items():
        forms = segment([bdpa.form(row) for gold in files for row in gold.rows], segmented=True)
        owner = np.repeat(np.arange(len(files)), [len(gold.rows) for gold in files])
        first, other = rng.integers(len(owner), size=(2, 20_000))
        cognate = rng.integers(
            *(np.searchsorted(owner, owner[first], s) for s in ("left", "right"))
        )
        same, different = first != cognate, owner[first] != owner[other]
        shares = (
            (flag(forms, first[wanted], second[wanted]) > 0).mean()
            for wanted, second in ((same, cognate), (different, other))
        )
        print(f"| {subset} | {' | '.join(f'{share:.1%}' for share in shares)} |")


def agreement() -> None:
    """Invented studies of 15 to 40 sites, of which half have a wiggly pattern."""
    gaps, agreed = [], []
    for seed in range(12):
        rng = np.random.default_rng(seed)
        *rows, contrast, geography = no_effect(rng, [24, 15, 40][seed % 3], 20, seed % 4 / 300)
        rows[2][:, 0] += 0.02 * np.sin(5 * geography.points[rows[0], 0]) * (seed >= 6)
        for predictor in (geography, contrast):
            ours, theirs = mgcv.ours(*rows, predictor), mgcv.theirs(*rows, predictor)
            gaps.append([np.abs(ours[key] - theirs[key]).max() for key in ("fitted", "edf", "p")])
            agreed += list((ours["p"] < 0.05) == (theirs["p"] < 0.05))
    print("Largest gaps in fitted values, edf and p:", np.max(gaps, axis=0))
    print(f"The same conclusion for {sum(agreed)} of {len(agreed)} terms.")


if __name__ == "__main__":
    tables = {"rejections": rejections, "filter": mismatch_filter, "mgcv": agreement}
    for wanted in sys.argv[1:] or tables:
        tables[wanted]()
