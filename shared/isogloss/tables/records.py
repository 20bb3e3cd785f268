"""JSON, and tables of JSON objects."""

import codecs
import json
import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from pydantic_core import from_json

from isogloss import limits
from isogloss.errors import InputError, LimitError
from isogloss.schemas.tables import TablePreview
from isogloss.tables.decoding import Stream
from isogloss.tables.labels import column_key
from isogloss.tables.table import Batch, Reading, Table, shorten

_HEAD_RECORDS, _HEAD_BYTES = 5_000, 4 << 20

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


class Records(Table):
    """JSON Lines, or one JSON array of objects. The first records give `columns`."""

    def __init__(self, stream: Stream, reading: Reading, lines: Iterator[str], array: bool) -> None:
        super().__init__(stream, reading)
        self._rest = self._items(lines) if array else self._lines(lines)
        self._first: list[_Record] = []
        for record in self._rest:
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

    def _lines(self, lines: Iterator[str]) -> Iterator[_Record]:
        for number, line in enumerate(lines, 1):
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

    def _items(self, lines: Iterator[str]) -> Iterator[_Record]:
        parts = []
        for line in lines:
            parts.append(line)
            where = f"bytes in the JSON array {self.name}"
            limits.check(
                self._stream.consumed, limits.JSON_ARRAY_BYTES, where, "Save it as JSON Lines."
            )
        try:
            records = from_json("".join(parts))
        except ValueError as error:
            raise _invalid(error, self.name) from error
        for number, record in enumerate(records, 1):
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

    def _batches(self, names: Sequence[str] | None) -> Iterator[Batch]:
        wanted = self.columns if names is None else [self.find(name) or name for name in names]
        for run in self._runs(chain(self._first, self._rest)):
            numbers = [number for number, record in run if record]
            records = [record for _, record in run if record]
            keys = set[str]().union(*records)
            if records:
                yield numbers, [self._column(numbers, records, name, keys) for name in wanted]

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
