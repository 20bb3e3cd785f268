"""A `Report` as one HTML file that needs nothing else."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from itertools import islice
from numbers import Real
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup
from pydantic import BaseModel

from isogloss.errors import spell
from isogloss.reports.content import Contents, Figure, Mark, Table
from isogloss.reports.drawing import picture
from isogloss.reports.wording import shown

_TEMPLATES = Path(__file__).with_name("templates")

_MOST_ROWS = 2000
_MOST_CELLS = 20_000
"""A figure with more numbers than this leaves them out of the file. Its route has them all."""


@dataclass(frozen=True)
class _Grid:
    rows: list[list[tuple[str, str]]]
    """Each cell's text and tone."""
    numeric: list[bool]
    left_out: int


def render(report: Contents) -> str:
    script = (_TEMPLATES / "saving.js").read_text("utf-8")
    settings = report.settings
    if isinstance(settings, BaseModel):
        settings = settings.model_dump(mode="json")
    return _template().render(
        report=report,
        sections=[section for section in report.sections if section and any(section.blocks)],
        settings=list(_flattened(settings)),
        data=list(_flattened(report.data)),
        version=version("isogloss"),
        style=Markup((_TEMPLATES / "report.css").read_text("utf-8")),
        script=Markup(script),
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"grid": _grid, "svg": _svg, "csv": _csv, "kind": _kind, "spelt": _spelt}
    return environment.get_template("report.html")


def _spelt(text: str) -> str:
    """Any interface may have made the report, so an option is named in plain words."""
    return spell(text, lambda option: f"“{re.sub('[._]', ' ', option)}”")


def _kind(block: object) -> str:
    return type(block).__name__


def _grid(table: Table) -> _Grid:
    rows = list(table.read())
    formats = [table.formats.get(column) for column in table.columns]
    numeric = [any(_is_number(row[i]) for row in rows) for i in range(len(formats))]
    cells = [
        [(shown(v, form), getattr(v, "tone", "")) for v, form in zip(row, formats, strict=True)]
        for row in rows[:_MOST_ROWS]
    ]
    return _Grid(cells, numeric, len(rows) - len(cells))


def _is_number(cell: object) -> bool:
    if isinstance(cell, Mark):
        return re.fullmatch(r"[<>+−-]?\d*\.\d+[ %*]*", cell.text) is not None
    return isinstance(cell, Real) and not isinstance(cell, bool)


def _svg(figure: Figure) -> Markup:
    """The picture, without the ids that nothing refers to, since every figure has the same ones."""
    return Markup(re.sub(r'<g id="[^"]*"', "<g", picture(figure, "svg").decode()))


def _csv(figure: Figure) -> str | None:
    """The figure's numbers in base 64, unless they are too many."""
    most = _MOST_CELLS // max(len(figure.numbers.columns), 1)
    rows = list(islice(figure.numbers.read(), most + 1))
    if len(rows) > most:
        return None
    with TemporaryDirectory(prefix="isogloss-") as scratch:
        path = Path(scratch, "numbers.csv")
        replace(figure, numbers=replace(figure.numbers, rows=rows)).save(path)
        return b64encode(path.read_bytes()).decode()


def _flattened(values: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Names and values as they would be typed again. What was left unset is left out."""
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
        elif value is not None and (text := shown(value, ".15g")):
            yield f"{prefix}{name}", text
