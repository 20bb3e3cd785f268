"""Results as DataFrames, and as HTML for Jupyter.

A result's tables are found from its fields, so a new kind of result needs no code for either.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from html import escape
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel

from isogloss.errors import InputError, NotFoundError, listed

_Row = TypeVar("_Row")

_ROWS, _COLUMNS, _CHARACTERS = 20, 16, 200
"""How much of a table, and of a cell, a notebook shows."""
_SUBJECTS = ("variety", "site", "word")
_AXES = ("varieties", "sites", "segments", "labels")
"""The fields that name the rows and columns of the square tables beside them."""


class Tabular:
    """A result that gives its tables as DataFrames, and shows itself in Jupyter."""

    __slots__ = ()

    main_table: ClassVar[str] = ""
    """The table that `to_frame` gives by default, if it is not the first."""

    def to_frame(self, table: str | None = None) -> Any:
        """The main table, or the one in the field `table`, as a pandas DataFrame."""
        tables = self._tables()
        if table is not None and table not in tables:
            known = listed(list(tables), 20) or "none"
            raise NotFoundError("unknown_table", f"There is no table {table!r}. It has: {known}.")
        return (tables[table] if table else self._main(tables) or Grid([self])).to_frame()

    def _tables(self) -> dict[str, "Grid"]:
        return dict(_find_tables(self))

    def _main(self, tables: dict[str, "Grid"]) -> "Grid | None":
        own = (table for name, table in tables.items() if "." not in name)
        return tables.get(self.main_table) or next(own, None)

    def _repr_html_(self) -> str:
        tables, own = self._tables(), dict(_fields(self))
        main = self._main(tables)
        facts = [(name, value) for name, value in _cells(self) if _is_fact(name, value)]
        notes = [note for name in ("notes", "warnings") for note in own.get(name) or ()]
        parts = [
            f"<b>{escape(type(self).__name__)}</b>",
            main.html() if main else "",
            *(f"<p><b>Note:</b> {escape(note)}</p>" for note in notes if isinstance(note, str)),
            _folded("Fields", _html_table([], facts), main is None) if facts else "",
            *(_folded(n, t.html()) for n, t in tables.items() if t is not main and len(t.rows)),
        ]
        return _plain_text("".join(parts))


class Rows(list[_Row]):
    """A list of answers, one for each input. `to_frame` keeps the index of a pandas input."""

    def __init__(self, rows: Iterable[_Row] = (), index: Any = None) -> None:
        super().__init__(rows)
        self._index = index

    def to_frame(self) -> Any:
        """A pandas DataFrame. Where each answer is itself a list, each of its items is a row."""
        return self._grid().to_frame()

    def _grid(self) -> "Grid":
        if not (self and isinstance(self[0], list)):
            return Grid(self, index=self._index)
        nested: Sequence[Any] = self
        places = [place for place, own in enumerate(nested) for _ in own]
        index = places if self._index is None else self._index[places]
        return Grid([row for own in nested for row in own], index=index)

    def _repr_html_(self) -> str:
        return _plain_text(self._grid().html())


@dataclass(frozen=True)
class Page:
    """A report's HTML, which a notebook shows in a frame so that neither restyles the other."""

    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 70vh; border: 0"
        sandbox = "allow-scripts allow-downloads"
        return f'<iframe srcdoc="{escape(self.html)}" sandbox="{sandbox}" style="{style}"></iframe>'


