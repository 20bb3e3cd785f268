"""Requests to the API, with its problems raised as the library's own errors."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
from pydantic import BaseModel, ValidationError

from isogloss.errors import InputError, IsoglossError, UnavailableError
from isogloss.outputs import Inputs, protecting, replacing
from isogloss.schemas.operations import Problem
from isogloss.schemas.resources import Page
from isogloss.schemas.workspaces import HEADER

_Answer = TypeVar("_Answer", bound=BaseModel)

HOP_HEADER = "Isogloss-Hop"
"""Marks a call that one service makes to another."""

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
"""The request or job being served. It is sent on with every call, so that logs can be joined."""


def path(*parts: str) -> str:
    """The route under `/v1` made of these parts, each of which stays one segment."""
    return "/v1/" + "/".join(quote(part, safe="").replace(".", "%2E") for part in parts)


class Connection:
    """Keeps connections to one service or deployment open between calls."""

    def __init__(
        self, http: httpx.Client, peer: str, *, on_behalf: bool, workspace: str | None = None
    ) -> None:
        """`on_behalf` is for a service that calls another to answer a request of its own."""
        self._http = http
        self._peer = peer
        self._on_behalf = on_behalf
        self.workspace = workspace
        self.inputs = Inputs()
        """The files that were uploaded, which no download may replace."""

    def within(self, workspace: str) -> "Connection":
        other = copy.copy(self)
        other.workspace = workspace
        return other

    def close(self) -> None:
        self._http.close()

    def send(
        self, method: str, url: str, body: BaseModel | None = None, **options: Any
    ) -> httpx.Response:
        """Make a request, with `body` as its JSON and any other option of httpx."""
        with self._open(method, url, body, **options) as response:
            response.read()
            return response

    def get(self, url: str, answer: type[_Answer], /, **query: Any) -> _Answer:
        params = {name: value for name, value in query.items() if value is not None}
        return self._parsed(self.send("GET", url, params=params), answer)

    def post(
        self, url: str, body: BaseModel | None, answer: type[_Answer], **options: Any
    ) -> _Answer:
        return self._parsed(self.send("POST", url, body, **options), answer)

    def delete(self, url: str, answer: type[_Answer], /, **query: Any) -> _Answer:
        return self._parsed(self.send("DELETE", url, params=query), answer)

    def pages(self, url: str, page: type[Page[_Answer]], **query: Any) -> Iterator[_Answer]:
        """Every item of a paged list, fetched as it is needed."""
        after = None
        while True:
            found = self.get(url, page, after=after, **query)
            yield from found.items
            if (after := found.next) is None:
                return

    def download(
        self, url: str, target: str | Path, /, *, private: bool = False, **query: Any
    ) -> Path:
        """Save an answer as a file, which is replaced only once the answer is whole."""
        target = Path(target)
        params = {name: value for name, value in query.items() if value is not None}
        if not target.parent.is_dir():
            raise InputError("folder_not_found", f"There is no folder {str(target.parent)!r}.")
        with (
            protecting(self.inputs),
            replacing(target, private=private) as draft,
            self._open("GET", url, None, params=params) as response,
            draft.open("wb") as file,
        ):
            file.writelines(response.iter_bytes())
        return target

    @contextmanager
    def _open(
        self, method: str, url: str, body: BaseModel | None, **options: Any
    ) -> Iterator[httpx.Response]:
        headers = dict(options.pop("headers", {}))
        if current := request_id.get():
            headers["X-Request-ID"] = current
        if self.workspace is not None:
            headers[HEADER] = quote(self.workspace)
        if self._on_behalf:
            headers[HOP_HEADER] = "1"
        if body is not None:
            headers["Content-Type"] = "application/json"
            options["content"] = body.model_dump_json(exclude_unset=True)
        try:
            with self._http.stream(method, url, headers=headers, **options) as response:
                if not response.is_success:
                    raise self._problem(response).to_error()
                yield response
        except httpx.TransportError as error:
            raise UnavailableError(
                "service_unavailable",
                f"No answer from {self._peer} ({type(error).__name__}). Check that it is running.",
            ) from error

    def _parsed(self, response: httpx.Response, answer: type[_Answer]) -> _Answer:
        try:
            return answer.model_validate_json(response.content)
        except ValidationError as error:
            detail = f"The answer from {self._peer} cannot be read. Check its URL and its version."
            raise IsoglossError("unexpected_answer", detail) from error

    def _problem(self, response: httpx.Response) -> Problem:
        if self._on_behalf and response.status_code in (401, 403):
            detail = f"The services' key was refused by {self._peer}. Check ISOGLOSS_SERVICE_KEY."
            return Problem.of(503, "service_unavailable", detail)
        try:
            return Problem.model_validate_json(response.read())
        except ValidationError:  # a proxy's answer, or another program's
            detail = (
                f"Got HTTP {response.status_code} from {self._peer}, which is not its own answer."
            )
            if response.status_code in (502, 503, 504):
                return Problem.of(503, "service_unavailable", f"{detail} It may be down.")
            return Problem.of(500, "unexpected_answer", f"{detail} Check the URL.")
