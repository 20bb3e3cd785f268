"""Ranks ways to group places into varieties."""

from isogloss.progress import part
from isogloss.schemas.base import narrowed
from isogloss.schemas.models.comparison_requests import StoredComparison
from isogloss.schemas.models.groupings import GroupingOptions, GroupingRequest
from isogloss.similarity import rank_groupings, read_groupings
from isogloss_services.kit.jobs.corpora import corpus_of
from isogloss_services.kit.jobs.job import Job


def run(request: GroupingRequest, job: Job) -> None:
    groupings = request.groupings or read_groupings(job.source(str(request.table)))
    corpus, options = corpus_of(request, job)[0], narrowed(request, GroupingOptions)
    result = rank_groupings(corpus, groupings, options, part(job.progress, 0.1, 1))
    job.publish(StoredComparison, result, name=request.name)
