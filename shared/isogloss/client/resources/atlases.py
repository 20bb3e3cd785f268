"""Storing word lists and costs, and measuring and analysing atlases."""

import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Unpack, get_args

from isogloss.client.collection import Collection
from isogloss.client.formats import format_of
from isogloss.client.operations import Job
from isogloss.files import FileLike, Source, named_format
from isogloss.phonetics.wordlists.files import is_sound, wordlist_files
from isogloss.schemas import keywords
from isogloss.schemas.base import Options, checked
from isogloss.schemas.clustering import Dendrogram, Linkage
from isogloss.schemas.maps import Map, MapFormat
from isogloss.schemas.phonetics.alignments import Inventory, SegmentOptions
from isogloss.schemas.phonetics.atlas_requests import (
    CostFileRequest,
    DistanceRequest,
    LearnCostsRequest,
    WordListRequest,
)
from isogloss.schemas.phonetics.atlases import Analysis, AnalysisOptions, Distances, StoredMatrix
from isogloss.schemas.phonetics.costs import NAMED_COSTS, StoredCostTable
from isogloss.schemas.phonetics.exploring import (
    AreaOptions,
    Areas,
    Overview,
    PairEvidence,
    ViewFileOptions,
    ViewOptions,
    WordForms,
)
from isogloss.schemas.phonetics.wordlists import StoredWordList
from isogloss.scratch import scratch_folder


@contextmanager
def _uploads(
    files: tuple[FileLike, ...], options: Mapping[str, Any]
) -> Iterator[tuple[Source, ...]]:
    """What to upload for a word list. CLDF has several files, and recordings go as one zip."""
    sources = wordlist_files(*files, kind=dict(options.get("reading") or {}).get("kind"))
    if not (sources and all(is_sound(source.name) for source in sources)):
        yield tuple(sources)
        return
    with scratch_folder() as folder:
        with zipfile.ZipFile(folder / "sound", "w", strict_timestamps=False) as archive:
            for source in sources:
                archive.write(source.path, source.name)
        yield (Source(folder / "sound", f"{Path(sources[0].name).parts[0]}.zip"),)


class WordLists(Collection[StoredWordList]):
    """`client.wordlists`"""

    schema = StoredWordList

    def create(
        self,
        *files: FileLike,
        coordinates: FileLike | None = None,
        outline: FileLike | None = None,
        **options: Unpack[keywords.WordListRequest],
    ) -> Job[StoredWordList]:
        """Store a table, a CLDF folder, a matrix or a folder of recordings."""
        with _uploads(files, options) as uploads:
            return self._start(
                WordListRequest, options, uploads=uploads, coordinates=coordinates, outline=outline
            )

    def inventory(self, reference: str, **options: Unpack[keywords.SegmentOptions]) -> Inventory:
        """Its symbols, under the `options` of `SegmentOptions`."""
        request = checked(SegmentOptions, options)
        return self._connection.post(self._path(reference, "inventory"), request, Inventory)


def names_a_file(text: FileLike) -> bool:
    """Whether this is a file, or is meant as one, and not the name of something stored."""
    if not isinstance(text, str):
        return True
    endings = (".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl", ".gz", ".zip", ".l04")
    return Path(text).name != text or text.lower().endswith(endings) or Path(text).is_file()


def cost_input(costs: FileLike) -> tuple[dict[str, Any], FileLike | None]:
    """A name, a stored table or a file, as a request's fields and its `cost_upload`."""
    if isinstance(costs, str) and (costs in NAMED_COSTS or not names_a_file(costs)):
        return {"costs": costs}, None
    return {}, costs


class CostTables(Collection[StoredCostTable]):
    """`client.cost_tables`"""

    schema = StoredCostTable

    def learn(
        self, *files: FileLike, **options: Unpack[keywords.LearnCostsRequest]
    ) -> Job[StoredCostTable]:
        """Learn PMI costs from files, or from `wordlist=NAME`."""
        with _uploads(files, options) as uploads:
            return self._start(LearnCostsRequest, options, uploads=uploads)

    def create(
        self, file: FileLike, **options: Unpack[keywords.CostFileRequest]
    ) -> Job[StoredCostTable]:
        """Store a square table of costs."""
        return self._start(CostFileRequest, options, "from-table", upload=file)

    def download(self, reference: str, target: str | Path) -> Path:
        """Save the costs as a square table: `.csv`, `.tsv` or `.xlsx`."""
        route = self._path(reference, "table")
        return self._connection.download(route, target, format=format_of(target))


