"""What a report is made of. Every string is plain text, wherever it ends up."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel

from isogloss.display import Grid, Tabular
from isogloss.errors import NotFoundError
from isogloss.outputs import write_file
from isogloss.tables.writing import Rows, write_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

Tone = Literal["plain", "good", "bad", "doubt", "muted"]


@dataclass(frozen=True)
class Mark:
    """A cell with a colour, such as a verdict. Its text must say what the colour says."""

    text: str
    tone: Tone = "plain"

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Note:
    """A paragraph that stands out, such as an assumption or a caveat."""

    text: str
    tone: Tone = "doubt"


@dataclass(frozen=True)
class Table(Tabular):
    """Rows of strings, numbers, lists, `Mark`s and None."""

    columns: Sequence[str]
    rows: Sequence[Sequence[object]] | Callable[[], Rows]
    """A function, where the rows are many and may never be asked for."""
    caption: str = ""
    formats: Mapping[str, str] = field(default_factory=dict)
    """A format for a column's numbers, such as `+.1%`. Floats have three decimals otherwise."""
    folded: bool = False
    """Show only the caption until the reader opens it."""

    def read(self) -> Rows:
        return self.rows() if callable(self.rows) else self.rows

    def plain(self) -> Iterator[list[object]]:
        """The rows, with each `Mark` as its text."""
        return (
            [cell.text if isinstance(cell, Mark) else cell for cell in row] for row in self.read()
        )

    def _tables(self) -> dict[str, Grid]:
        return {"rows": Grid(list(self.plain()), self.columns)}


@dataclass(frozen=True)
class Figure:
    """A picture, with the numbers that it shows."""

    name: str
    """Names its route and its files, as in `cluster-map`. It is unique within a report."""
    title: str
    caption: str
    """How to read it."""
    draw: Callable[["Canvas"], object]
    """Draws on an empty Matplotlib figure, which has the house style and constrained layout."""
    numbers: Table
    size: tuple[float, float] = (7.0, 4.0)
    """In inches. At a width of 7, its text is as large as a caption's."""

    def save(self, path: str | Path) -> None:
        """Write `.svg`, `.png` or `.pdf`, or the numbers as `.csv` or any other kind of table."""
        from isogloss.reports.drawing import PICTURE_FORMATS, picture

        path = Path(path)
        if (file_format := path.suffix.lower().lstrip(".")) in PICTURE_FORMATS:
            write_file(path, picture(self, file_format))
        else:
            write_table(path, self.numbers.columns, self.numbers.plain(), marked=True)

    def to_frame(self) -> Any:
        """Its numbers, as a pandas DataFrame."""
        return self.numbers.to_frame()

    def _repr_svg_(self) -> str:
        from isogloss.reports.drawing import picture

        return picture(self, "svg").decode()


Block = str | Note | Table | Figure
"""A string is a paragraph."""


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block | None]
    """None is left out, and so is a section with nothing else."""


@dataclass(frozen=True, kw_only=True)
class Contents:
    """The finding comes first, and what is needed to repeat it last."""

    title: str
    finding: str
    """The result in a few sentences of plain words."""
    sections: Sequence[Section | None]
    method: Sequence[str]
    """Paragraphs."""
    settings: BaseModel | Mapping[str, object]
    data: Mapping[str, object]
    """What it was computed from, with a digest."""
    headlines: Mapping[str, str] = field(default_factory=dict)
    """Up to four numbers to set in large type, by their labels."""
    notes: Sequence[str] = ()
    """Caveats to read along with the finding."""
    subject: str = ""
    """The name, id and date of the stored result."""

    def figures(self) -> list[Figure]:
        blocks = (block for section in self.sections if section for block in section.blocks)
        return [block for block in blocks if isinstance(block, Figure)]

    def figure(self, name: str) -> Figure:
        figures = {figure.name: figure for figure in self.figures()}
        if name not in figures:
            known = ", ".join(figures) or "none"
            raise NotFoundError(
                "unknown_figure", f"The report has no figure {name!r}. It has: {known}."
            )
        return figures[name]
