"""Serves the page's files, which are the same for everybody and need no key."""

import hashlib
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response

from isogloss.errors import NotFoundError

router = APIRouter(include_in_schema=False)

_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    **dict.fromkeys([".csv", ".tsv", ".kml", ".conllu", ".txt"], "text/plain"),
}
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; style-src 'self'"
)
_VIEWER = "report.html"
"""It shows a report, which is one file and so has its styles inline."""


@router.api_route("/", methods=["GET", "HEAD"])
async def home(request: Request) -> Response:
    return await static_file("index.html", request)


@router.api_route("/static/{path:path}", methods=["GET", "HEAD"])
async def static_file(path: str, request: Request) -> Response:
    if (content := _files().get(path)) is None:
        raise NotFoundError("not_found", "The web page has no such file.")
    if request.scope.get("needs_keys"):  # so that the page asks for one before it is refused
        content = content.replace(b"<body>", b"<body data-needs-key>")
    headers = {
        "Content-Security-Policy": _POLICY + (" 'unsafe-inline'" if path == _VIEWER else ""),
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-cache",
        "ETag": f'"{hashlib.sha256(content).hexdigest()[:24]}"',
    }
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=_MEDIA_TYPES[Path(path).suffix])


@cache
def _files() -> dict[str, bytes]:
    paths = [*_STATIC.rglob("*"), *_STATIC.glob("examples/*")]  # a link, in a checkout
    found = (path for path in paths if path.suffix in _MEDIA_TYPES)
    return {path.relative_to(_STATIC).as_posix(): path.read_bytes() for path in found}
