"""The cache of loaded results."""

from types import SimpleNamespace

import numpy as np
import pytest

from isogloss.errors import NotFoundError
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss.store.catalog import Catalog
from isogloss.store.objects import Store
from isogloss_services.kit.cache import ResultCache
from isogloss_services.kit.hangs import Lookout


def sized(folder):
    return SimpleNamespace(nbytes=100)


@pytest.fixture
def load(home):
    cache = ResultCache(Catalog(Store(home)), 250, Lookout(remote=False))
    return lambda name: cache.load(StoredCorpus, name, sized)


def test_the_least_recently_used_goes_when_the_budget_is_spent(client, invented_corpus, load):
    for name in "abc":
        client.corpora.create(invented_corpus, name=name).wait()
    a, b = load("a"), load("b")
    assert load("a") is a
    load("c")
    assert load("a") is a
    assert load("b") is not b


def test_what_is_derived_counts_against_the_budget_with_all_that_it_holds(home):
    cache = ResultCache(Catalog(Store(home)), 2_500_000, Lookout(remote=False))

    def make():
        view = np.zeros(1_000_000, np.uint8)[:1]
        return [lambda: view]

    a, b = (cache.derived("id", key, make) for key in "ab")
    assert cache.derived("id", "a", make) is a
    cache.derived("id", "c", make)
    assert cache.derived("id", "a", make) is a
    assert cache.derived("id", "b", make) is not b


def test_a_new_version_or_a_deletion_is_seen_at_once(client, invented_corpus, load):
    client.corpora.create(invented_corpus, name="moving").wait()
    old = load("moving")
    client.corpora.create(invented_corpus, name="moving").wait()
    assert load("moving") is not old
    client.corpora.delete("moving")
    with pytest.raises(NotFoundError):
        load("moving")
