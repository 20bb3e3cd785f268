"""JSON, and tables of JSON objects."""

import codecs
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

from pydantic_core import from_json

from isogloss import limits
from isogloss.errors import InputError, LimitError
from isogloss.schemas.tables import TablePreview
from isogloss.tables.decoding import LINE_CHARACTERS, Stream
from isogloss.tables.labels import column_key
from isogloss.tables.table import Batch, Reading, Table, shorten

_HEAD_RECORDS, _HEAD_BYTES = 5_000, 4 << 20
_AFTER_ITEM = re.compile(r"\s*(?:(,)\s*|\])")

_Record = tuple[int, dict[str, Any]]


def parse_json(content: bytes, where: str = "The JSON") -> Any:
    """Parse standard JSON within the limit on depth. `where` starts the message of an error."""
    try:
        value = from_json(content.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        raise _invalid(error, where) from error
    _check_depth(value, where)
    return value


def _invalid(error: ValueError, where: str) -> InputError:
    if "recursion limit" in str(error):
        return _too_deep(where)
    cause = str(error).replace("line 1 column", "character").replace("EOF", "it ends")
    if "surrogate" in cause or "hex escape" in cause:
        cause += ", where a \\u escape spells only half of a character"
    return InputError("invalid_json", f"{where} is not valid JSON: {cause}.")


def _check_depth(value: object, where: str) -> None:
    level = [value]
    for _ in range(limits.JSON_DEPTH + 1):
        nested = [item for item in level if isinstance(item, dict | list)]
        if not nested:
            return
        level = [v for item in nested for v in (item.values() if isinstance(item, dict) else item)]
    raise _too_deep(where)


def _too_deep(where: str) -> InputError:
    message = f"{where} is nested more than {limits.JSON_DEPTH} levels deep, which is the limit."
    return LimitError("limit_exceeded", message)


def _items(pieces: Iterator[str], name: str) -> Iterator[str]:
    """The JSON of each item of an array, which is never held whole."""
    scan, number = json.JSONDecoder(strict=False).raw_decode, 1
    held, at = _read(pieces, 1).lstrip().removeprefix("[").lstrip(), 0
    while True:
        try:
            end = scan(held, at)[1]
        except (ValueError, RecursionError):
            end = at
        if (after := _AFTER_ITEM.match(held, end)) and (end > at or not after[1]):
            yield held[at:end]
            if not after[1]:
                break
            at, number = after.end(), number + 1
        elif len(held) - at <= LINE_CHARACTERS and (more := _read(pieces, len(held) - at)):
            held, at = (held[at:] + more).lstrip(), 0
        else:
            where = f"Row {number} of {name}"
            parse_json(held[at : end if end > at else None].encode(errors="replace"), where)
            raise _invalid(ValueError("no comma or closing bracket follows it"), where)
    if held[after.end() :].strip() or _read(pieces, 1):
        raise _invalid(ValueError("there is more after the array's end"), name)


def _read(pieces: Iterator[str], least: int) -> str:
    """So much text or more, and not only blanks, if there is any."""
    parts, size = [], 0
    for piece in pieces:
        parts.append(piece)
        if (size := size + len(piece)) > max(least, 1 << 16) and not piece.isspace():
            return "".join(parts)
    return "".join(parts).rstrip()


class Records(Table):
    """JSON Lines, or one JSON array of objects. The first records give `columns`."""

    def __init__(self, stream: Stream, reading: Reading, lines: Iterator[str], array: bool) -> None:
        super().__init__(stream, reading)
        self._rest = enumerate(stream.legible(_items(lines, self.name)) if array else lines, 1)
        self._first: list[_Record] = []
        for record in self._parsed(self._rest):
            self._first.append(record)
            if len(self._first) >= _HEAD_RECORDS or stream.consumed > _HEAD_BYTES:
                break
        self.columns = list(dict.fromkeys(chain.from_iterable(r for _, r in self._first)))
        spelt: dict[str, str] = {}
        for column in self.columns:  # `Text` in one record is `text` in another
            spelt.setdefault(column_key(column), column)
        self.columns = [c for c in self.columns if c in self._first[0][1] or c in spelt.values()]
        if not self.columns:
            raise InputError("empty_file", f"{self.name} has no records.")

    def _parsed(self, lines: Iterable[tuple[int, str]]) -> Iterator[_Record]:
        for number, line in lines:
            try:
                record = from_json(line.rstrip(), cache_strings="keys")
            except ValueError as error:
                if line.strip():
                    self._refuse(_invalid(error, f"Row {number} of {self.name}"))
                continue
            if type(record) is dict:
                yield number, record
            else:
                self._refuse(self._not_an_object(number))

    def _not_an_object(self, number: int) -> InputError:
        message = f'Row {number} of {self.name} is not a JSON object, such as {{"text": "…"}}.'
        return InputError("invalid_json", message)

    def preview(self) -> TablePreview:
        return TablePreview(
            file=self.name,
            file_format="jsonl",
            encoding=self._stream.encoding,
            columns=shorten(self.columns),
            rows=[
                shorten([self._text(number, record.get(key)) for key in self.columns])
                for number, record in self._first[:8]
            ],
        )

    def _deferred(self, names: Sequence[str] | None) -> Iterator[Callable[[], Batch]]:
        wanted = self.columns if names is None else [self.find(name) or name for name in names]
        yield partial(self._batch, self._first, wanted)
        for run in self._runs(self._rest):
            yield partial(self._batch, self._parsed(run), wanted)

    def _batch(self, run: Iterable[_Record], wanted: Sequence[str]) -> Batch:
        filled = [pair for pair in run if pair[1]]
        numbers, records = [number for number, _ in filled], [record for _, record in filled]
        keys = set[str]().union(*records)
        return numbers, [self._column(numbers, records, name, keys) for name in wanted]

    def _column(
        self, numbers: list[int], records: list[dict[str, Any]], name: str, keys: set[str]
    ) -> list[str]:
        values = (
            [record.get(name, "") for record in records] if name in keys else [""] * len(records)
        )
        for key in sorted(keys.difference(self.columns)):
            if key != name and column_key(key) == column_key(name):
                values = [
                    r.get(key, "") if v == "" else v for r, v in zip(records, values, strict=True)
                ]
        if set(map(type, values)) == {str}:
            return values
        return list(map(self._text, numbers, values))

    def _text(self, number: int, value: object) -> str:
        if value is None:
            return ""
        if isinstance(value, str):
            return value
        if isinstance(value, float):  # pandas writes a gap as NaN, and integers beside it as 1.0
            return repr(value).removesuffix(".0") if math.isfinite(value) else ""
        if type(value) is int:
            return str(value)
        try:
            _check_depth([value], f"Row {number} of {self.name}")
        except InputError as error:
            self._refuse(error)
            return ""
        return json.dumps(value, ensure_ascii=False)
