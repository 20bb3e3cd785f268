"""Why options were refused, in plain sentences in place of Pydantic's own messages."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

_NEEDS = {
    "greater_than": "be more than {gt}",
    "greater_than_equal": "be at least {ge}",
    "less_than": "be less than {lt}",
    "less_than_equal": "be at most {le}",
    "too_short": "have {min_length} or more items",
    "too_long": "have {max_length} or fewer items",
    "string_too_short": "have {min_length} or more characters",
    "string_too_long": "have {max_length} or fewer characters",
    "string_unicode": "be valid Unicode text",
    "literal": "be {expected}",
    "missing": "be given",
    "json": "be valid JSON",
    "finite": "be a finite number",
    "int": "be a whole number",
    "float": "be a number",
    "bool": "be true or false",
    "string": "be text",
    **dict.fromkeys(("list", "tuple", "set"), "be a list"),
    **dict.fromkeys(("dict", "model"), "be a mapping of names to values, such as a JSON object"),
}
"""By the type of Pydantic's error, or else by that type's first word."""
_SHAPES: dict[str, str] = {}
_TYPE = re.compile(r"int|float|str|bool|constrained-\w+|[\w-]*\[.*\]")
"""How Pydantic names a member of a union, among the names that lead to a value."""


def shaped(pattern: str, words: str) -> str:
    """A field's `pattern`, and what to tell the user that it must be."""
    _SHAPES[pattern] = words
    return pattern


def describe(errors: Sequence[Mapping[str, Any]]) -> str:
    """A sentence for each of the first few. Values are left out, since they may be users' texts."""
    sentences = list(dict.fromkeys(map(_sentence, errors)))
    return " ".join(sentences[:3]) + (" More is wrong besides." if sentences[3:] else "")


def _sentence(error: Mapping[str, Any]) -> str:
    kind, facts, place = error["type"], error.get("ctx", {}), error["loc"]
    if kind == "extra_forbidden":
        return f"There is no option {'.'.join(map(str, place))[:80]!r}."
    if isinstance(cause := facts.get("error"), ValueError) and hasattr(cause, "lineno"):
        kind = "json"
    elif kind == "value_error":
        reason = error["msg"].removeprefix("Value error, ").rstrip(".")
        sentence = f"{_subject(place)} is refused: {reason}." if place else f"{reason}."
        return sentence[:1].upper() + sentence[1:]
    elif kind.startswith("too_") and isinstance(error["input"], str):  # a secret
        kind = f"string_{kind}"
    need = _NEEDS.get(kind) or _NEEDS.get(kind.partition("_")[0], "have another value")
    need = need.format_map(
        {k: f"{v:,.15g}" if type(v) in (int, float) else v for k, v in facts.items()}
    )
    if "pattern" in facts:
        need = f"be {_SHAPES[facts['pattern']]}"
    return f"{_subject(() if kind == 'json_invalid' else place)} must {need}."


def _subject(place: Sequence[str | int]) -> str:
    """As in "Item 2 of `texts`". What follows the option's name may be a user's own key."""
    fields: list[str] = []
    within: list[str] = []
    for part in place:
        if isinstance(part, int):
            within.insert(0, f"item {part + 1:,} of ")
        elif not _TYPE.fullmatch(part):
            if not within and re.fullmatch("[a-z][a-z0-9_]{0,40}", part):
                fields.append(part)
            else:
                within.insert(0, f"the entry {part[:40]!r} of ")
    subject = "".join(within) + (f"`{'.'.join(fields)}`" if fields else "the request")
    return subject[0].upper() + subject[1:]
