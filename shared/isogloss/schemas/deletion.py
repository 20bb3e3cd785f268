"""Deleting a result."""

from typing import Literal

from isogloss.schemas.base import Options, Schema


class DeleteOptions(Options):
    """Delete a result."""

    force: bool = False
    """Delete it although something else needs it."""
    keep_uploads: bool = False
    """Leave the files that it was made from, to use again. They expire as other uploads do."""


class Item(Schema):
    """A result, an upload or an operation."""

    kind: str
    id: str
    name: str | None

    def __str__(self) -> str:
        return f"{self.kind}/{self.name or self.id}"


class Kept(Item):
    """Something that may hold the same text, and is still there."""

    reason: Literal["stored_separately", "needed", "made_from_it", "in_inbox"]
    """Why it was kept: it has its own name, something else needs it, it was made from what was
    deleted, or it is the operator's file."""
    needed_by: list[Item] = []


class Deletion(Schema):
    deleted: list[Item]
    """The versions that were asked for, and then the corpora and uploads that only they needed."""
    kept: list[Kept]
