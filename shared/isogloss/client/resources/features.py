"""Counting features."""

from collections.abc import Iterable
from typing import Unpack

from isogloss.client.batches import batches
from isogloss.client.http import Connection, path
from isogloss.features.counts import MEDIA_TYPE, Counts
from isogloss.schemas import keywords
from isogloss.schemas.base import checked
from isogloss.schemas.resources import Page
from isogloss.schemas.text.feature_requests import FeatureRequest
from isogloss.schemas.text.features import FeatureSetInfo


class Features:
    """`client.features`"""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def sets(self) -> list[FeatureSetInfo]:
        return list(self._connection.pages(path("feature-sets"), Page[FeatureSetInfo]))

    def count(self, texts: Iterable[str], **choice: Unpack[keywords.FeatureChoice]) -> Counts:
        """A sparse row for each text."""
        requests = (checked(FeatureRequest, {**choice, "inputs": b}) for b in batches(texts))
        answers = (
            self._connection.send("POST", path("features"), request, headers={"Accept": MEDIA_TYPE})
            for request in requests
        )
        return Counts.join([Counts.from_bytes(answer.content) for answer in answers])
