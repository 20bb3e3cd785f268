"""The value in one cell: a number, a list, or text that looks like a formula."""

import math
import re
from contextlib import suppress

import orjson

NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
"""Translates the full-width letters, digits and signs of East Asian keyboards to ASCII."""
_GROUP_MARKS = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_NUMBERS = {
    mark: re.compile(
        rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:\{other}\d{{3}})+|\d+)(?:\{mark}\d*)?|\{mark}\d+)"
        r"(?:[eE][+-]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
_FORMULA = re.compile(r"['\s]*[=+\-@]|'*[\t\r]")
_LIST_ITEM = re.compile(r"""\s*(?:'([^']*)'|"([^"]*)"|([^,]+))""")


def parse_number(cell: str, decimal: str | None = None) -> float | None:
    """The finite number in a cell, or None if it holds none.

    Takes thousands marks, full-width digits, a typographic minus and a per cent sign (`5%` is
    0.05). With no `decimal` mark given, a comma is one unless a point can be: `1,5` and `1,234` are
    both under 2. `Columns.numbers` settles that from the whole column instead.
    """
    text = cell if cell.isascii() else cell.translate(NARROW).replace("−", "-")
    text = _GROUP_MARKS.sub("", text.strip())
    percent = text.endswith("%")
    text = text.removesuffix("%").rstrip()
    for mark in decimal or (",." if "," in text else "."):
        if _NUMBERS[mark].fullmatch(text):
            text = text.replace("," if mark == "." else ".", "").replace(",", ".")
            number = float(text + "e-2") if percent and "e" not in text.lower() else float(text)
            return number if math.isfinite(number) else None
    return None


def parse_list(cell: str) -> list[str]:
    """The items of `["GB", "US"]`, `['GB', 'US']`, `GB,US`, `GB; US` or `GB|US`."""
    if cell.startswith("[") and cell.endswith("]"):
        items = ["".join(groups) for groups in _LIST_ITEM.findall(cell[1:-1])]
        with suppress(orjson.JSONDecodeError):
            items = [str(item) for item in orjson.loads(cell) if item is not None]
    else:
        items = re.split("[,;|]", cell)
    return [item.strip() for item in items if item.strip()]


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return "'" + text if _FORMULA.match(text) and not _NUMBERS["."].fullmatch(text) else text


def unguard(text: str) -> str:
    """Undo `guard`."""
    return text[1:] if text.startswith("'") and guard(text[1:]) == text else text
