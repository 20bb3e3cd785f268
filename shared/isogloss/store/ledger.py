"""The truth about jobs. A queue carries only their ids, so losing it loses no job.

    open/ID             there until the job is finished and its results are named
    jobs/ID/spec        what to do
    jobs/ID/attempt-N   a lease, created by the one worker that wins it and rewritten as it works
    jobs/ID/crashed-N   attempt N is known to have died
    jobs/ID/released-N  attempt N was stopped on purpose, and does not count against the job
    jobs/ID/deferred-N  attempt N met an outage, and does not count either
    jobs/ID/outcome     created once: the first writer wins
    work/ID/            checkpoints, parts and the result so far
    artifacts/ID/N/     the files of attempt N, of which only the winner's stay

All are in the job's workspace but the first, so that one listing finds every open job. It lies at
the top of the store, as `open/ID.WORKSPACE` for any workspace but `default`.

Every step is a create-only write or can be repeated, so any replica may take it at any time.
"""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

import orjson
from pydantic import BaseModel, Field

from isogloss.errors import ConflictError, NotFoundError
from isogloss.formats import FORMAT
from isogloss.schemas.operations import Operation, Problem, State
from isogloss.schemas.resources import Origin, Page
from isogloss.schemas.workspaces import DEFAULT
from isogloss.store import commands, ids
from isogloss.store.catalog import Catalog, Record
from isogloss.store.objects import Store
from isogloss.store.uploads import Uploads

Queue = Literal["short", "long"]

MOST_INTERRUPTIONS = 6
"""A job that has lost this many attempts is taken to be the cause."""

MOST_DEFERRALS = 240
"""How many attempts an outage may take: an hour's worth, at one for each lease of 15 s."""


class Spec(BaseModel):
    """What a job is to do."""

    format: int = FORMAT
    id: str = Field(default_factory=ids.new_id)
    workspace: str = DEFAULT
    task: str
    queue: Queue
    request: dict[str, Any]
    uploads: list[str] = []
    """The files that it reads."""
    origin: Origin | None = None
    command: str | None = None
    """The command that runs it, if it is not for workers to take."""
    incidental: bool = False
    """Nobody asked for it as a job, so it keeps nothing from being deleted."""
    request_id: str | None = None
    idempotency: str | None = None
    """The digest of the caller's Idempotency-Key."""
    fingerprint: str = ""
    """The digest of the request as it was sent, before names in it were replaced by ids."""

    def helper(self, number: int) -> "Spec":
        own = {"id": f"{self.whole}-{number}", "idempotency": None, "incidental": True}
        return self.model_copy(update=own)

    @property
    def whole(self) -> str:
        """The job that it helps with its parts, or else itself."""
        return self.id.partition("-")[0]

    @property
    def is_helper(self) -> bool:
        return self.whole != self.id


class Beat(BaseModel):
    """What a running attempt says of itself."""

    progress: float = 0.0
    step: str = "starting"


class Outcome(BaseModel):
    state: State
    attempt: int | None = None
    records: list[Record] = []
    """What the job stored, its main result first."""
    error: Problem | None = None
    finished: datetime = Field(default_factory=lambda: datetime.now(UTC))

    @classmethod
    def failure(cls, status: int, code: str, detail: str) -> "Outcome":
        return cls(state="failed", error=Problem.of(status, code, detail))


@dataclass(frozen=True)
class Standing:
    """Where a job stands, from one listing."""

    finished: bool
    leased: bool
    attempts: int
    released: int
    deferred: int

    @property
    def lost(self) -> int:
        """The attempts that the job itself may have ended."""
        return self.attempts - self.released - self.deferred


