"""A small job of every kind, on invented data."""

from functools import partial

from tests.support import invented
from tests.support.images import ROOT

EXAMPLES = ROOT / "examples"


def prepare(client, folder):
    """Train the model `base`. Return a function that starts each job, by the kind of result."""
    corpus = invented.write_corpus(folder / "corpus.csv", documents=200)
    client.models.train(corpus, name="base").wait()
    return {
        "models": partial(client.models.train, corpus),
        "corpora": partial(client.corpora.create, corpus),
        "evaluations": partial(client.evaluations.create, "base", folds=3),
        "language-maps": partial(client.language_maps.create, EXAMPLES / "located_posts.csv"),
    }
