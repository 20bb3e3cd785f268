"""Long work as its caller sees it, and errors as HTTP reports them."""

from datetime import datetime
from http import HTTPStatus
from typing import Any, Literal, Self

from isogloss import errors
from isogloss.schemas.base import Schema
from isogloss.schemas.resources import Origin

State = Literal["queued", "running", "succeeded", "failed", "cancelled"]

_KINDS: list[type[errors.IsoglossError]] = errors.IsoglossError.__subclasses__()
_ERRORS = {kind.status: kind for kind in _KINDS} | {413: errors.LimitError}


class Problem(Schema):
    """RFC 9457 problem details."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    """The cause, its place and what to do, for people."""
    code: str
    """The cause, for programs. It does not change between releases."""

    @classmethod
    def of(cls, status: int, code: str, detail: str) -> Self:
        return cls(title=HTTPStatus(status).phrase, status=status, code=code, detail=detail)

    @classmethod
    def from_error(cls, error: errors.IsoglossError) -> Self:
        return cls.of(error.status, error.code, error.message)

    def to_error(self) -> errors.IsoglossError:
        """The exception that the server raised, to raise again for the caller."""
        other = errors.InputError if self.status < 500 else errors.IsoglossError
        return _ERRORS.get(self.status, other)(self.code, self.detail)


class Link(Schema):
    """Where a result is."""

    kind: str
    id: str
    name: str | None
    url: str


class Operation(Schema):
    """A job, from its acceptance to its outcome."""

    id: str
    task: str
    state: State
    progress: float
    """The share done, from 0 to 1."""
    step: str
    """What the job is doing now."""
    attempts: int
    """How often it was started. An interrupted job starts again by itself."""
    created: datetime
    finished: datetime | None = None
    origin: Origin | None = None
    """How it was asked for."""
    partial: dict[str, Any] | None = None
    """The result so far, from jobs that can show one while they run."""
    result: Link | None = None
    """What the job was asked to make."""
    also: list[Link] = []
    """Whatever else it stored, such as the corpus behind a model."""
    error: Problem | None = None

    @property
    def done(self) -> bool:
        return self.state not in ("queued", "running")

    def require_result(self) -> Link:
        """What a finished job made. If it failed or was cancelled, that is raised."""
        if self.error:
            raise self.error.to_error()
        if self.result is None:
            raise errors.ConflictError("cancelled", f"Operation {self.id} was cancelled.")
        return self.result
