"""Learns costs from a word list."""

from isogloss.phonetics import learn_costs
from isogloss.progress import part
from isogloss.schemas.base import narrowed
from isogloss.schemas.phonetics.atlas_requests import LearnCostsRequest
from isogloss.schemas.phonetics.costs import PmiOptions, StoredCostTable
from isogloss_services.kit.jobs.job import Job
from isogloss_services.phonetic.inputs import wordlist_of


def run(request: LearnCostsRequest, job: Job) -> None:
    wordlist, options = wordlist_of(request, job), narrowed(request, PmiOptions)
    table = learn_costs(wordlist, options, part(job.progress, 0.1, 1))
    notes = [*wordlist.summary.notes, *wordlist.inventory(options).notes(), *table.summary.notes]
    summary = table.summary.model_copy(update={"notes": notes})
    job.publish(StoredCostTable, summary, name=request.name, files=table.save)
