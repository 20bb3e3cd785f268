"""Whole studies: their models, horizontal change, and the paper's data."""

from itertools import combinations, product

import numpy as np
import pytest

from isogloss.change import ChangeStudy, study_change
from isogloss.change.horizontal import Neighbourhood
from isogloss.change.measuring import Observations
from isogloss.phonetics import align_all, cost_matrix, read_costs, read_wordlist, segment
from isogloss.schemas.changes.studies import ChangeOptions
from isogloss.schemas.phonetics.costs import CostFileOptions
from tests.support.invented_change import write_study


def models(summary):
    return {model.name: model for model in summary.models}


def test_the_planted_pattern_is_found(study, files):
    found = study(files[0], sites=files[1], contrast=["SOUTH"], covariate=["age"]).summary
    assert list(models(found)) == ["overall", "geography", "groups", "issouth"]
    convergence, divergence = models(found)["issouth"].contrasts[:2]
    assert convergence.estimate > 0.08
    assert convergence.p < 0.001 < 0.05 < divergence.p
    assert convergence.df == pytest.approx(10, abs=1)
    surface = np.array(models(found)["geography"].surfaces[0].fit)
    assert surface[7].mean() > surface[-8].mean() + 0.05
    steps = {(step.model, step.term): step.improves for step in found.steps}
    assert steps["issouth", "issouth"]
    assert not steps["issouth", "age"]
    assert found.correlation > 0.95


def test_the_paper_option_leaves_out_the_effect_of_site(study, files):
    terms = [[s.term for s in study(files[0], paper=p).summary.models[0].smooths] for p in (1, 0)]
    assert terms[0] == ["s(word)", "s(word,direction)"]
    assert terms[1] == [*terms[0], "s(site)", "s(site):convergence", "s(site):divergence"]


@pytest.mark.parametrize("kind", ["number", "category"])
def test_a_covariate_that_matters_stays_and_is_tested_on_the_sites_that_have_it(study, files, kind):
    rows = [line.split(",") for line in files[1].read_text().split()[2:]]
    table = "site,x\n" + "".join(f"{r[0]},{r[2] if kind == 'number' else r[3][0]}\n" for r in rows)
    found = study(files[0], sites=table, covariate=["x"]).summary
    (step,), (model,) = found.steps, found.models
    assert (step.sites, step.improves, model.sites) == (11, True, 11)
    assert model.formula.startswith("change ~ x * direction")


def test_swapping_the_recordings_swaps_every_result(study, files):
    on = study(files[0], sites=files[1]).summary
    back = study(files[0], sites=files[1], older="newer", newer="older").summary
    assert [s.convergence for s in on.sites] == [s.divergence for s in back.sites]
    assert on.dropped == back.dropped > 0
    assert on.horizontal.neighbours.older == back.horizontal.neighbours.newer
    assert on.models[0].contrasts[0].t == pytest.approx(-back.models[0].contrasts[0].t, rel=1e-3)


def test_few_sites_and_a_lone_group_get_notes_and_the_rest_of_the_results(study, tmp_path):
    forms, _ = write_study(tmp_path, sites=5)
    rows = "".join(f"Site{i},{i},{50 + i * i},{group}\n" for i, group in enumerate("aabbc"))
    found = study(forms, sites="site,long,lat,group\n" + rows, contrast=["c"]).summary
    notes = " ".join(found.notes)
    assert "6 or more places" in notes
    assert "group with one site" in notes
    assert "'c' needs two sites on each side" in notes
    assert {name: model.sites for name, model in models(found).items()} == {
        "overall": 5,
        "groups": 4,
    }
    assert [group.sites for group in found.groups] == [2, 2, 1]


def test_no_change_at_all_is_a_result(study, files):
    found = study(files[0], files[0], sites=files[1], older="older", newer="older").summary
    assert (found.convergence, found.divergence, found.correlation) == (0, 0, None)
    assert (found.models, found.horizontal.neighbours.change) == ([], None)
    assert any("No form moved" in note for note in found.notes)


