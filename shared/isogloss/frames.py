"""Texts and tables that are already in memory, as in pandas, Polars or NumPy. None is imported."""

from collections.abc import Iterable, Iterator, Mapping, Set, Sized
from pathlib import Path
from typing import Any, Protocol

from isogloss.errors import InputError, listed


class Frame(Protocol):
    """A DataFrame of pandas or Polars."""

    @property
    def columns(self) -> Any: ...

    @property
    def shape(self) -> tuple[int, int]: ...


def is_frame(value: object) -> bool:
    return hasattr(type(value), "columns") and hasattr(type(value), "shape")


def as_texts(texts: Iterable[str]) -> list[str]:
    """Any sequence, array, Series or one-column DataFrame of texts, as a list by position."""
    if type(texts) is list and set(map(type, texts)) <= {str}:
        return texts
    return list(each_text(texts))


def each_text(texts: Any) -> Iterator[str]:
    """As `as_texts`, one text at a time, so that a stream is never all in memory."""
    if isinstance(texts, str | bytes):
        raise InputError("not_a_list", "Give a list of texts, even if there is only one.")
    shape: tuple[int, ...] = getattr(texts, "shape", (1,))
    if isinstance(texts, Mapping | Set) or not hasattr(texts, "__iter__") or not shape:
        message = (
            f"Give the texts as a list, an array or a Series, not as a {type(texts).__name__}."
        )
        raise InputError("not_a_list", message)
    if shape[1:] not in ((), (1,)):
        columns = f" ({listed(list(map(str, texts.columns)))})" if is_frame(texts) else ""
        message = f"This table has {shape[1]} columns{columns}. Give only the column of texts."
        raise InputError("not_a_list", message)
    if shape[1:]:
        texts = texts[texts.columns[0]] if is_frame(texts) else texts[:, 0]
    for place, text in enumerate(_values(texts)):
        if not isinstance(text, str):
            missing = text is None or str(text) in ("nan", "<NA>")
            found = "missing" if missing else f"of type {type(text).__name__}"
            raise InputError(
                "not_a_text",
                f"The text at position {place:,}, counting from 0, is {found}. Leave it out, or "
                "put a string in its place.",
            )
        yield text


def index_of(texts: object) -> Any:
    """The labels of pandas rows, so that answers can be joined to them. Otherwise None."""
    return None if callable(index := getattr(texts, "index", None)) else index


def write_frame(frame: Any, path: Path) -> None:
    """Save a DataFrame or a dict of columns as JSON Lines, with any index but row numbers."""
    import orjson

    names = list(frame.columns if is_frame(frame) else frame)
    if len(set(map(str, names))) < len(names):
        message = "The DataFrame has two columns of the same name. Rename all but one."
        raise InputError("repeated_column", message)
    columns = {str(name): frame[name] for name in names}
    lengths = {len(own) if _is_column(own) else 0 for own in columns.values()}
    if len(lengths) != 1 or not all(lengths):
        raise InputError("uneven_columns", "The columns must be of one length, and not empty.")
    if (index := index_of(frame)) is not None:
        levels = map(index.get_level_values, range(index.nlevels))
        named = [own for own in levels if own.name is not None or own.dtype.kind not in "iu"]
        columns = {"" if own.name is None else str(own.name): own for own in named} | columns
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    with path.open("wb") as file:
        for number, row in enumerate(zip(*map(_values, columns.values()), strict=True), 1):
            try:
                file.write(orjson.dumps(dict(zip(columns, row, strict=True)), _plain, options))
            except orjson.JSONEncodeError as error:
                message = f"Row {number:,} of the DataFrame cannot be read: {error}."
                raise InputError("invalid_json", message) from error


def _is_column(value: object) -> bool:
    return isinstance(value, Sized) and not isinstance(value, str | bytes | Mapping | Set)


def _values(column: Any) -> Any:
    if str(getattr(column, "dtype", "")).lower() == "float32":  # or 0.7 becomes 0.699999988
        return column.to_numpy() if hasattr(column, "to_numpy") else column
    for method in ("to_pylist", "tolist", "to_list"):
        if hasattr(column, method):
            return getattr(column, method)()
    return column


def _plain(cell: Any) -> object:
    """A cell that JSON has no form for."""
    if hasattr(cell, "tolist"):
        return cell.tolist()
    if isinstance(cell, bytes):
        return cell.decode()
    return None if str(cell) in ("<NA>", "NaT") else str(cell)