class DistanceMatrices(Collection[StoredMatrix]):
    """`client.distance_matrices`"""

    schema = StoredMatrix

    def create(
        self,
        *files: FileLike,
        coordinates: FileLike | None = None,
        outline: FileLike | None = None,
        costs: FileLike = "unit",
        **options: Unpack[keywords.DistanceRequest],
    ) -> Job[StoredMatrix]:
        """Measure a word list's files, or `wordlist=NAME`.

        `costs` is `unit`, `phonetic`, `pmi`, a stored table or a file.
        """
        fields, table = cost_input(costs)
        with _uploads(files, options) as uploads:
            return self._start(
                DistanceRequest,
                {**options, **fields},
                uploads=uploads,
                coordinates=coordinates,
                outline=outline,
                cost_upload=table,
            )

    def distances(self, reference: str, *, word: str | None = None) -> Distances:
        """The distances and the number of words behind each, or those of one `word`."""
        chosen = {} if word is None else {"word": word}
        return self._connection.get(self._path(reference, "distances"), Distances, **chosen)

    def download(
        self,
        reference: str,
        target: str | Path,
        *,
        words: bool = False,
        word: str | None = None,
        noisy: bool = False,
    ) -> Path:
        """Save the distances as `.csv`, `.tsv`, `.xlsx` or `.l04`.

        With `words` it is the number of words behind each, and with `word` those of one word.
        With `noisy` it is the cophenetic distances that lie behind fuzzy areas.
        """
        query: dict[str, Any] = {"format": format_of(target, "l04"), "words": words, "noisy": noisy}
        query |= {} if word is None else {"word": word}
        return self._connection.download(self._path(reference, "table"), target, **query)

    def download_by_word(self, reference: str, target: str | Path) -> Path:
        """Save a long table, with a row for each word and each two sites that have it."""
        route = self._path(reference, "word-distances")
        return self._connection.download(route, target, format=format_of(target))

    def download_costs(self, reference: str, target: str | Path) -> Path:
        """Save the costs that a matrix was measured with, to give as `costs` again."""
        route = self._path(reference, "costs")
        return self._connection.download(route, target, format=format_of(target))

    def analyse(self, reference: str, **options: Unpack[keywords.AnalysisOptions]) -> Analysis:
        """Clusters, layout and geography."""
        return self._connection.get(
            self._path(reference, "analysis"), Analysis, **query(AnalysisOptions, options)
        )

    def geojson(
        self, reference: str, target: str | Path, **options: Unpack[keywords.AnalysisOptions]
    ) -> Path:
        """Save the sites with what `analyse` finds for each, for a GIS."""
        return self._connection.download(
            self._path(reference, "geojson"), target, **query(AnalysisOptions, options)
        )

    def overview(self, reference: str) -> Overview:
        """The geometry of its maps, its words and its MDS layout."""
        return self._connection.get(self._path(reference, "overview"), Overview)

    def tree(self, reference: str, linkage: Linkage = "ward") -> Dendrogram:
        """The dendrogram of its sites."""
        return self._connection.get(self._path(reference, "tree"), Dendrogram, linkage=linkage)

    def areas(self, reference: str, **options: Unpack[keywords.AreaOptions]) -> Areas:
        """Each area's members, and the forms that mark it."""
        route = self._path(reference, "areas")
        return self._connection.get(route, Areas, **query(AreaOptions, options))

    def map(self, reference: str, **options: Unpack[keywords.ViewOptions]) -> Map:
        """The colours, lines, legend and numbers of one map."""
        return self._connection.get(
            self._path(reference, "map"), Map, **query(ViewOptions, options)
        )

    def save_map(
        self, reference: str, target: str | Path, **options: Unpack[keywords.ViewFileOptions]
    ) -> Path:
        """Save a map as `.svg`, `.pdf`, `.png` or `.geojson`, or its numbers as a table."""
        route = self._path(reference, f"map.{named_format(target, get_args(MapFormat))}")
        return self._connection.download(route, target, **query(ViewFileOptions, options))

    def word(self, reference: str, word: str) -> WordForms:
        """A word's forms at each site, and their multiple alignment."""
        return self._connection.get(self._path(reference, "words", word), WordForms)

    def alignments(self, reference: str, first: str, second: str) -> PairEvidence:
        """Each word that two sites share, with its alignment and cost, the largest first."""
        route = self._path(reference, "alignments")
        return self._connection.get(route, PairEvidence, first=first, second=second)

    def recording(
        self, reference: str, target: str | Path, site: str, word: str, take: int = 1
    ) -> Path:
        """Save one recording of an atlas of sound as a WAV file."""
        route = self._path(reference, "recording")
        return self._connection.download(route, target, site=site, word=word, take=take)


def query(schema: type[Options], options: Mapping[str, Any]) -> dict[str, Any]:
    """Options as the parameters of a GET, once they are checked."""
    return checked(schema, options).model_dump(exclude_unset=True)
