"""Reads one file of a language map, as a part of the job that merges them."""

from isogloss.mapping.surveying import survey
from isogloss.schemas.base import narrowed
from isogloss.schemas.text.map_requests import MapRequest
from isogloss.schemas.text.mapping import MapOptions
from isogloss_services.kit.jobs.job import Job


def run(request: MapRequest, job: Job) -> None:
    folder, options = job.scratch(), narrowed(request, MapOptions)
    survey(job.source(request.uploads[0]), folder, options, request.reading, job.progress)
    job.hand_over(folder)
