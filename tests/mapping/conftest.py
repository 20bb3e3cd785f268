import json
from collections import Counter

import pytest

from isogloss.mapping import map_languages
from isogloss.schemas.text.mapping import MapOptions
from isogloss.tables import write_table


class Mapped:
    """A map whose counts have been checked to add up, with the rows of all its corpora."""

    def __init__(self, found):
        self.summary = summary = found.summary
        self.reasons = Counter()
        for dropped in summary.dropped:
            self.reasons[dropped.reason] += dropped.texts
        assert summary.records == summary.texts + self.reasons.total()
        assert summary.texts == sum(row.texts for row in summary.countries)
        assert summary.words == sum(region.words for region in summary.regions)
        files = [found.corpus_file(corpus.language) for corpus in summary.corpora]
        self.rows = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
        self.texts = [row["text"] for row in self.rows]


@pytest.fixture(scope="module")
def mapped(tmp_path_factory):
    """Map files, or lists of records, which are written as JSON Lines."""

    def run(*files, reading=None, **options):
        folder, paths = tmp_path_factory.mktemp("map"), list(files)
        for i, rows in enumerate(files):
            if isinstance(rows, list):
                paths[i], keys = folder / f"{i}.jsonl", sorted({key for r in rows for key in r})
                write_table(paths[i], keys, ([row.get(key) for key in keys] for row in rows))
        options = MapOptions(**options)
        return Mapped(
            map_languages(*paths, options=options, reading=reading, folder=folder / "out")
        )

    return run