def test_sites_across_the_180th_meridian_are_neighbours(study, files):
    header, *rows = (line.split(",") for line in files[1].read_text().split())
    moved = [[r[0], str((float(r[1]) + 354) % 360 - 180), *r[2:]] for r in rows]
    table = "\n".join(map(",".join, [header, *moved]))
    here, there = (study(files[0], sites=sites).summary for sites in (files[1], table))
    edfs = [[term.edf for term in models(found)["geography"].smooths] for found in (here, there)]
    assert edfs[0] == pytest.approx(edfs[1], abs=0.01)
    assert here.horizontal == there.horizontal


def test_horizontal_change_equals_a_plain_loop(study, files):
    found = study(files[0], sites=files[1], neighbours=11, filter=False, models=False).summary
    forms = read_wordlist(files[0])
    for when, first in (("older", 1), ("newer", 13)):
        pairs = [
            (*forms.cell(a, word), *forms.cell(b, word))
            for a, b in combinations(range(first, first + 12), 2)
            for word in range(20)
        ]
        distances = [each.distance for each in align_all(pairs)]
        assert getattr(found.horizontal.neighbours, when) == pytest.approx(np.mean(distances))
    assert (found.horizontal.neighbours.pairs, found.horizontal.others) == (66, None)


def test_noisy_speakers_do_not_pass_for_horizontal_change():
    forms = segment(["".join(sounds) for sounds in product("ptk", "aiu", "mnl")])
    costs, rng, found = cost_matrix(forms.segments), np.random.default_rng(0), []
    site, word = np.divmod(np.arange(720), 30)
    for _ in range(200):
        odd = rng.random((2, 720)) < rng.normal(0.3, 0.15, (2, 24))[:, site]
        older, newer = np.where(odd, rng.integers(27, size=(2, 720)), word % 27)
        rows = Observations(site, word, older, newer, None, None, None)
        whole, _ = Neighbourhood(rows, rng.random((24, 2)), 4, forms, costs).change(site >= 0)
        found.append(whole.neighbours.change.p < 0.05)
    assert 0.01 < np.mean(found) < 0.1


def test_a_saved_study_opens_whole(study, files, tmp_path):
    found = study(files[0], sites=files[1])
    found.save(tmp_path / "saved")
    again = ChangeStudy.load(tmp_path / "saved")
    assert again.summary == found.summary
    assert list(again.table()[1]) == list(found.table()[1])
    assert again.findings.columns([0, 7]) == found.findings.columns([0, 7])


def test_the_papers_data(data):
    folder = data / "phonetic/diareg-gtrp"
    (forms,) = folder.glob("*.tsv")
    options = ChangeOptions(older="gtrp", newer="diareg_om", length=False, paper=True)
    lone = study_change(forms, options=options).summary.leftovers[0]
    assert (lone.name, lone.likely) == ("Grijpsker", ["Grijpskerk"])

    more = {"pair": {"Grijpsker": "Grijpskerk"}, "contrast": ["LS"]}
    more["leave_out"] = ["Appelscha", "Nijverdal", "Onstwedde"]
    costs = data / "phonetic/pmi-tables/pmi_wieling_large.tsv"
    found = study_change(
        forms,
        options=options.model_copy(update=more),
        sites=folder / "sites.csv",
        costs=read_costs(costs, CostFileOptions(forbid_above=0.7)),
    ).summary
    every = found.unfiltered
    assert every.triples == 711
    assert (every.convergence, every.divergence) == pytest.approx((0.0155, 0.0398), abs=1e-4)
    assert found.correlation > 0.95
    convergence, divergence = models(found)["geography"].smooths[:2]
    assert convergence.p < 0.05 < divergence.p
    assert models(found)["isLS"].coefficients[3].p < 0.01
