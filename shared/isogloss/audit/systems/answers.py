"""Reads one text's answer: a class, a score, scores by class, a refusal or nothing usable."""

import re
from ast import literal_eval
from contextlib import suppress
from typing import Any, NamedTuple

from isogloss.tables import parse_number

Output = str | bool | float | dict[str, float]

_FILTERED = ("content_filter", "content_policy_violation", "invalid_prompt")
_NUMPY_SCALAR = re.compile(r"np\.\w+\(([^()]*)\)")
_PROSE = re.compile(r"(?:\S+\s+){5}\S|\w{2}[.!?。！？]$")

KEPT_CHARACTERS = 20_000


class Answer(NamedTuple):
    status: str
    output: Output | None = None
    cause: str = ""
    """Why there is no output, in words of ours."""
    said: str = ""
    """What it wrote, if that was text."""
    version: str = ""
    cut_short: bool = False


def is_refusal(response: Any) -> bool:
    """Whether an OpenAI-style response, or error, says that it refuses."""
    match response:
        case {"choices": [{"message": {"refusal": str(words)}}, *_]} if words:
            return True
        case {"choices": [{"finish_reason": reason}, *_]} if reason in _FILTERED:
            return True
        case {"error": {"metadata": {"reasons": [_, *_]} | {"flagged_input": _}}}:  # OpenRouter's
            return True
        case {"error": {"code": reason}}:
            return reason in _FILTERED
    return False


def is_cut_short(response: Any) -> bool:
    match response:
        case {"choices": [{"finish_reason": "length"}, *_]}:
            return True
    return False


def are_replies(answers: list[Answer]) -> bool:
    """Whether outputs that were read as classes are sentences."""
    return 10 * sum(bool(_PROSE.search(each.said[:200])) for each in answers) > len(answers)


def version_of(response: Any) -> str:
    fields = ("model", "model_name", "model_version") if isinstance(response, dict) else ()
    return " ".join(response[f][:100] for f in fields if isinstance(response.get(f), str))


def read_value(value: Any) -> Answer:
    """The answer in a classifier's JSON. Scores are taken by their labels, never by rank."""
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    value = _unpacked(value)
    if isinstance(value, dict) and {"label", "score"} <= value.keys():
        value = [value]
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        value = {str(item.get("label")): item.get("score") for item in value}
    elif isinstance(value, list):
        value = {str(place): item for place, item in enumerate(value)}
    if isinstance(value, dict) and value and all(map(_is_number, value.values())):
        return Answer("answered", {str(name): float(score) for name, score in value.items()})
    if isinstance(value, bool):
        return Answer("answered", value)
    if _is_number(value):
        return Answer("answered", float(value))
    if isinstance(value, str) and (said := value.strip()[:KEPT_CHARACTERS]):
        number = parse_number(said, ".")
        return Answer("answered", said if number is None else number, said=said)
    return Answer("unparseable", cause="no class or score at the response's path")


def _unpacked(value: Any) -> Any:
    """KServe may give scores by class as a string, the way that Python prints a dict."""
    if isinstance(value, str) and value.startswith(("{", "[")) and len(value) <= KEPT_CHARACTERS:
        with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            value = literal_eval(_NUMPY_SCALAR.sub(r"\1", value))
    if isinstance(value, dict) and isinstance(value.get("probabilities"), dict | list):
        return value["probabilities"]
    return value


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e50
