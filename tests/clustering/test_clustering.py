from typing import get_args

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from isogloss.clustering import cut, dendrogram, layout
from isogloss.clustering.noise import noisy_cophenetic
from isogloss.errors import InputError
from isogloss.schemas.clustering import Linkage


def scattered(items, dimensions=3):
    points = np.random.default_rng(items).normal(size=(items, dimensions))
    return [f"p{item}" for item in range(items)], squareform(pdist(points))


@pytest.mark.parametrize("linkage", get_args(Linkage))
def test_cuts_and_fit_are_scipys(linkage):
    labels, distances = scattered(40)
    tree = dendrogram(labels, distances, linkage)
    theirs = hierarchy.linkage(squareform(distances), linkage)
    assert tree.cophenetic_correlation == pytest.approx(
        hierarchy.cophenet(theirs, squareform(distances))[0]
    )
    for clusters in (1, 2, 7, 40):
        ours = cut(tree, clusters)
        expected = hierarchy.cut_tree(theirs, clusters).ravel()
        assert len(set(zip(ours, expected, strict=True))) == len(set(ours)) == clusters
        assert [ours[item] for item in tree.order] == sorted(ours)


def test_support_is_the_share_of_trees_with_the_cluster():
    def line(*places):
        return np.abs(np.subtract.outer(places, places)).astype(float)

    same, other = line(0, 1, 5, 20), line(0, 4, 5, 20)
    tree = dendrogram("abcd", same, resampled=iter([same, other, other, other]))
    assert [merge.support for merge in tree.merges] == [0.25, 1, 1]


@pytest.mark.parametrize("items", [4, 30, 400])
def test_a_layout_recovers_points_in_a_plane(items):
    labels, distances = scattered(items, 2)
    found = layout(labels, distances, 3)
    assert np.allclose(squareform(pdist(found.coordinates)), distances)
    assert not np.array(found.coordinates)[:, 2].any()
    assert found.variance_explained[0] < found.variance_explained[1] == pytest.approx(1)


@pytest.mark.parametrize(("items", "distance"), [(2, 1), (5, 1), (5, 0), (400, 0), (400, 1)])
def test_equal_distances_have_no_correlation(items, distance):
    labels, distances = list(map(str, range(items))), distance * (1 - np.eye(items))
    tree = dendrogram(labels, distances)
    assert tree.cophenetic_correlation is None
    assert set(cut(tree, 2)) == {0, 1}
    assert layout(labels, distances).variance_explained == [None, None]


@pytest.mark.parametrize("analyse", [dendrogram, layout])
def test_a_missing_distance_is_named(analyse):
    labels, distances = scattered(4)
    distances[1, 3] = distances[3, 1] = np.nan
    with pytest.raises(InputError, match="'p1' and 'p3' have no distance"):
        analyse(labels, distances)


@pytest.mark.parametrize("items", [2, 3, 17, 90])
def test_without_noise_the_heights_are_scipys(items):
    pairs = np.random.default_rng(items).random(items * (items - 1) // 2)
    trees = [hierarchy.linkage(pairs, linkage) for linkage in ("average", "weighted")]
    expected = squareform(np.mean([hierarchy.cophenet(tree) for tree in trees], axis=0))
    np.testing.assert_allclose(noisy_cophenetic(squareform(pairs), 1, noise=0), expected, atol=1e-6)


def test_noise_follows_its_seed_and_ties_do_no_harm():
    square = squareform(np.random.default_rng(0).integers(0, 3, 190).astype(float))
    first, again, other = (noisy_cophenetic(square, 5, seed) for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()
    assert (first == first.T).all()
    assert not noisy_cophenetic(np.zeros((4, 4))).any()
