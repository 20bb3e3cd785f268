"""The word list and the costs that a job's request names."""

from isogloss.errors import InputError
from isogloss.phonetics import (
    CostTable,
    WordList,
    learn_costs,
    phonetic_costs,
    read_costs,
    read_wordlist,
)
from isogloss.progress import part
from isogloss.schemas.base import narrowed
from isogloss.schemas.phonetics.atlas_requests import CostInput, WordListFiles, WordListInput
from isogloss.schemas.phonetics.costs import NAMED_COSTS, PmiOptions, StoredCostTable
from isogloss.schemas.phonetics.wordlists import StoredWordList
from isogloss_services.kit.jobs.job import Job


def wordlist_of(request: WordListFiles, job: Job) -> WordList:
    """A stored word list, or else the uploads read as one."""
    job.progress(0, "reading the word list")
    if isinstance(request, WordListInput) and request.wordlist is not None:
        stored = job.load(StoredWordList, request.wordlist, WordList.load)
        if request.reading.kind not in (None, stored.kind):
            message = f"That word list was stored as {stored.kind!r}. Read its file with `kind`."
            raise InputError("wrong_kind", message)
        return stored
    return read_wordlist(
        *map(job.source, request.uploads),
        options=request.reading,
        coordinates=job.source(request.coordinates) if request.coordinates else None,
        coordinate_options=request.coordinate_reading,
        outline=job.source(request.outline) if request.outline else None,
    )


def table_of(request: CostInput, job: Job, wordlist: WordList) -> CostTable | None:
    """None for unit costs. `pmi` is learned with the request's own options for segments."""
    if request.cost_upload is not None:
        return read_costs(job.source(request.cost_upload), request.cost_reading)
    if request.costs == "pmi":
        return learn_costs(wordlist, narrowed(request, PmiOptions), part(job.progress, 0.1, 0.6))
    if request.costs in NAMED_COSTS:
        return phonetic_costs() if request.costs == "phonetic" else None
    return job.load(StoredCostTable, request.costs, CostTable.load)
