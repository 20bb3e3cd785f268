"""Tables that users are told to fill in. Writing one again keeps what they typed."""

import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from isogloss.errors import ConflictError, InputError
from isogloss.files import Source
from isogloss.outputs import replacing
from isogloss.tables.labels import column_key, fold
from isogloss.tables.opening import open_table
from isogloss.tables.writing import write_table

_Row = dict[str, str]


@dataclass(frozen=True)
class Form:
    key: tuple[str, ...]
    """The columns that tell a row from the others."""
    blank: str
    """The column to fill in."""
    subject: str | None = None
    """A column that is the same for the same key, unless the file is from other data."""


SAMPLE = [Form(("row",), "variety", subject="text"), Form(("row",), "fault", subject="reply")]
MISMATCHES = [Form(("site", "word"), "decision")]


@contextmanager
def refilling(target: str | Path, forms: Sequence[Form]) -> Iterator[Path]:
    """Where to write a blank form, so that `target` gets it with whatever was typed there before.

    That is the cells of the column to fill in and of any that the user added. Rows with such cells
    that the new form lacks come first. Its columns tell which of the `forms` it is.
    """
    target = Path(target)
    if not forms or not target.is_file() or not target.stat().st_size:
        yield target
        return
    with replacing(target, merges=True) as draft:
        yield draft
        try:
            _carry_over(Source(target, target.name), Source(draft, target.name), forms)
        except InputError as error:
            raise ConflictError(
                "file_filled_in",
                f"{str(target)!r} may hold your work, so it was left as it is. {error.message} "
                "Or write to another file.",
            ) from error


def _carry_over(old: Source, new: Source, forms: Sequence[Form]) -> None:
    columns, fresh = _read(new, forms[0].key)
    form = next((form for form in forms if form.blank in columns), forms[0])
    old_columns, earlier = _read(old, (*form.key, form.blank))
    added = {key: name for key, name in old_columns.items() if key not in columns}
    typed = [form.blank, *added]
    _require_plain(old)

    def key(row: _Row) -> tuple[str, ...]:
        return tuple(fold(row[name].strip()) for name in form.key)

    filled = [row for row in earlier if any(row[name].strip() for name in typed)]
    if not filled:
        return
    by_key = {key(row): row for row in fresh}
    if form.subject in columns and form.subject in old_columns:
        pairs = [(row, by_key[key(row)]) for row in earlier if key(row) in by_key]
        same = [a[form.subject].split() == b[form.subject].split() for a, b in pairs]
        if sum(same) < len(same) / 2:
            raise InputError("other_form", "Its rows are those of another table. Move it away.")
    own = []
    for row in filled:
        if match := by_key.pop(key(row), None):
            match |= {name: row[name] for name in typed if row[name].strip()}
        else:
            own.append(row)
    columns |= added
    rows = ([row.get(name, "") for name in columns] for row in (*own, *fresh))
    write_table(new.path, list(columns.values()), rows)


def _read(source: Source, needed: Sequence[str]) -> tuple[dict[str, str], list[_Row]]:
    """The columns' names and the rows, both by `column_key`."""
    if not source.path.stat().st_size:  # JSON Lines with no rows
        return {name: name for name in needed}, []
    with open_table(source, expect=needed, nfc=False, guarded=True) as table:
        for name in needed:
            table.require(name)
        keys = list(map(column_key, table.columns))
        if len(set(keys)) < len(keys):
            raise InputError("same_columns", "Two of its columns have one name. Rename one.")
        rows = [dict(zip(keys, cells, strict=True)) for _, cells in table]
        return dict(zip(keys, table.columns, strict=True)), rows


def _require_plain(source: Source) -> None:
    if zipfile.is_zipfile(source.path):
        with zipfile.ZipFile(source.path) as book:
            parts = book.namelist()
        sheets = sum(part.startswith("xl/worksheets/sheet") for part in parts)
        if sheets > 1 or any("comments" in part.lower() for part in parts):
            detail = "It has comments or other sheets, which would be lost. Move it away."
            raise InputError("rich_workbook", detail)
