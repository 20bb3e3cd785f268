"""Stored results of a kind that is chosen at run time."""

from pydantic import ConfigDict

from isogloss.client.collection import Collection
from isogloss.client.http import Connection
from isogloss.schemas.resources import Resource


class AnyResource(Resource):
    """A result with whatever fields its kind has."""

    model_config = ConfigDict(extra="allow")


class Results(Collection[AnyResource]):
    """`client.results(kind)`"""

    schema = AnyResource

    def __init__(self, connection: Connection, kind: str) -> None:
        super().__init__(connection)
        self._kind = kind

    @property
    def kind(self) -> str:
        return self._kind
