"""A system that is a Python function."""

from collections.abc import Callable, Mapping, Sized
from contextlib import suppress
from typing import Any

from isogloss.errors import InputError
from isogloss.progress import Progress

Function = Callable[[Any], Any]
"""Takes a list of texts and gives an output for each, or takes one text and gives its output."""

_BATCH = 256


def outputs_of(function: Function, texts: list[str], progress: Progress) -> list[Any]:
    """An output for each text, as JSON would hold it. What the function raises is not caught."""
    found: list[Any] = []
    size = _BATCH if _takes_lists(function, texts[0]) else 1
    for start in range(0, len(texts), size):
        progress(start / len(texts), f"asked about {start:,} of {len(texts):,} texts")
        batch = texts[start : start + size]
        given = function(batch) if size > 1 else [function(batch[0])]
        if len(given) != len(batch):
            problem = f"The system gave {len(given):,} outputs for {len(batch):,} texts."
            raise InputError("system_unusable", problem)
        found += _plain(given)
    return found


def _takes_lists(function: Function, text: str) -> bool:
    """It does if the number of its outputs follows the number of texts."""
    with suppress(Exception):  # as a function of one text may raise, when it is given a list
        return all(
            isinstance(given := function([text] * count), Sized)
            and not isinstance(given, str | Mapping)
            and len(given) == count
            for count in (1, 2)
        )
    return False


def _plain(value: Any) -> Any:
    if hasattr(value, "columns"):  # a DataFrame, with a column for each class
        value = value.to_dict("records")
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