class Ledger:
    def __init__(self, store: Store, lease_seconds: float) -> None:
        self._store = store
        self._catalog = Catalog(store)
        self.lease_seconds = lease_seconds

    def within(self, workspace: str) -> "Ledger":
        return Ledger(self._store.within(workspace), self.lease_seconds)

    def _marker(self, job: str) -> str:
        workspace = self._store.workspace
        return f"open/{job}" if workspace == DEFAULT else f"open/{job}.{workspace}"

    def open_jobs(self) -> list[str]:
        """The jobs of this workspace that are not settled yet."""
        markers = map(_job_and_workspace, self._store.top.names("open"))
        return [job for job, workspace in markers if workspace == self._store.workspace]

    def submit(self, spec: Spec) -> Spec:
        """Accept a job. With a key that was used before, return the job accepted then."""
        spec = spec.model_copy(update={"workspace": self._store.workspace})
        if spec.idempotency is not None:
            key = f"idempotency/{spec.idempotency}"
            self._store.create(key, spec)
            first = self._store.load(key, Spec) or spec
            if first.fingerprint != spec.fingerprint:
                raise ConflictError(
                    "idempotency_key_reused",
                    "This Idempotency-Key was sent before with another request. Use a new key.",
                )
            spec = first
        # The marker comes first, so that no job exists that the sweep would not find.
        if not self.standing(spec.id).finished:
            self._store.establish()
            self._store.top.create(self._marker(spec.id))
            self._store.create(f"jobs/{spec.id}/spec", spec)
        return spec

    def has_seen(self, idempotency: str) -> bool:
        return self._store.read(f"idempotency/{idempotency}") is not None

    def spec(self, job: str) -> Spec:
        spec = self._store.load(f"jobs/{job}/spec", Spec) if ids.is_id(job) else None
        if spec is None:
            raise NotFoundError("unknown_operation", f"There is no operation {job!r}.")
        return spec

    def outcome(self, job: str) -> Outcome | None:
        return self._store.load(f"jobs/{job}/outcome", Outcome)

    def is_over(self, job: str) -> bool:
        """Whether a job has an outcome, or had one and was then forgotten."""
        return self.outcome(job) is not None or self._is_forgotten(job)

    def _is_forgotten(self, job: str) -> bool:
        return self._store.read(f"jobs/{job}/spec") is None

    def clear_if_forgotten(self, job: str) -> bool:
        """Whether a job is forgotten. If so, delete what a late worker has written of it since."""
        if forgotten := self._is_forgotten(job):
            self._store.delete_folder(f"jobs/{job}")
            self._store.delete_folder(f"work/{job}")
        return forgotten

    def standing(self, job: str) -> Standing:
        entries = {entry.name: entry for entry in self._store.entries(f"jobs/{job}")}
        last = sum(name.startswith("attempt-") for name in entries)
        lease = entries.get(f"attempt-{last}")
        ended = f"crashed-{last}" in entries or f"released-{last}" in entries
        return Standing(
            finished="outcome" in entries,
            leased=lease is not None and lease.age < self.lease_seconds and not ended,
            attempts=last,
            released=sum(name.startswith("released-") for name in entries),
            deferred=sum(name.startswith("deferred-") for name in entries),
        )

    def claim(self, spec: Spec) -> int | None:
        """Take the lease and return the attempt's number, unless the job is not there to run."""
        standing = self.standing(spec.id)
        if standing.finished or standing.leased:
            return None
        if standing.lost >= MOST_INTERRUPTIONS:
            detail = (
                f"The job was cut short {MOST_INTERRUPTIONS} times, so it was given up. It may "
                "need more memory than a worker has."
            )
            self.finish(spec.id, Outcome.failure(500, "job_keeps_dying", detail))
            return None
        attempt = standing.attempts + 1
        won = self._store.create(f"jobs/{spec.id}/attempt-{attempt}", Beat())
        # A forgotten job stands like a new one, and may be forgotten at any moment until now.
        return attempt if won and not self.clear_if_forgotten(spec.id) else None

    def renew(self, job: str, attempt: int, beat: Beat) -> None:
        self._store.write(f"jobs/{job}/attempt-{attempt}", beat)

    def prolong(self, job: str, attempt: int) -> None:
        """Renew a lease that is half spent, for a holder that is alive but too busy to do so."""
        ages = {entry.name: entry.age for entry in self._store.entries(f"jobs/{job}")}
        if ages.get(f"attempt-{attempt}", 0) > self.lease_seconds / 2:
            self.renew(job, attempt, self._beat(job, attempt))

    def _beat(self, job: str, attempt: int) -> Beat:
        return self._store.load(f"jobs/{job}/attempt-{attempt}", Beat) or Beat()

    def end_attempt(self, job: str, attempt: int, how: Literal["crashed", "released"]) -> None:
        """Free the lease at once, so that the next attempt need not wait for it to lapse."""
        self._store.create(f"jobs/{job}/{how}-{attempt}")

    def defer(self, job: str, attempt: int, cause: str) -> None:
        """End an attempt that met an outage. Its lease is left to lapse, which spaces the tries."""
        if self.standing(job).deferred >= MOST_DEFERRALS:
            detail = f"The job was tried {MOST_DEFERRALS} times during an outage. {cause}"
            self.finish(job, Outcome.failure(500, "outage_too_long", detail))
        else:
            self.renew(job, attempt, Beat(step=f"waiting to start again. {cause}"))
            self._store.create(f"jobs/{job}/deferred-{attempt}")

    def finish(self, job: str, outcome: Outcome) -> None:
        """Offer an outcome, and settle the job on whichever outcome came first."""
        self._store.create(f"jobs/{job}/outcome", outcome)
        self.settle(job)
        self._drop_losers(job)

    def cancel(self, job: str) -> None:
        self.finish(job, Outcome(state="cancelled"))

    def settle(self, job: str) -> Outcome | None:
        """Name a finished job's results and close it. Return its outcome, if it has one."""
        outcome = self.outcome(job)
        if outcome and self._store.top.read(self._marker(job)) is not None:
            for record in reversed(outcome.records):
                self._catalog.publish(record)
            self._drop_losers(job)
            self._store.top.delete(self._marker(job))
        return outcome

    def waiting(self) -> list[Spec]:
        """The jobs of every workspace that a worker could start now, oldest first.

        Finished ones are settled on the way, and those whose command has died are cancelled.
        """
        return self.sweep()[0]

    def sweep(self) -> tuple[list[Spec], int]:
        """As `waiting`, and how many jobs were open."""
        found, markers = [], self._store.top.entries("open")
        for entry in markers:
            job, workspace = _job_and_workspace(entry.name)
            if spec := self.within(workspace)._look_after(job, entry.age):
                found.append(spec)
        return found, len(markers)

    def _look_after(self, job: str, age: float) -> Spec | None:
        """An open job's spec, if it waits for a worker."""
        standing = self.standing(job)
        if standing.finished:
            self.settle(job)
        elif (spec := self._store.load(f"jobs/{job}/spec", Spec)) is None:
            if age > 3600:  # its submission broke off
                self._store.top.delete(self._marker(job))
        elif spec.is_helper and self.is_over(spec.whole):
            self.cancel(job)
        elif spec.command is None:
            return None if standing.leased else spec
        elif commands.has_ended(self._store, spec.command):
            self.cancel(job)
            for upload in spec.uploads:
                Uploads(self._store).delete(upload)
        return None

    def operation(self, job: str) -> Operation:
        spec, standing = self.spec(job), self.standing(job)
        known = {"id": job, "task": spec.task, "created": ids.made_at(job), "origin": spec.origin}
        state: dict[str, Any] = {"state": "queued", "progress": 0.0, "step": "waiting"}
        if standing.finished and (outcome := self.settle(job)):
            links = [record.link() for record in outcome.records]
            state = outcome.model_dump(include={"state", "error", "finished"})
            state |= {"progress": float(outcome.state == "succeeded"), "step": outcome.state}
            state |= {"result": links[0] if links else None, "also": links[1:]}
        elif standing.leased:
            beat = self._beat(job, standing.attempts)
            partial = orjson.loads(self._store.read(f"work/{job}/partial") or b"null")
            state = {"state": "running", "partial": partial, **beat.model_dump()}
        return Operation.model_validate(known | state | {"attempts": standing.attempts})

    def page(self, limit: int, after: str | None) -> Page[Operation]:
        names = self._store.names("jobs")
        jobs = [name.removesuffix("/spec") for name in names if name.endswith("/spec")]
        jobs = [job for job in jobs if "-" not in job]  # which are helpers
        chosen, cursor = ids.page(jobs, limit, after)
        return Page[Operation](items=[self.operation(job) for job in chosen], next=cursor)

    def forget(self, job: str) -> None:
        """Delete a finished job's record. Its results stay."""
        spec = self.spec(job)
        if self.settle(job) is None:
            raise ConflictError(
                "not_finished", f"Operation {job} has not finished. Cancel it first."
            )
        self._drop_losers(job)
        if spec.idempotency:
            self._store.delete(f"idempotency/{spec.idempotency}")
        self._store.delete(f"jobs/{job}/spec")
        self._store.delete_folder(f"jobs/{job}")

    def _drop_losers(self, job: str) -> None:
        """Delete a finished job's checkpoints, and the files of attempts that did not win."""
        outcome = self.outcome(job)
        if outcome is None:
            return
        self._store.delete_folder(f"work/{job}")
        whole, helps, _ = job.partition("-")
        if helps and self.is_over(whole):
            self._store.delete_folder(f"work/{whole}")  # where a helper may have written late
        for attempt in range(1, self.standing(job).attempts + 1):
            if attempt != outcome.attempt:
                self._store.delete_folder(f"artifacts/{job}/{attempt}")


def _job_and_workspace(marker: str) -> tuple[str, str]:
    job, _, workspace = marker.partition(".")
    return job, workspace or DEFAULT
