"""Requests about large stored results. Each result is named `large`."""

import random
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.worst.invented import forms, prose
from benchmarks.worst.meter import Heavy, post
from isogloss import Client, limits
from isogloss.tables import write_table
from tests.support.invented_change import write_study

MODEL_VARIETIES = 100
"""The most that the pods' memory is meant for."""


def _about(client: Client, kind: str, what: str, *paths: str, figure: str = "") -> Iterator[Heavy]:
    """The routes that every kind has, those of a report that has this `figure`, and `paths`."""
    results = client.results(kind)
    drawn = ["report", "report/figures", f"report/figures/{figure}.png"] if figure else []
    yield Heavy(f"get {what}", f"{kind}/large")
    for path in ("origin", "export", *paths, *drawn):
        yield Heavy(f"{path} of {what}", f"{kind}/large/{path}")
    with TemporaryDirectory() as scratch:
        upload = client.uploads.create(results.export("large", Path(scratch, "large.zip"))).id
    yield post(f"import {what}", f"{kind}/import", 201, upload=upload, name="copy")


def of_models(client: Client, folder: Path, share: float) -> Iterator[Heavy]:
    count, corpus, rng = int(share * MODEL_VARIETIES), folder / "varieties.csv", random.Random(0)
    words, what = forms(30_000, 6), f"{count} varieties"
    rows = (
        [" ".join(rng.choices(words[n * 40 : n * 40 + 400] + words[-400:], k=100)), f"v{n}", "en"]
        for n in range(count)
        for _ in range(40)
    )
    write_table(corpus, ["text", "variety", "language"], rows)
    client.corpora.create(corpus, name="large").wait()
    yield from _about(client, "corpora", f"a corpus of {what}")
    client.models.train(corpus="large", name="large").wait()
    yield from _about(
        client, "models", what, "weights", "profiles", "features?top=100", figure="scores"
    )
    texts = [prose(3000, seed) for seed in range(limits.BATCH_ITEMS)]
    yield post(f"predict among {what}", "models/large/predict", inputs=texts)
    yield post(f"explain among {what}", "models/large/predict", inputs=texts, explain=True)
    yield post(f"similarities of {what}", "similarities/measure", model="large")
    yield Heavy(f"uniqueness of {what}", "uniqueness/large")
    client.evaluations.create("large", name="large").wait()
    yield from _about(client, "evaluations", f"an evaluation of {what}", figure="scores")
    client.similarities.create("large", name="large").wait()
    yield from _about(client, "similarities", f"a similarity of {what}", figure="dendrogram")
    client.predictions.create("large", corpus, name="large").wait()
    yield from _about(client, "predictions", f"predictions among {what}", "rows", "rows?format=csv")
    client.unmaskings.create("large", rounds=2, name="large").wait()
    yield from _about(client, "unmaskings", f"an unmasking of {what}", figure="unmasking")
    client.comparisons.feature_sets(
        corpus="large", folds=2, max_train_samples=10, name="large"
    ).wait()
    yield from _about(client, "comparisons", f"a comparison of {what}", figure="feature-sets")
    client.grammars.learn(corpus="large", name="large").wait()
    yield from _about(
        client, "grammars", f"a grammar of {what}", "constructions?limit=1000", "classes"
    )
    client.densities.create("large", corpus="large", name="large").wait()
    yield from _about(client, "densities", f"densities of {what}")


def of_audits(client: Client, folder: Path, share: float) -> Iterator[Heavy]:
    size, count, rng = int(share * 1e6), int(share * limits.VARIETIES), np.random.default_rng(0)
    texts = [prose(100, seed) for seed in range(size)]
    label, wrong, likely = rng.integers(2, size=size), rng.random(size) < 0.1, rng.random(size)
    variety = [f"v{n}" for n in rng.integers(count, size=size)]
    columns = {"text": texts, "label": label.tolist(), "prediction": (label ^ wrong).tolist()}
    for name, own, options in (
        ("inferred", {"p": likely.round(3).tolist()}, {"probability": {"dialect": "p"}}),
        ("large", {"variety": variety}, {}),
    ):
        table = columns | own
        write_table(folder / "audited.csv", list(table), zip(*table.values(), strict=True))
        client.audits.create(folder / "audited.csv", name=name, **options).wait()
    what = f"an audit of {size:,} rows"
    yield from _about(client, "audits", what, "junit", "comparison?before=large", figure="gaps")
    yield Heavy(f"the largest sample of {what}", "audits/inferred/sample?size=1000000&format=xlsx")