@dataclass(frozen=True)
class Picture:
    """A figure, which a notebook shows."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Grid:
    """A table. Its rows are results or mappings or, if it has `columns`, sequences."""

    rows: Any
    columns: Sequence[str] | None = None
    index: Any = None

    def to_frame(self) -> Any:
        try:
            import pandas
        except ImportError as error:
            message = "A DataFrame needs pandas, which is optional. Run: pip install pandas"
            raise InputError("pandas_needed", message) from error
        rows = self.rows if self.columns else list(map(_record, self.rows))
        return pandas.DataFrame(rows, index=self.index, columns=self.columns, copy=True)

    def html(self) -> str:
        rows, columns = self.rows[:_ROWS], self.columns
        if columns is None:
            records = list(map(_record, rows))
            columns = list({name: 0 for r in records for name in r if not _is_empty(r[name])})
            rows = [list(map(record.get, columns)) for record in records]
        labels = range(len(rows)) if self.index is None else self.index[:_ROWS]
        body = [[label, *row[:_COLUMNS]] for label, row in zip(labels, rows, strict=True)]
        whole = len(self.rows) <= _ROWS and len(columns) <= _COLUMNS
        more = "" if whole else f"<p>Part of {len(self.rows):,} rows. to_frame() gives it all.</p>"
        return _html_table(["", *columns[:_COLUMNS]], body) + more


def _fields(result: Any) -> list[tuple[str, Any]]:
    """The fields of a result, and none of anything else.

    A result of the library keeps in a schema what HTTP gives, so that schema's fields are its own.
    """
    if isinstance(result, BaseModel):
        declared = type(result).model_fields
        return [(n, value) for n, value in result if n not in declared or declared[n].repr]
    if isinstance(result, Tabular) and is_dataclass(result):
        own = [(f.name, getattr(result, f.name)) for f in fields(result) if f.repr]
        inner = [
            pair for _, value in own if isinstance(value, BaseModel) for pair in _fields(value)
        ]
        return [pair for pair in own if not isinstance(pair[1], BaseModel)] + inner
    return []


def _record(row: Any) -> dict[str, Any]:
    """A row's cells, starting with those that say what it is about."""
    cells = dict(_cells(row))
    return {name: cells[name] for name in _SUBJECTS if name in cells} | cells


def _cells(row: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A row's values, with those of a nested result under names such as `interval.low`."""
    for name, value in row.items() if isinstance(row, Mapping) else _fields(row):
        if isinstance(value, BaseModel | dict):
            yield from _cells(value, f"{prefix}{name}.")
        elif _are_results(value):
            yield f"{prefix}{name}", [item.model_dump() for item in value]
        else:
            yield f"{prefix}{name}", value


def _find_tables(result: Any, prefix: str = "") -> Iterator[tuple[str, Grid]]:
    """Lists of results, and squares whose rows another field names. Nested ones come last."""
    own = _fields(result)
    axes = (
        [names for axis in _AXES if (names := _names(getattr(result, axis, None)))] if own else []
    )
    for name, value in own:
        if _are_results(value) or (
            name == getattr(result, "main_table", None) and _is_empty(value)
        ):
            yield prefix + name, Grid(value or [])
        elif isinstance(value, dict) and any(map(_are_results, value.values())):
            label = "variety" if name == "varieties" else name
            rows = [{label: key, **dict(row)} for key, group in value.items() for row in group]
            yield prefix + name, Grid(rows)
        elif names := next((names for names in axes if _is_square(value, len(names))), None):
            yield prefix + name, Grid(value, names, names)
    for name, value in own:
        if isinstance(value, BaseModel):
            yield from _find_tables(value, f"{prefix}{name}.")


def _are_results(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], BaseModel)


def _names(value: Any) -> list[str] | None:
    if _are_results(value):
        value = [next(iter(row))[1] for row in value]
    return value if isinstance(value, list) and value and isinstance(value[0], str) else None


def _is_square(value: Any, size: int) -> bool:
    if isinstance(value, list):
        return len(value) == size and all(isinstance(r, list) and len(r) == size for r in value)
    return getattr(value, "shape", None) == (size, size)


def _is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, list) and not value)


def _is_fact(name: str, value: Any) -> bool:
    if isinstance(value, list) and value and not name.endswith(("notes", "warnings")):
        return isinstance(value[0], str)
    return isinstance(value, str | int | float)


def _html_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    head = "".join(f"<th>{_text(name)}</th>" for name in header)
    body = "".join(f"<tr>{''.join(f'<td>{_text(v)}</td>' for v in row)}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _text(value: Any) -> str:
    if isinstance(value, list):
        value = ", ".join(map(str, value[:_CHARACTERS]))
    elif hasattr(value, "is_integer") and not isinstance(value, int):
        value = f"{value:.3g}" if abs(value) < 100 else f"{value:,.0f}"
    text = "" if value is None else str(value)
    return escape(text[:_CHARACTERS] + "…" * (len(text) > _CHARACTERS))


def _folded(summary: str, html: str, opened: bool = False) -> str:
    return f"<details{' open' * opened}><summary>{escape(summary)}</summary>{html}</details>"


def _plain_text(html: str) -> str:
    """Stops a notebook reading what stands between two dollar signs as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'
