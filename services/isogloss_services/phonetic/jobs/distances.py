"""Measures the distances between the sites of a word list."""

from isogloss.phonetics import measure
from isogloss.progress import part
from isogloss.schemas.base import narrowed
from isogloss.schemas.phonetics.atlas_requests import DistanceRequest
from isogloss.schemas.phonetics.atlases import DistanceOptions, StoredMatrix
from isogloss_services.kit.jobs.job import Job
from isogloss_services.phonetic.inputs import table_of, wordlist_of


def run(request: DistanceRequest, job: Job) -> None:
    wordlist = wordlist_of(request, job)
    table, options = table_of(request, job, wordlist), narrowed(request, DistanceOptions)
    atlas = measure(wordlist, options, table, part(job.progress, 0.6, 1))
    job.publish(StoredMatrix, atlas.summary, name=request.name, files=atlas.save)
