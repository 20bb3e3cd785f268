"""Cells that point into a row's text, and must move when it is rewritten."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import orjson

from isogloss.errors import InputError
from isogloss.schemas.text.rewrites import Span
from isogloss.tables import column_key, parse_list

_TAG = re.compile(r"O|[BIESLU][-_]\S+")
_TOKEN = re.compile(r"\S+")
_ANSWERS = ("answer", "answers", "gold")


class Pointer(NamedTuple):
    column: str
    spans: list[Span]
    moved: Callable[[str, Sequence[Span]], str]
    """The cell for a new text, given where the spans now are."""


def read_tags(cell: str) -> list[str] | None:
    """The tags of a cell such as `O B-PER I-PER`, or of a list of such tags."""
    tags = parse_list(cell) if cell.startswith("[") else cell.split()
    return tags if tags and all(map(_TAG.fullmatch, tags)) else None


def pointers(text: str, cells: Mapping[str, str], place: str) -> Iterator[Pointer]:
    """Tags for each token, the tokens themselves, offsets, and answers that quote the text."""
    for column, cell in cells.items():
        cell = cell.strip()
        if cell[:1] in "[{" and (offsets := _offsets(column, cell, text)):
            yield offsets
        elif (tags := read_tags(cell)) and len(tags) > 1:
            yield _tagged(column, tags, text, cell.startswith("["), place)
        elif cell.startswith("[") and parse_list(cell) == text.split():
            yield Pointer(column, [], lambda new, _: _json(new.split()))
        elif column_key(column) in _ANSWERS and cell:
            yield from _quoted(column, cell, text, cells)


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def _tagged(column: str, tags: list[str], text: str, as_list: bool, place: str) -> Pointer:
    tokens = [found.span() for found in _TOKEN.finditer(text)]
    if len(tokens) != len(tags):
        raise InputError(
            "tags_do_not_fit",
            f"Column {column!r} has {len(tags)} tags in {place}, where the text has {len(tokens)} "
            "tokens. Put a space between every two tokens, so that the tags can move with them.",
        )
    marked = [(span, tag) for span, tag in zip(tokens, tags, strict=True) if tag != "O"]

    def moved(new: str, spans: Sequence[Span]) -> str:
        at = dict(zip(spans, (tag for _, tag in marked), strict=True))
        tags = [at.get(found.span(), "O") for found in _TOKEN.finditer(new)]
        return _json(tags) if as_list else " ".join(tags)

    return Pointer(column, [span for span, _ in marked], moved)


def _offsets(column: str, cell: str, text: str) -> Pointer | None:
    """JSON with objects that have `start` and `end`, or lists that begin with those two."""
    try:
        parsed = orjson.loads(cell)
    except orjson.JSONDecodeError:
        return None
    items = parsed if isinstance(parsed, list) else [parsed]
    keys: list[tuple[Any, Any]] = [
        ("start", "end") if isinstance(i, dict) else (0, 1) for i in items
    ]
    try:
        spans = [(item[start], item[end]) for item, (start, end) in zip(items, keys, strict=True)]
    except (LookupError, TypeError):
        return None
    if not spans or not all(
        type(a) is type(b) is int and 0 <= a < b <= len(text) for a, b in spans
    ):
        return None

    def moved(_: str, spans: Sequence[Span]) -> str:
        for item, (start, end), span in zip(items, keys, spans, strict=True):
            item[start], item[end] = span
        return _json(parsed)

    return Pointer(column, spans, moved)


def _quoted(column: str, answer: str, text: str, cells: Mapping[str, str]) -> Iterator[Pointer]:
    for other, cell in cells.items():
        given = column_key(other) == column_key("answer_start") and cell.strip().isdecimal()
        if given and text.startswith(answer, start := int(cell)):
            yield Pointer(other, [(start, start + len(answer))], lambda _, at: str(at[0][0]))
            return
    if found := re.search(rf"(?<!\w){re.escape(answer)}(?!\w)", text):
        yield Pointer(column, [found.span()], lambda *_: cells[column])
