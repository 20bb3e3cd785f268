"""Unmasking models."""

from typing import Any

from isogloss.client.collection import Collection
from isogloss.client.operations import Job, Operations
from isogloss.schemas.models.unmasking import ModelUnmasking, StoredUnmasking, UnmaskRequest


class Unmaskings(Collection[StoredUnmasking]):
    """`client.unmaskings`"""

    schema = StoredUnmasking

    def create(self, model: str, **options: Any) -> Job[StoredUnmasking]:
        """Unmask a model. `options` are the fields of `UnmaskRequest`."""
        return self._start(UnmaskRequest, options | {"model": model})

    def so_far(self, operation: str) -> ModelUnmasking | None:
        """The rounds that an operation has done: all once it has succeeded, and None before one."""
        found = Operations(self._connection).get(operation)
        if found.done:
            return self.get(found.require_result().id)
        return ModelUnmasking.model_validate(found.partial) if found.partial else None
