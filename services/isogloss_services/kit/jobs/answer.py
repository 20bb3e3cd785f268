"""Answers a request that would take too much of a server, such as a large result's report."""

import asyncio

from isogloss.schemas.operations import Problem
from isogloss_services.kit.http.answers import Call, chunks_of, read_answer, write_answer
from isogloss_services.kit.http.in_process import LazyApi
from isogloss_services.kit.jobs.job import Job


def run(request: Call, job: Job) -> None:
    job.progress(0, "Analysing")
    api, sent = LazyApi(job.runtime), iter([request.body.encode()])
    with (job.scratch() / "answer").open("w+b") as file:
        if asyncio.run(write_answer(api, request, sent, file)) >= 400:
            body = read_answer(chunks_of(file))[2]
            raise Problem.model_validate_json(b"".join(body)).to_error()
        if request.keeping:
            request.keeping.write(job.runtime, file)
        else:
            file.seek(0)
            job.runtime.store.write(f"{job.artifacts}/answer", file)
