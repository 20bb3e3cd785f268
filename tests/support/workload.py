"""A small job of every kind that calls no other system, on invented data."""

from functools import partial

from tests.support import invented
from tests.support.images import ROOT

EXAMPLES = ROOT / "examples"


def prepare(client, folder):
    """Store what jobs build on, as `base`. Return a function that starts each, by its kind."""
    corpus = invented.write_corpus(folder / "corpus.csv", documents=200)
    letters, valley = EXAMPLES / "village_letters.csv", EXAMPLES / "valley.tsv"
    for job in (
        client.models.train(corpus, name="base"),
        client.grammars.learn(letters, name="base"),
    ):
        job.wait()
    return {
        "models": partial(client.models.train, corpus),
        "corpora": partial(client.corpora.create, corpus),
        "evaluations": partial(client.evaluations.create, "base", folds=3),
        "predictions": partial(client.predictions.create, "base", corpus),
        "unmaskings": partial(client.unmaskings.create, "base", rounds=5),
        "similarities": partial(client.similarities.create, "base"),
        "comparisons": partial(client.comparisons.groupings, GROUPINGS, corpus),
        "grammars": partial(client.grammars.learn, letters),
        "taggers": partial(client.taggers.train, EXAMPLES / "village_tagged.conllu"),
        "densities": partial(client.densities.create, "base", letters),
        "language-maps": partial(client.language_maps.create, EXAMPLES / "located_posts.csv"),
        "wordlists": partial(client.wordlists.create, valley),
        "cost-tables": partial(client.cost_tables.learn, valley),
        "distance-matrices": partial(
            client.distance_matrices.create, valley, coordinates=EXAMPLES / "valley.kml"
        ),
        "changes": partial(
            client.changes.create,
            EXAMPLES / "coast_recordings.tsv",
            sites=EXAMPLES / "coast_sites.csv",
            older="1985",
            newer="2010",
        ),
        "audits": partial(client.audits.create, EXAMPLES / "filter_outputs.csv", threshold=0.5),
    }


GROUPINGS = {
    "by height": {"high": ["Hill", "Moor"], "low": ["Lake"]},
    "by water": {"wet": ["Lake", "Moor"], "dry": ["Hill"]},
}
