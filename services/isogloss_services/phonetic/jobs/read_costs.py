"""Stores a table of costs from a file."""

from isogloss.phonetics import read_costs
from isogloss.schemas.phonetics.atlas_requests import CostFileRequest
from isogloss.schemas.phonetics.costs import StoredCostTable
from isogloss_services.kit.jobs.job import Job


def run(request: CostFileRequest, job: Job) -> None:
    table = read_costs(job.source(request.upload), request)
    job.publish(StoredCostTable, table.summary, name=request.name, files=table.save)
