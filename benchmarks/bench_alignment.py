"""How often alignments are exactly those of the BDPA."""

import tempfile
from pathlib import Path
from statistics import mean

from benchmarks import bdpa
from benchmarks.cost_learning import learn
from benchmarks.harness import report
from isogloss.phonetics import phonetic_costs
from isogloss.phonetics.alignment.consensus import align_by_consensus


def main():
    groups, bundled = bdpa.read(bdpa.FOLDER), phonetic_costs()
    with tempfile.TemporaryDirectory() as scratch:
        pmi = {name: bdpa.learned(files, Path(scratch)) for name, files in groups.items()}
    unseen = {
        name: learn([g for k, own in groups.items() if k != name for g in own if not g.held_out])
        for name in groups
    }
    plain = bdpa.MARKS.model_copy(update={"method": "plain"})
    settings = {  # each with its targets on the held-out half and on all
        "plain": (lambda _, files: bdpa.pairwise(files, None, plain), None, None),
        "default": (lambda _, files: bdpa.pairwise(files), None, 93),
        "phonetic": (lambda _, files: bdpa.pairwise(files, bundled), 96, None),
        "phonetic, group left out": (lambda k, files: bdpa.pairwise(files, unseen[k]), None, 95),
        "PMI": (lambda k, files: bdpa.pairwise(files, pmi[k]), None, None),
        "PMI among the other forms": (
            lambda k, files: bdpa.pairwise(files, pmi[k], aligner=align_by_consensus),
            96,
            None,
        ),
        "multiple": (lambda _, files: bdpa.multiple(files, bundled), 96, None),
    }
    for label, (score, held_target, whole_target) in settings.items():
        held, tuned = (
            [
                right
                for name, files in groups.items()
                for right in score(name, [gold for gold in files if gold.held_out == half])
            ]
            for half in (True, False)
        )
        report(f"BDPA, {label}, held out", 100 * mean(held), "% exact", at_least=held_target)
        report(f"BDPA, {label}, all", 100 * mean(held + tuned), "% exact", at_least=whole_target)
