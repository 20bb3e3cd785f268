"""A corpus for each language, as JSON Lines that `train` reads."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import orjson
from numpy.typing import NDArray

from isogloss.corpus.spans import Positions
from isogloss.mapping.cleaning import Cleaned, Settled
from isogloss.mapping.lines import Table, texts_of
from isogloss.mapping.parts import read_origins
from isogloss.mapping.places.countries import countries
from isogloss.progress import Progress
from isogloss.schemas.text.mapping import CORPUS_FILE, LanguageWords, MapCorpus, MapOptions

_SIZE = np.dtype([("country", "S2"), ("words", "i4")])


def write_corpora(
    cleaned: Cleaned,
    registers: list[list[str]],
    languages: list[LanguageWords],
    options: MapOptions,
    folder: Path,
    progress: Progress,
) -> list[MapCorpus]:
    """Write each language's chosen varieties or, if it has fewer than two, all its countries.

    `registers` are those of each survey.
    """
    samples = _samples(cleaned, languages, options.seed) if options.by_population else {}
    words, texts = Counter[str](), Counter[str]()
    varieties = defaultdict[str, set[str]](set)
    done, total = 0, sum(language.texts for language in languages)
    for language in languages:
        (folder / CORPUS_FILE.format(language.language)).write_bytes(b"")
    for settled in cleaned:
        progress(done / max(total, 1), "Writing corpora")
        data = cleaned.text(settled.run)
        origins = read_origins(cleaned.surveys, settled.run)
        for code, which in _chosen(settled, languages):
            done += len(which)
            if code in samples:
                sampled, samples[code] = np.split(samples[code], [len(which)])
                which = which[sampled]
            rows = _rows(settled.texts, which, data, origins, registers[settled.run.survey])
            with (folder / CORPUS_FILE.format(code)).open("ab") as file:
                file.writelines(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)
            words[code] += int(settled.texts["words"][which].sum())
            texts[code] += len(which)
            varieties[code].update(np.unique(settled.texts["country"][which]).astype(str).tolist())
    return [
        MapCorpus(
            language=language.language,
            words=words[language.language],
            texts=texts[language.language],
            varieties=sorted(varieties[language.language]),
            chosen=len(language.varieties) > 1,
        )
        for language in languages
    ]


def _chosen(settled: Settled, languages: list[LanguageWords]) -> Iterator[tuple[str, Positions]]:
    """Which of a run's texts are for each language's corpus."""
    texts, kept = settled.texts, settled.fates == 0
    present = np.unique(texts["language"][kept]).astype(str).tolist()
    for language in (language for language in languages if language.language in present):
        which = np.flatnonzero(kept & (texts["language"] == language.language.encode()))
        if len(language.varieties) > 1:
            which = which[np.isin(texts["country"][which], np.array(language.varieties, "S2"))]
        yield language.language, which


def _samples(
    cleaned: Cleaned, languages: list[LanguageWords], seed: int
) -> dict[str, NDArray[np.bool_]]:
    """Whether each of a language's chosen texts is in its sample by population."""
    sizes, samples = defaultdict(list), {}
    for settled in cleaned:
        for code, which in _chosen(settled, languages):
            sizes[code].append(settled.texts[["country", "words"]][which].astype(_SIZE))
    for code in list(sizes):
        texts = np.concatenate(sizes.pop(code))
        samples[code] = np.zeros(len(texts), bool)
        samples[code][sample_by_population(texts, seed)] = True
    return samples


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


def _rows(
    texts: Table,
    which: Positions,
    data: NDArray[np.uint8],
    origins: NDArray[np.uint8],
    registers: list[str],
) -> Iterator[dict[str, object]]:
    names: list[str] = []
    if texts["city"][which].max(initial=-1) >= 0:
        from isogloss.mapping.places.cities import cities

        names = cities().names
    for text, (group, url), (country, language, near_border, register, city) in zip(
        texts_of(data, texts["bytes"], which),
        map(orjson.loads, texts_of(origins, texts["origin"], which)),
        texts[["country", "language", "near_border", "register", "city"]][which].tolist(),
        strict=True,
    ):
        yield {
            "text": text.strip(),
            "variety": country.decode(),
            "language": language.decode(),
            "register": registers[register],
            "group": group or None,
            "city": names[city] if city >= 0 else None,
            "near_border": near_border,
            "url": url or None,
        }
