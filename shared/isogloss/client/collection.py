"""What the client can do with every kind of stored result."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, Unpack, get_args

from pydantic import BaseModel, ConfigDict

from isogloss import display
from isogloss.client.http import Connection, path
from isogloss.client.operations import Job, Operations, Stored
from isogloss.client.uploads import Uploads
from isogloss.errors import IsoglossError, RateLimitError
from isogloss.files import FileLike, Source, as_source, as_sources, named_format
from isogloss.schemas import keywords
from isogloss.schemas.base import checked
from isogloss.schemas.deletion import Deletion
from isogloss.schemas.reports import FigureFormat, FigureInfo, Figures
from isogloss.schemas.resources import ImportRequest, Listed, Origin, Page, Resource


class Collection(Generic[Stored]):
    """The results of one kind. A `reference` is an id, or a name for its newest version."""

    schema: type[Stored]

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    @property
    def kind(self) -> str:
        return self.schema.kind

    def get(self, reference: str) -> Stored:
        return self._connection.get(self._path(reference), self.schema)

    def delete(
        self, reference: str, *, force: bool = False, keep_uploads: bool = False
    ) -> Deletion:
        """Delete the version with this id, or every version with this name.

        Text that only they needed goes too. What something else needs takes `force`.
        """
        return self._connection.delete(
            self._path(reference), Deletion, force=force, keep_uploads=keep_uploads
        )

    def export(self, reference: str, target: str | Path) -> Path:
        """Save a result as one file, which `import_` reads and only its owner can."""
        return self._connection.download(self._path(reference, "export"), target, private=True)

    def import_(self, file: FileLike, *, name: str | None = None) -> Stored:
        upload = Uploads(self._connection).create(file).id
        try:
            request = checked(ImportRequest, {"upload": upload, "name": name})
            return self._connection.post(self._path("import"), request, self.schema)
        finally:
            self._discard([upload])

    def report(
        self, reference: str, target: str | Path, /, **options: Unpack[keywords.AnyReport]
    ) -> Path:
        """Save a result's report as one HTML file. `options` are those of its kind of report."""
        return self._connection.download(self._path(reference, "report"), target, **options)

    def figures(
        self, reference: str, /, **options: Unpack[keywords.AnyReport]
    ) -> Sequence[FigureInfo]:
        """The figures that the report has."""
        url = self._path(reference, "report", "figures")
        return self._connection.get(url, Figures, **options).figures

    def figure(
        self,
        reference: str,
        figure: str,
        target: str | Path,
        /,
        **options: Unpack[keywords.AnyReport],
    ) -> Path:
        """Save a figure as `.svg`, `.png` or `.pdf`, or its numbers as `.csv` or `.xlsx`."""
        ending = named_format(target, get_args(FigureFormat))
        url = self._path(reference, "report", "figures", f"{figure}.{ending}")
        return self._connection.download(url, target, **options)

    def show(
        self, reference: str, figure: str | None = None, /, **options: Unpack[keywords.AnyReport]
    ) -> display.Page | display.Picture:
        """A result's report, or one of its figures, for a notebook to show."""
        parts = ("figures", f"{figure}.svg") if figure else ()
        query = {name: value for name, value in options.items() if value is not None}
        text = self._connection.send(
            "GET", self._path(reference, "report", *parts), params=query
        ).text
        return display.Picture(text) if figure else display.Page(text)

    def _path(self, *parts: str) -> str:
        return path(self.kind, *parts)

    def _start(
        self,
        request: type[BaseModel],
        options: Mapping[str, Any],
        *route: str,
        **files: FileLike | tuple[FileLike, ...] | None,
    ) -> Job[Stored]:
        """Start the job that makes a result of this kind, by a POST to its prefix and `route`.

        `files` are uploaded, and deleted when the job ends. Each keyword is a field of `request`,
        which gets an id for one file, or a list of ids for a tuple of files and folders.
        """
        sources = {
            field: as_sources(*given) if isinstance(given, tuple) else as_source(given)
            for field, given in files.items()
            if given is not None and not (isinstance(given, str | tuple) and not given)
        }
        sent: list[str] = []

        def send(source: Source) -> str:
            sent.append(Uploads(self._connection).create(source).id)
            return sent[-1]

        def body(identify: Callable[[Source], str]) -> BaseModel:
            ids = {
                field: identify(found) if isinstance(found, Source) else list(map(identify, found))
                for field, found in sources.items()
            }
            return checked(request, {**options, **ids})

        body(lambda source: source.name)  # a slip in the options is found before any upload
        operations = Operations(self._connection)
        try:
            operation = operations.start(self._path(*route), body(send))
        except IsoglossError as error:
            # After an outage or a 429, an earlier try may have been accepted, and need them.
            if error.status < 500 and not isinstance(error, RateLimitError):
                self._discard(sent)
            raise
        return Job(operation, operations, self.get, lambda: self._discard(sent))

    def _discard(self, uploads: Sequence[str]) -> None:
        Uploads(self._connection).discard(*uploads)

    def origin(self, reference: str) -> Origin:
        """The route and the request that made a result."""
        return self._connection.get(self._path(reference, "origin"), Origin)

    def list(self) -> Iterator[Listed]:
        """The id, name, date and files of every version, newest first."""
        return self._connection.pages(self._path(), Page[Listed])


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