def store_wordlist(client: Client, folder: Path, name: str, sites: int, words: int) -> None:
    rng, choices = random.Random(0), [forms(300, 6)[n % 10 :: 10] for n in range(words)]
    rows = ([f"site{n}", *map(rng.choice, choices)] for n in range(sites))
    write_table(folder / "atlas.tsv", ["site", *(f"word{n}" for n in range(words))], rows)
    places = ([f"site{n}", 5 + rng.random() * 3, 50 + rng.random() * 3] for n in range(sites))
    write_table(folder / "places.csv", ["site", "lon", "lat"], places)
    client.wordlists.create(
        folder / "atlas.tsv", coordinates=folder / "places.csv", name=name
    ).wait()


def of_atlases(client: Client, folder: Path, share: float) -> Iterator[Heavy]:
    store_wordlist(client, folder, "tall", sites := int(share * 2000), words=10)
    client.distance_matrices.create(wordlist="tall", name="tall").wait()
    yield Heavy(
        f"each word's distances at {sites:,} sites", "distance-matrices/tall/word-distances"
    )
    store_wordlist(client, folder, "large", sites := int(share * limits.SITES), int(share * 400))
    what = f"{sites:,} sites"
    yield from _about(client, "wordlists", f"a word list of {what}")
    yield post(f"the symbols of {what}", "wordlists/large/inventory")
    client.distance_matrices.create(wordlist="large", costs="phonetic", name="large").wait()
    yield from _about(
        client,
        "distance-matrices",
        what,
        *("distances", "distances?word=word0", "table", "table?noisy=true", "costs"),
        *("overview", "tree", "areas?clusters=100", "words/word0"),
        "alignments?first=site0&second=site1",
        *(
            f"map?show={show}"
            for show in ("areas", "fuzzy", "mds", "neighbours", "beams", "bundles")
        ),
        *("map.png", "map.geojson", "analysis", "geojson"),
        figure="dendrogram",
    )


def of_changes(client: Client, folder: Path, share: float) -> Iterator[Heavy]:
    sites, words = int(share * limits.SITES) // 2 - 1, int(share * 400)
    recordings, places = write_study(folder, sites, words)
    client.changes.create(recordings, sites=places, name="large").wait()
    yield from _about(
        client,
        "changes",
        f"change at {sites:,} sites",
        *("tables/observations", "tables/observations?format=xlsx", "overview", "map", "map.png"),
        "alignments?word=word0",
        figure="surfaces",
    )


def of_cost_tables(client: Client, folder: Path, share: float) -> Iterator[Heavy]:
    segments = [chr(0x4E00 + n) for n in range(int(share * limits.SEGMENT_TYPES) - 1)] + ["-"]
    costs = np.random.default_rng(0).random((len(segments),) * 2).round(3) + 0.1
    costs = (costs + costs.T) * (1 - np.eye(len(segments)))
    rows = ([segment, *row.tolist()] for segment, row in zip(segments, costs, strict=True))
    write_table(folder / "costs.csv", ["", *segments], rows)
    client.cost_tables.create(folder / "costs.csv", name="large").wait()
    what = f"the costs of {len(segments):,} segments"
    yield from _about(client, "cost-tables", what, "table")
    yield post(f"align with {what}", "alignments", inputs=[segments[:2]], costs="large")


def of_maps(client: Client, folder: Path, share: float) -> Iterator[Heavy]:
    sentence, count = (
        "The lorry was stuck outside the chemist for the whole of day",
        int(share * 5e5),
    )
    domains = ["uk", "ie", "au", "nz", "ca", "in", "za", "ng", "ke", "sg"]
    rows = (
        [f"{sentence} {n}. " * 4, f"https://s{n % 999}.{domains[n % 10]}/"] for n in range(count)
    )
    write_table(folder / "pages.jsonl", ["text", "url"], rows)
    client.language_maps.create(folder / "pages.jsonl", language_words=1, name="large").wait()
    yield from _about(
        client, "language-maps", f"a map of {count:,} pages", "corpora/en", figure="regions"
    )
