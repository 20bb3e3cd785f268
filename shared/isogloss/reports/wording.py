"""Values as a report writes them."""

import math
import re
from collections.abc import Iterable, Mapping
from numbers import Integral, Real

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff\ufffe\uffff]")


def legible(text: str) -> str:
    """Text without the codes that XML forbids, or that would reorder what follows it."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def short(label: str, most: int = 28) -> str:
    """A user's label, cut to fit a figure. The figure's numbers keep it whole."""
    label = legible(label)
    return label if len(label) <= most else label[: most - 1].rstrip() + "…"


def quoted(label: str) -> str:
    """A user's words within a sentence, isolated so that Arabic does not reorder its neighbours."""
    return f"“\u2068{legible(label)}\u2069”"


def listed(items: Iterable[str], most: int = 6) -> str:
    """As in `a, b and c`, or `a, b and 17 more`."""
    words = [_isolated(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """As in `1 site` and `1,200 sites`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def shown(value: object, number_format: str | None = None) -> str:
    """Any value of a cell or a setting."""
    if value is None or (isinstance(value, Real) and math.isnan(value)):
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Real):
        usual = "," if isinstance(value, Integral) else ",.3f"
        text = format(value, number_format or usual)
        if not re.search("[1-9a-z]", text):  # what rounds to zero has no sign
            return text.lstrip("+-")
        return re.sub("^-", "−", text)
    if isinstance(value, Mapping):
        return "; ".join(f"{key}: {shown(item, number_format)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(_isolated(shown(item, number_format)) for item in value)
    return legible(str(value))


def _isolated(text: str) -> str:
    return text if text.isascii() else f"\u2068{text}\u2069"
