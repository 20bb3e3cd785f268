"""A corpus for each language, as JSON Lines that `train` reads."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import orjson

from isogloss.corpus.spans import Positions, running
from isogloss.mapping.cleaning import Cleaned
from isogloss.mapping.lines import Table
from isogloss.mapping.parts import ORIGINS_FILE
from isogloss.mapping.places.countries import countries
from isogloss.progress import Progress
from isogloss.schemas.text.mapping import CORPUS_FILE, LanguageWords, MapCorpus, MapOptions
from isogloss.tables import write_table

COLUMNS = ["text", "variety", "language", "register", "group", "city", "near_border", "url"]


def write_corpora(
    cleaned: Cleaned,
    languages: list[LanguageWords],
    options: MapOptions,
    folder: Path,
    progress: Progress,
) -> list[MapCorpus]:
    """Write each language's chosen varieties or, if it has fewer than two, all its countries."""
    texts, corpora = cleaned.parts.texts, []
    rows = _Rows(cleaned, progress)
    for language in languages:
        which = np.flatnonzero(cleaned.kept & (texts["language"] == language.language.encode()))
        if chosen := len(language.varieties) > 1:
            which = which[np.isin(texts["country"][which], np.array(language.varieties, "S2"))]
        if options.by_population:
            which = which[sample_by_population(texts[which], options.seed)]
        write_table(folder / CORPUS_FILE.format(language.language), COLUMNS, rows.of(which))
        corpora.append(
            MapCorpus(
                language=language.language,
                words=int(texts["words"][which].sum()),
                texts=len(which),
                varieties=np.unique(texts["country"][which]).astype(str).tolist(),
                chosen=chosen,
            )
        )
    return corpora


def sample_by_population(texts: Table, seed: int) -> Positions:
    """The largest sample whose words are in proportion to population, to the nearest text.

    The country with the fewest words per person keeps them all, and each keeps at least one text.
    """
    codes, places = np.unique(texts["country"], return_inverse=True)
    people = np.array([max(countries()[code.decode()].population, 1) for code in codes])
    quotas = people * (np.bincount(places, texts["words"]) / people).min()
    order = np.random.default_rng(seed).permutation(len(texts))
    chosen = []
    for place, quota in enumerate(quotas):
        own = order[places[order] == place]
        middles = np.cumsum(texts["words"][own]) - texts["words"][own] / 2
        chosen.append(own[: max(1, int(middles.searchsorted(quota)))])
    return np.sort(np.concatenate(chosen))


class _Rows:
    """Reads texts back by their numbers."""

    def __init__(self, cleaned: Cleaned, progress: Progress) -> None:
        self._cleaned, self._progress, self._done = cleaned, progress, 0
        texts = cleaned.parts.texts
        self._starts, self._origins = running(texts["bytes"]), running(texts["origin"])
        self._cities: list[str] = []
        if texts["city"].max(initial=-1) >= 0:
            from isogloss.mapping.places.cities import cities

            self._cities = cities().names

    def of(self, which: Positions) -> Iterator[list[object]]:
        parts = self._cleaned.parts
        with self._cleaned.text.open("rb") as text:
            for folder, span in zip(parts.folders, parts.spans, strict=True):
                own = which[slice(*which.searchsorted([span.start, span.stop]))]
                with (folder / ORIGINS_FILE).open("rb") as origins:
                    for at in range(0, len(own), 4096):
                        self._progress(self._done / len(parts.texts), "Writing corpora")
                        batch = own[at : at + 4096]
                        yield from self._batch(batch, span.start, text.fileno(), origins.fileno())
                        self._done += len(batch)

    def _batch(
        self, which: Positions, first: int, text: int, origins: int
    ) -> Iterator[list[object]]:
        fields = ["country", "language", "near_border", "register", "city", "bytes", "origin"]
        starts, places = self._starts[which], self._origins[which] - self._origins[first]
        found = self._cleaned.parts.texts[which][fields].tolist()
        for row, start, place in zip(found, starts.tolist(), places.tolist(), strict=True):
            country, language, near_border, register, city, size, origin = row
            group, url = orjson.loads(os.pread(origins, origin, place))
            yield [
                os.pread(text, size, start).decode().strip(),
                country.decode(),
                language.decode(),
                self._cleaned.registers[register],
                group or None,
                self._cities[city] if city >= 0 else None,
                near_border,
                url or None,
            ]
