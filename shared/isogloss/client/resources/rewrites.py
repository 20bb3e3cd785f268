"""Rewriting text with the features of a variety."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from isogloss import limits, rewriting
from isogloss.client.batches import batches
from isogloss.client.http import Connection, path
from isogloss.display import Rows
from isogloss.files import FileLike
from isogloss.frames import each_text, index_of
from isogloss.progress import Progress, silent
from isogloss.schemas import keywords
from isogloss.schemas.models.requests import TextFileOptions
from isogloss.schemas.text import rewrites
from isogloss.schemas.text.rewrites import Rewrite, RewriteOptions, RewriteRequest, Span

if TYPE_CHECKING:
    from isogloss.rewriting.rows import RewrittenRows


class Rewrites:
    """`client.rewrites`"""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def varieties(self) -> rewrites.RewriteVarieties:
        """The varieties that have rules, with those rules."""
        return self._connection.get(path("rewrites", "varieties"), rewrites.RewriteVarieties)

    def texts(
        self,
        texts: Iterable[str],
        into: Sequence[str],
        spans: Sequence[Sequence[Span]] | None = None,
        **options: Unpack[keywords.RuleChoice],
    ) -> Rows[list[Rewrite]]:
        """For each text, a rewrite for each variety of its language."""
        chosen = RewriteOptions.model_validate({**options, "into": into})
        return Rows(self._ask(each_text(texts), chosen, spans), index_of(texts))

    def file(
        self,
        file: FileLike,
        into: Sequence[str],
        reading: Mapping[str, Any] | None = None,
        progress: Progress = silent,
        **options: Unpack[keywords.RuleChoice],
    ) -> "RewrittenRows":
        """Each row of a file and its rewrites, as rows that `save` can write for an audit."""
        chosen = RewriteOptions.model_validate({**options, "into": into})
        return rewriting.rewrite_file(
            file, chosen, TextFileOptions(**reading or {}), progress, self._ask
        )

    def _ask(
        self, texts: Iterable[str], options: RewriteOptions, spans: Sequence[Sequence[Span]] | None
    ) -> list[list[Rewrite]]:
        found: list[list[Rewrite]] = []
        for batch in batches(texts, limits.ANNOTATED_CHARACTERS):
            own = None if spans is None else spans[len(found) : len(found) + len(batch)]
            request = RewriteRequest.model_validate(
                {**dict(options), "inputs": batch, "spans": own}
            )
            found += self._connection.post(path("rewrites"), request, rewrites.Rewrites).rewrites
        return found
