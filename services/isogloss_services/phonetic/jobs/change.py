"""Studies the change between two recordings."""

from isogloss.change import study_change
from isogloss.phonetics import WordList, read_wordlist
from isogloss.progress import part
from isogloss.schemas.base import narrowed
from isogloss.schemas.changes.requests import ChangeRequest, StoredChange
from isogloss.schemas.changes.studies import ChangeOptions
from isogloss.schemas.phonetics.wordlists import StoredWordList
from isogloss_services.kit.jobs.job import Job
from isogloss_services.phonetic.inputs import table_of


def run(request: ChangeRequest, job: Job) -> None:
    job.progress(0, "reading the word lists")
    sites, coordinates, outline, decisions = (
        job.source(upload) if upload else None
        for upload in (request.sites, request.coordinates, request.outline, request.decisions)
    )
    study = study_change(
        *(read_wordlist(job.source(upload), options=request.reading) for upload in request.uploads),
        *(job.load(StoredWordList, name, WordList.load) for name in request.wordlists),
        options=narrowed(request, ChangeOptions),
        costs=lambda wordlist: table_of(request, job, wordlist),
        sites=sites,
        coordinates=coordinates,
        outline=outline,
        site_reading=request.coordinate_reading,
        decisions=decisions,
        progress=part(job.progress, 0.6 if request.costs == "pmi" else 0.1, 1),
    )
    job.publish(StoredChange, study.summary, name=request.name, files=study.save)
