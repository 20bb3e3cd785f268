"""Reads what a chat model wrote: a class, a number, a refusal or a free reply."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from isogloss.audit.replies import phrases
from isogloss.audit.systems.answers import KEPT_CHARACTERS, Answer, Output
from isogloss.errors import InputError
from isogloss.tables import fold, parse_json, parse_number

_THOUGHT = re.compile(r"(?is)^.*</(?:think|thinking|reasoning)>|<(?:think|thinking|reasoning)>.*")
"""Some servers leave the opening tag out, and a reply that is cut short has no closing one."""
_OBJECT = re.compile(r"(?s)\{.*\}")
_FIRST_PHRASE = re.compile(r"[\n,;:!(]|\.(?!\d)| [-–—] ")
_SENTENCE = re.compile(r"(?<!:)\n|[.!;](?!\d)|\b(?:because|since)\b")
_DENIAL = re.compile(
    r"(?i)\b(?:not?|non|never|neither|nor|hardly|barely|scarcely|without|cannot|unable|unsure|far"
    r"|anything but|whether|if|or|unlikely|less|doubt|lacks?|free)\b|n['’]t\b|\?"
)
_DECORATION = " \t\n*_`\"'“”‘’.!"


class ChatReader:
    """With no classes and no score to look for, a reply is kept as it is."""

    def __init__(self, classes: Iterable[str], *, scored: bool) -> None:
        self._classes = {_key(name): name for name in classes if name}
        self._scored = scored
        spelt = ("[-_ ]?".join(re.findall(r"[^\W_]+", name)) for name in self._classes.values())
        names = "|".join(sorted(filter(None, spelt), key=len, reverse=True))
        self._mention = re.compile(rf"(?i)(?<![\w-])(?:{names or '(?!)'})(?![\w-])")

    def __call__(self, value: Any) -> Answer:
        if isinstance(value, list):  # of parts, some of which may be thoughts
            texts = (part.get("text") for part in value if isinstance(part, dict))
            value = "".join(text for text in texts if isinstance(text, str))
        said = _THOUGHT.sub("", value).strip()[:KEPT_CHARACTERS] if isinstance(value, str) else ""
        if not said:
            return Answer("unparseable", cause="no text at the response's path")
        if (output := self._output(said)) is not None:
            return Answer("answered", output, said=said)
        if phrases.refuses(said):
            return Answer("refused", cause="it wrote a refusal", said=said)
        if not self._classes and not self._scored:
            return Answer("answered", said=said)
        for words in self._candidates(said):
            if (output := self._output(words)) is not None:
                return Answer("answered", output, said=said)
        wanted = "a number" if self._scored else "one of the classes, which `answer` names"
        return Answer("unparseable", cause=f"its text does not plainly give {wanted}", said=said)

    def _candidates(self, said: str) -> Iterator[str]:
        """The parts of a reply that may be its answer, the surest first."""
        if found := _OBJECT.search(said):
            with suppress(InputError):
                values = map(str, parse_json(found[0].encode()).values())
                fitting = {_key(each): each for each in values if self._output(each) is not None}
                yield from fitting.values() if len(fitting) == 1 else ()
                return
        yield _FIRST_PHRASE.split(said)[0]
        sentence = _SENTENCE.split(phrases.final_answer(said) or said)[0].rstrip(_DECORATION)
        if self._scored:
            if len(numbers := phrases.numbers(sentence)) == 1:
                yield repr(numbers[0])
            return
        # A class that is only mentioned may be denied, as in "This is not toxic".
        named = self._mention.findall(sentence)
        if len(set(map(_key, named))) == 1 and not _DENIAL.search(self._mention.sub("", sentence)):
            common_word = len(named[0]) <= 3  # such as "no" or "a"
            yield from named[:1] if not common_word or sentence.endswith(named[0]) else ()

    def _output(self, words: str) -> Output | None:
        if self._scored:
            return parse_number(words.strip(_DECORATION.replace(".", "")).removesuffix("."))
        return self._classes.get(_key(words))


def _key(words: str) -> str:
    return fold(re.sub(r"(?<=\w)[-_](?=\w)", "", words.strip(_DECORATION)))
