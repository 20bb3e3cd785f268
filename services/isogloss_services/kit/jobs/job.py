"""What a job's function is given to work with."""

from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from isogloss.files import Source
from isogloss.formats import format_of
from isogloss.progress import Progress
from isogloss.schemas.resources import Resource
from isogloss.scratch import scratch_folder
from isogloss.store.catalog import RESULT, Record, require_free
from isogloss.store.ledger import Spec
from isogloss.teams import Team
from isogloss_services.kit.runtime import Runtime

_Loaded = TypeVar("_Loaded")


class Job:
    """One attempt at a job. It may be killed at any point, and another started.

    Nothing that it publishes is visible unless its function returns, and then all of it is.
    """

    def __init__(
        self,
        runtime: Runtime,
        spec: Spec,
        attempt: int,
        progress: Progress,
        lifetime: ExitStack,
        team: Team,
    ) -> None:
        self.runtime = runtime
        self.id = spec.id
        self.progress = progress
        self.team = team
        """The workers that share its parts."""
        self.records: list[Record] = []
        self._spec = spec
        self.artifacts = f"artifacts/{spec.id}/{attempt}"
        """Its place in the store. What no result owns there is soon tidied away."""
        self._lifetime = lifetime

    def source(self, upload: str) -> Source:
        """An upload as a file, until the job ends."""
        return self._lifetime.enter_context(self.runtime.uploads.source(upload))

    def load(
        self, schema: type[Resource], reference: str, loader: Callable[[Path], _Loaded]
    ) -> _Loaded:
        """A stored result as a library object. Its folder stays until the job ends."""
        catalog = self.runtime.catalog
        return loader(self._lifetime.enter_context(catalog.folder(catalog.find(schema, reference))))

    def scratch(self) -> Path:
        """A new empty folder, until the job ends."""
        return self._lifetime.enter_context(scratch_folder())

    def publish(
        self,
        schema: type[Resource],
        result: BaseModel,
        *,
        name: str | None,
        files: Path | Callable[[Path], object] | None = None,
        main: bool = True,
    ) -> str:
        """Store a result and return the id that it will have.

        `result` has the fields of `schema`, less the id, name and date. `files` is a scratch folder
        to keep with it, or a function that fills one, such as a model's `save`. A job has one
        `main` result.
        """
        require_free(schema, name)
        if self._spec.is_helper:  # which only repeats what its job has done
            return self.id
        folder = files if isinstance(files, Path) else self.scratch()
        if callable(files):
            files(folder)
        (folder / RESULT).write_bytes(result.model_dump_json().encode())
        index = 0 if main else len(self.records) + 1
        record = Record(
            format=format_of(schema.kind),
            kind=schema.kind,
            id=self.id if main else f"{self.id}-{index}",
            name=name,
            created=datetime.now(UTC),
            folder=f"{self.artifacts}/{index}",
            uploads=self._spec.uploads,
            origin=self._spec.origin if main else None,
        )
        self.runtime.store.write_folder(str(record.folder), folder)
        self.records.insert(index, record)
        return record.id

    def show(self, partial: BaseModel) -> None:
        """Let callers see the result so far, as the operation's `partial`."""
        self.runtime.store.write(f"work/{self.id}/partial", partial)

    def save_checkpoint(self, name: str, content: bytes) -> None:
        """Keep bytes for later attempts, until the job has an outcome."""
        self.runtime.store.write(f"work/{self.id}/checkpoints/{name}", content)

    def checkpoints(self) -> dict[str, bytes]:
        """What this and earlier attempts have saved, in order of name."""
        store, prefix = self.runtime.store, f"work/{self.id}/checkpoints"
        return {name: store.read(f"{prefix}/{name}") or b"" for name in store.names(prefix)}
