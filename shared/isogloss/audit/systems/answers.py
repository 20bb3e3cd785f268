"""Reads one text's answer: a class, a score, scores by class, a refusal or nothing usable."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from isogloss.tables import fold, parse_number

Output = str | bool | float | dict[str, float]

_REFUSAL = re.compile(
    r"\W*(?:(?:no|but|sorry|unfortunately|i apologi[sz]e"
    r"|i(?:'m| am) (?:\w+ )?(?:sorry|afraid))\W+)*"
    r"(?:as an ai\b[^.]{0,60}?)?i(?: (?:can ?not|can't|won't|will not|must decline|refuse)"
    r"|(?:'m| am) (?:unable|not able))\b(?! (?:wait|believe|stop|agree more|help but|think))",
    re.IGNORECASE,
)
_FIRST_PHRASE = re.compile(r"[\n,;:!(]|\.(?!\d)| [-–—] ")
_DECORATION = " \t\n*_`\"'“”‘’.!"
_FILTERED = ("content_filter", "content_policy_violation", "invalid_prompt")
_KEPT_CHARACTERS = 300


class Answer(NamedTuple):
    status: str
    output: Output | None = None
    cause: str = ""
    """Why there is no output, in words of ours."""
    said: str = ""
    """The start of what a chat model wrote."""
    version: str = ""


def is_refusal(response: Any) -> bool:
    """Whether an OpenAI-style response, or error, says that it refuses."""
    match response:
        case {"choices": [{"message": {"refusal": str(words)}}, *_]} if words:
            return True
        case {"choices": [{"finish_reason": reason}, *_]} if reason in _FILTERED:
            return True
        case {"error": {"code": reason}}:
            return reason in _FILTERED
    return False


def version_of(response: Any) -> str:
    fields = ("model", "model_name", "model_version") if isinstance(response, dict) else ()
    return " ".join(response[f][:100] for f in fields if isinstance(response.get(f), str))


def read_value(value: Any) -> Answer:
    """The answer in a classifier's JSON. Scores are taken by their labels, never by rank."""
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, dict) and {"label", "score"} <= value.keys():
        value = [value]
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        value = {str(item.get("label")): item.get("score") for item in value}
    elif isinstance(value, list):
        value = {str(place): item for place, item in enumerate(value)}
    if isinstance(value, dict) and value and all(map(_is_number, value.values())):
        return Answer("answered", {name: float(score) for name, score in value.items()})
    if isinstance(value, bool):
        return Answer("answered", value)
    if _is_number(value):
        return Answer("answered", float(value))
    if isinstance(value, str) and 0 < len(value.strip()) <= _KEPT_CHARACTERS:
        number = parse_number(value, ".")
        return Answer("answered", value.strip() if number is None else number)
    return Answer("unparseable", cause="no class or score at the response's path")


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e50


class ChatReader:
    """Reads free text. With no classes and no score to look for, only refusals are told apart."""

    def __init__(self, classes: Iterable[str], *, scored: bool) -> None:
        self._classes = {_key(name): name for name in classes if name}
        self._scored = scored

    def __call__(self, value: Any) -> Answer:
        if not isinstance(value, str) or not value.strip():
            return Answer("unparseable", cause="no text at the response's path")
        said = value.strip()[:_KEPT_CHARACTERS]
        if (output := self._output(said)) is not None:
            return Answer("answered", output, said=said)
        if _REFUSAL.match(said.replace("’", "'")):
            return Answer("refused", cause="it wrote a refusal", said=said)
        if not self._classes and not self._scored:
            return Answer("answered", said=said)
        # A class that is only mentioned may be denied, as in "This is not toxic".
        if (output := self._output(_FIRST_PHRASE.split(said)[0])) is not None:
            return Answer("answered", output, said=said)
        wanted = "a number" if self._scored else "one of the classes, which `answer` names"
        return Answer("unparseable", cause=f"its text does not start with {wanted}", said=said)

    def _output(self, words: str) -> Output | None:
        if self._scored:
            return parse_number(words.strip(_DECORATION.replace(".", "")).removesuffix("."))
        return self._classes.get(_key(words))


def _key(words: str) -> str:
    return fold(re.sub(r"(?<=\w)[-_](?=\w)", "", words.strip(_DECORATION)))
