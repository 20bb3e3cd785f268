"""Makes a language map from its files, and stores the corpora to train on."""

from pathlib import Path

from isogloss.corpus import read_corpus
from isogloss.mapping.language_map import LanguageMap, merge
from isogloss.mapping.surveying import survey
from isogloss.mapping.text_once import leave_out_texts
from isogloss.progress import part
from isogloss.schemas.base import narrowed
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss.schemas.text.map_requests import MapRequest, StoredLanguageMap
from isogloss.schemas.text.mapping import MapCorpus, MapOptions
from isogloss_services.kit.jobs.job import Job


def run(request: MapRequest, job: Job) -> None:
    folder, options = job.scratch(), narrowed(request, MapOptions)
    count = len(request.uploads)

    def read(index: int, into: Path) -> None:
        progress = part(job.progress, 0.4 * index / count, 0.4 * (index + 1) / count)
        with job.runtime.uploads.source(request.uploads[index]) as source:
            survey(source, into, options, request.reading, progress)

    surveys = job.team.share(lambda: range(count), read, count=count)
    found = merge(surveys, options, part(job.progress, 0.4, 0.75), folder, job.team)
    corpora = [_stored(corpus, found, request.name, job) for corpus in found.summary.corpora]
    summary = found.summary.model_copy(update={"corpora": corpora})
    job.publish(StoredLanguageMap, summary, name=request.name, files=folder)


def _stored(corpus: MapCorpus, found: LanguageMap, map_name: str | None, job: Job) -> MapCorpus:
    """Store a corpus that has varieties to tell apart, unless it is a few misidentified texts."""
    stray = not corpus.chosen and corpus.words < min(100_000, found.summary.words / 100)
    if stray or len(corpus.varieties) < 2:
        return corpus
    corpora = found.summary.corpora
    step = 0.25 / sum(other.words for other in corpora)
    start = 0.75 + step * sum(other.words for other in corpora[: corpora.index(corpus)])
    progress, folder = part(job.progress, start, start + step * corpus.words), job.scratch()
    summary = read_corpus(
        found.corpus_file(corpus.language), progress=progress, folder=folder
    ).summary
    leave_out_texts(found.corpus_file(corpus.language), folder / "text.bin")
    name = map_name and f"{map_name[:96]}-{corpus.language}"
    identifier = job.publish(StoredCorpus, summary, name=name, files=folder, main=False)
    return corpus.model_copy(update={"corpus": identifier, "name": name})
