"""Makes and keeps the answer to a GET about a large result, such as its report."""

import asyncio

from isogloss.schemas.operations import Problem
from isogloss_services.kit.http.answers import Call, chunks_of, read_answer, write_answer
from isogloss_services.kit.http.in_process import LazyApi
from isogloss_services.kit.jobs.job import Job


def run(request: Call, job: Job) -> None:
    assert request.keeping
    job.progress(0, "Analysing")
    with (job.scratch() / "answer").open("w+b") as file:
        if asyncio.run(write_answer(LazyApi(job.runtime), request, iter(()), file)) != 200:
            body = read_answer(chunks_of(file))[2]
            raise Problem.model_validate_json(b"".join(body)).to_error()
        request.keeping.write(job.runtime, file)
