"""Finds the column for each role in an audit, and reads its cells."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from isogloss.audit.inputs.classes import listed
from isogloss.audit.tasks.scores import named_tasks
from isogloss.errors import InputError
from isogloss.files import FileLike, Source, as_source
from isogloss.frames import is_frame
from isogloss.progress import Progress
from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.base import narrowed
from isogloss.schemas.tables import TableOptions
from isogloss.tables import TOTALS, Columns, column_key, fold, open_table, read_lines, suffix

TableLike = FileLike | Mapping[str, Iterable[Any]]
"""A file, or columns by name, such as a dict of lists or a pandas DataFrame."""

STATUS = "answer_status"
_USUAL = ("variety", "label", "prediction", "score", "text", "register", "author", "pair")
REPLY_ROLES = ("reply", "second_reply", "expected", "judge_says")
_AUTHORS = ("author", "speaker", "user", "author_id", "speaker_id", "user_id", "username")
_SYNONYMS = {"author": _AUTHORS, "expected": ("expected", "answer")}
_OTHERS = ("answer_detail", "id", "edits", "synthetic")
_OF_TASKS = {
    "label": ("label", "expected", "answer", "answers", "reference"),
    "prediction": ("prediction", "hypothesis", "reply"),
}
_WRITTEN = {column_key(name) for name in (*_USUAL, *REPLY_ROLES, *_AUTHORS, STATUS, *_OTHERS)}


def read_columns(
    table: TableLike, options: AuditOptions, progress: Progress, *, asks: bool, classifies: bool
) -> tuple[Columns, dict[str, str]]:
    """The cells under the table's own names, and the name for each role.

    `asks` says that a system gives the outputs, and `classifies` that a model gives the varieties.
    To be given back with a system's answers, the other columns are read too.
    """
    if is_frame(table):
        frame: Any = table
        table = {name: frame[name] for name in frame.columns}
    if isinstance(table, Mapping):
        spelt = {column_key(str(name)): name for name in table}
        found = _roles(
            lambda name: name if name in table else spelt.get(column_key(name)),
            ("The table", list(map(str, table))),
            options,
            asks,
            classifies,
        )
        wanted = table if asks else found.values()
        return _in_memory(table, wanted, options), {role: str(n) for role, n in found.items()}
    if options.rewrite and not options.text and suffix(as_source(table).name) == ".txt":
        columns = _lines(as_source(table), options)
        return columns, _roles(
            {"text": "text"}.get, (columns.file, ["text"]), options, asks, classifies
        )
    named = filter(None, _named(options).values())
    reading = narrowed(options, TableOptions)
    with open_table(table, reading, expect=[*_USUAL, *named]) as opened:
        found = _roles(opened.find, (opened.name, opened.columns), options, asks, classifies)
        keys = Counter(map(column_key, opened.columns if asks else []))
        others = [name for name in opened.columns if name and keys[column_key(name)] == 1]
        columns = opened.read(*others, *found.values(), progress=progress)
    if not len(columns):
        raise InputError("empty_table", f"{opened.name} has no rows.")
    if "variety" in found:
        _refuse_totals(columns, found["variety"])
    return columns, found


def _refuse_totals(table: Columns, variety: str) -> None:
    last = table[variety][-1]
    if fold(last) in TOTALS and table[variety].count(last) == 1:
        message = (
            f"{table.place(variety, -1)} names a row of totals, not a variety. Delete the row."
        )
        raise InputError("totals_row", message)


def with_answers(table: Columns, columns: dict[str, str]) -> dict[str, list[str]]:
    """Every column, under names that give each its role when the table is audited again."""
    roles = {role: name for role, name in columns.items() if column_key(role) in _WRITTEN}
    cells = {role: table[name] for role, name in roles.items()}
    for name in (name for name in table.cells if name not in roles.values()):
        spelt = name
        while spelt in cells or column_key(spelt) in _WRITTEN:
            spelt = f"original {spelt}"
        cells[spelt] = table[name]
    return cells


def _named(options: AuditOptions) -> dict[str, str | None]:
    fields = {role: role for role in (*_USUAL, "weight", "by", "reply", "expected")} | {
        "register": "register_column"
    }
    return (
        {role: getattr(options, field) for role, field in fields.items()}
        | {f"measure {name}": name for name in options.measure}
        | {f"probability {variety}": name for variety, name in options.probability.items()}
    )


def _roles(
    find: Callable[[str], str | None],
    table: tuple[str, list[str]],
    options: AuditOptions,
    asks: bool,
    classifies: bool,
) -> dict[str, str]:
    named, found = _named(options), {}
    synonyms = _SYNONYMS | (_OF_TASKS if (tasks := named_tasks(options.metric)) else {})

    def require(role: str, fix: str = "") -> None:
        name = named[role] or role
        if (column := find(name)) is None or named[role] == "":
            option = "register_column" if role == "register" else role.split()[0]
            fix = fix or f"Name the column with `{option}`."
            problem = f"{table[0]} has no column {name!r}, only {listed(table[1], 15)}."
            raise InputError("missing_column", f"{problem} {fix}")
        found[role] = column

    def look_for(*roles: str) -> None:
        for role in (role for role in roles if named.get(role) is None):
            taken = [None, *(column for other, column in found.items() if other != "by")]
            columns = map(find, synonyms.get(role, [role]))
            if column := next((each for each in columns if each not in taken), None):
                found[role] = str(column)

    for role in filter(named.get, named):
        require(role)
    inferred = classifies or bool(options.probability)
    if classifies and options.probability:
        raise InputError("invalid_request", "Give a `model` or a `probability`, but not both.")
    if inferred and options.by:
        raise InputError("invalid_request", "Repeating an audit `by` a column needs a `variety`.")
    if inferred and (tasks or options.rewrite):
        wanted = f"The `metric` {tasks[0]}" if tasks else "`rewrite`"
        raise InputError("invalid_request", f"{wanted} does not go with inferred varieties.")
    if options.rewrite:
        if not asks:
            raise InputError("invalid_request", "`rewrite` needs a `system` to ask.")
        look_for("register")
    elif not inferred:
        require("variety", "Name it with `variety`, or infer it with `model` or `probability`.")
        look_for("register", "pair")
        if "pair" in found and all(map(find, ("text", "edits", "synthetic"))):
            look_for("edits", "synthetic")
    if asks or classifies:
        require("text")
    if asks or inferred or "pair" in found:
        look_for("id")
    look_for("text", "author")

    outputs = options.prediction or options.score or options.measure
    if asks and (outputs or options.reply):
        raise InputError(
            "invalid_request",
            "The outputs come from the system, so give no `prediction`, `score` or `measure`.",
        )
    if tasks:
        for role in ["label"] if asks else list(_OF_TASKS):
            look_for(role)
            if role not in found:
                require(role)
    if not asks:
        look_for(STATUS)
        if options.threshold is not None:
            require("score")
        elif not outputs:
            look_for("prediction", "score")
        if STATUS in found or not (found.keys() & {"prediction", "score"} or options.measure):
            look_for("reply")
        if not (found.keys() & {"prediction", "score", "reply", STATUS} or options.measure):
            fix = "Name the outputs with `prediction`, `score`, `measure` or `reply`."
            fix += " Or call a `system`."
            require("prediction", fix)
    if asks or "prediction" in found or options.threshold is not None or not outputs:
        look_for("label")
    if asks or "reply" in found:
        look_for("expected", *([] if asks else ["second_reply", "judge_says"]))
    return found


def _lines(source: Source, options: AuditOptions) -> Columns:
    numbered = enumerate(read_lines(source, options.encoding), 1)
    if not (lines := {row: line for row, line in numbered if line.strip()}):
        raise InputError("empty_table", f"{source.name} has no texts.")
    return Columns(source.name, list(lines), {"text": list(lines.values())})


def _in_memory(
    table: Mapping[str, Iterable[Any]], wanted: Iterable[str], options: AuditOptions
) -> Columns:
    cells = {str(name): _as_text(table[name]) for name in wanted}
    lengths = {len(column) for column in cells.values()}
    if len(lengths) > 1 or not min(lengths):
        raise InputError("uneven_columns", "The columns must be of one length, and not empty.")
    return Columns("the table", range(1, min(lengths) + 1), cells, options.decimal)


def _as_text(column: Any) -> list[str]:
    if hasattr(column, "isna"):  # pandas, whose missing value is neither equal nor unequal
        column = column.astype(object).where(~column.isna(), None)
    values = column.tolist() if hasattr(column, "tolist") else column
    return ["" if value is None or value != value else str(value).strip() for value in values]
