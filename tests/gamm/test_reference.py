"""Both of the paper's models against mgcv's stored results."""

import json

import numpy as np
import pytest

from isogloss.change.regression.designs import INTERCEPT, SMOOTH, Predictor, Sample
from isogloss.tables import open_table


def read(path):
    with open_table(path) as table:
        return {name: np.array(cells) for name, cells in table.read(*table.columns).cells.items()}


@pytest.fixture(scope="module")
def folder(data):
    return data / "phonetic/gamm-reference"


@pytest.fixture(scope="module")
def models(folder):
    rows = read(folder / "data.csv")
    assert (rows["direction"].reshape(-1, 2) == ["convergence", "divergence"]).all()
    _, first, site = np.unique(rows["site"][::2], return_index=True, return_inverse=True)
    word = np.unique(rows["word"][::2], return_inverse=True)[1]
    sample = Sample(site, word, rows["normalized_change"].astype(float).reshape(-1, 2), paper=True)
    long, lat, inside = (rows[name][::2][first].astype(float) for name in ("long", "lat", "isLS"))
    known = np.ones(24, bool)
    return sample, {
        "geo": Predictor("geography", known, "geography", points=np.column_stack([long, lat])),
        "group": Predictor("isLS", known, "contrast", {"isLS": inside}, ["others", "LS"]),
    }


@pytest.mark.parametrize("name", ["geo", "group"])
def test_a_model_matches_mgcv(folder, models, name):
    sample, predictors = models
    fit = sample.fit([predictors[name]], "REML")
    tables, theirs = fit.tables(), json.loads((folder / f"mgcv-{name}.json").read_text())
    fitted = read(folder / "mgcv-fitted.csv")[f"{name}_fitted"].astype(float)

    assert fit.fitted == pytest.approx(fitted, abs=1e-5)
    for ours, row in zip(tables.coefficients, theirs["parametric"], strict=True):
        expected = [row[key] for key in ("estimate", "se", "t", "p")]
        assert [ours.estimate, ours.se, ours.t, ours.p] == pytest.approx(expected, rel=2e-3)
    for ours, row in zip(tables.smooths, theirs["smooth"], strict=True):
        assert ours.edf == pytest.approx(row["edf"], abs=0.01)
        assert ours.ref_df == pytest.approx(row["ref_df"], abs=0.01)
        assert [ours.f, ours.p] == pytest.approx([row["F"], row["p"]], rel=0.04)
    spreads = {each.term: each.sd for each in tables.smooths if each.sd is not None}
    assert spreads == pytest.approx(theirs["random_effect_sd"], rel=1e-3)
    for key in ("deviance_explained", "r_squared_adjusted", "scale"):
        assert getattr(tables, key) == pytest.approx(theirs[key], rel=1e-4)
    by_ml = sample.fit([predictors[name]], "ML").evidence.deviance / 2
    assert by_ml == pytest.approx(theirs["ml_score_when_refitted_with_ML"], abs=0.002)


@pytest.mark.parametrize(("diverges", "direction"), list(enumerate(["convergence", "divergence"])))
def test_the_surface_matches_mgcv(folder, models, diverges, direction):
    sample, predictors = models
    grid = read(folder / "mgcv-geo-surface.csv")
    long, lat, fitted, se = (
        grid[name][grid["direction"] == direction].astype(float)
        for name in ("long", "lat", "fit", "se")
    )
    found = sample.fit([predictors["geo"]], "REML").surface(
        f"{SMOOTH}:{direction}",
        np.column_stack([long, lat]),
        {INTERCEPT: 1, "divergence": diverges},
    )
    assert found[0] == pytest.approx(fitted, abs=2e-5)
    assert found[1] == pytest.approx(se, rel=0.01)
