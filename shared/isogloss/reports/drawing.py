"""Turns a `Figure` into SVG, PNG or PDF, in one style and from any thread."""

import re
import threading
from collections.abc import Callable, Sequence
from functools import cache
from html import escape
from io import BytesIO
from typing import Any, Protocol
from urllib.parse import quote, unquote

from matplotlib import font_manager, style, ticker
from matplotlib.collections import Collection
from matplotlib.figure import Figure as Canvas
from matplotlib.rcsetup import cycler

from isogloss.reports import palette
from isogloss.reports.wording import legible

_UNDATED: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "png": {"Software": None},
    "pdf": {"CreationDate": None},
}
PICTURE_FORMATS = frozenset(_UNDATED)
_STYLE: dict[str, Any] = {
    "text.parse_math": False,  # a label with two dollar signs is not a formula
    "font.size": 9,
    "text.color": palette.INK,
    "axes.labelcolor": palette.INK,
    "axes.edgecolor": palette.MUTED,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 10,
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": cycler(color=[palette.colour(index) for index in range(20)]),
    "grid.color": palette.FAINT,
    "grid.linewidth": 0.6,
    "xtick.color": palette.MUTED,
    "ytick.color": palette.MUTED,
    "xtick.labelcolor": palette.INK,
    "ytick.labelcolor": palette.INK,
    "lines.markersize": 4,
    "legend.frameon": False,
    "image.cmap": palette.SEQUENTIAL,
    "pdf.fonttype": 42,  # journals refuse the default, Type 3
}
_SCRIPTS = ("Arabic", "Devanagari", "Bengali", "Tamil", "Thai", "Ethiopic", "CJK JP")
_TIP = re.compile(r'<a xlink:href="tip:([^"]*)"[^>]*>(.*?)</a>', re.DOTALL)

# Matplotlib keeps its style and its fonts in globals.
_lock = threading.Lock()


class Drawable(Protocol):
    """What drawing needs of a `Figure`."""

    @property
    def name(self) -> str: ...
    @property
    def size(self) -> tuple[float, float]: ...
    @property
    def draw(self) -> Callable[[Canvas], object]: ...


def picture(figure: Drawable, file_format: str) -> bytes:
    """The same figure always gives the same bytes. Text is drawn as shapes, or with its font."""
    own = {"font.family": _fonts(), "svg.hashsalt": figure.name}
    file = BytesIO()
    with _lock, style.context(["default", _STYLE | own]):
        canvas = Canvas(figsize=figure.size, layout="constrained")
        figure.draw(canvas)
        _spell_out_powers(canvas)
        if file_format != "svg":
            for marks in canvas.findobj(Collection):
                marks.set_urls([None])
        dpi = 300 if file_format == "png" else 200
        canvas.savefig(file, format=file_format, dpi=dpi, metadata=_UNDATED[file_format])
    return _finished(file.getvalue()) if file_format == "svg" else file.getvalue()


def name_marks(marks: Collection, names: Sequence[str]) -> None:
    """Give each point or cell a name that a browser shows under the pointer."""
    marks.set_urls([f"tip:{quote(legible(name))}" for name in names])


@cache
def _fonts() -> list[str]:
    """Matplotlib's own font has IPA, Cyrillic, Greek and Arabic. Noto fills in, if installed."""
    installed = font_manager.get_font_names()
    wanted = ["Noto Sans", *(f"Noto Sans {script}" for script in _SCRIPTS)]
    return ["DejaVu Sans", *(name for name in wanted if name in installed)]


def _spell_out_powers(canvas: Canvas) -> None:
    """A logarithmic axis is labelled with formulas by default, and those are switched off."""
    for axes in canvas.axes:
        for axis in (axes.xaxis, axes.yaxis):
            if isinstance(axis.get_major_formatter(), ticker.LogFormatterMathtext):
                axis.set_major_formatter("{x:,.12g}")
            if isinstance(axis.get_minor_formatter(), ticker.LogFormatterMathtext):
                axis.set_minor_formatter(ticker.NullFormatter())


def _finished(svg: bytes) -> bytes:
    """Without comments, which quote labels as they are, and with two decimals to a coordinate."""
    text = svg.decode()
    text = re.sub(r"<!--.*?-->", "", text[text.index("<svg") :], flags=re.DOTALL)
    text = re.sub(r' d="[^"]*"', lambda d: re.sub(r"(?<=\.\d\d)\d+|\n", "", d[0]), text)
    text = re.sub(r">\s+<", "><", text)
    return _TIP.sub(lambda a: f"<g><title>{escape(unquote(a[1]))}</title>{a[2]}</g>", text).encode()
