"""The paper's two models, fitted by isogloss and by R's mgcv (Debian's r-cran-mgcv)."""

import subprocess
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from isogloss.change.regression.designs import Predictor, Sample
from isogloss.tables import open_table, write_table


def ours(site, word, values, predictor: Predictor) -> dict[str, np.ndarray]:
    """From the rows to the tables, with nothing prepared."""
    fit = Sample(site, word, values, paper=True).fit([predictor], "REML")
    tables = fit.tables()
    return {
        "fitted": fit.fitted,
        "estimate": np.array([each.estimate for each in tables.coefficients]),
        "se": np.array([each.se for each in tables.coefficients]),
        "edf": np.array([each.edf for each in tables.smooths]),
        "p": np.array([each.p for each in (*tables.coefficients, *tables.smooths)]),
    }


def theirs(site, word, values, predictor: Predictor) -> dict[str, np.ndarray]:
    """The same from `gam` and `summary`, and the CPU `seconds` that those two took."""
    facts = dict(predictor.columns)
    if predictor.points is not None:
        facts |= dict(zip(("long", "lat"), predictor.points.T, strict=True))
    rows = (
        (f"w{w}", direction, value, *(column[s] for column in facts.values()))
        for s, w, both in zip(site, word, values, strict=True)
        for direction, value in zip(("convergence", "divergence"), both, strict=True)
    )
    formula = Sample(site, word, values, paper=True).formula([predictor])
    with TemporaryDirectory() as scratch:
        data, answer = Path(scratch, "data.csv"), Path(scratch, "answer.csv")
        write_table(data, ["word", "direction", "change", *facts], rows)
        script = Path(__file__).with_name("mgcv_peer.R")
        subprocess.run(["Rscript", script, data, formula, answer], check=True)
        results = defaultdict(list)
        with open_table(answer) as table:
            for _, (value, name) in table:
                results[name].append(float(value))
    return {name: np.array(found) for name, found in results.items()}
