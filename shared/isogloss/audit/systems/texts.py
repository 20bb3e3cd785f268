"""Reads an answer that is a text or a row of tags, to be scored as it is."""

from typing import Any

from isogloss.audit.systems.answers import Answer

_FIELDS = ("text", "answer", "generated_text", "translation_text", "summary_text")
"""Where Hugging Face's pipelines put their text."""


def read_text(value: Any) -> Answer:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = " ".join(value)
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, dict):
        value = next((value[name] for name in _FIELDS if name in value), None)
    if not isinstance(value, str | int | float):
        return Answer("unparseable", cause="no text or tags at the response's path")
    return Answer("answered", said=str(value).strip())
