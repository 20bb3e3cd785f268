"""The shape of a system's requests and responses."""

import re
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import orjson

from isogloss.errors import InputError
from isogloss.schemas.audits.systems import Preset, System

_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_STEP = re.compile(r"[^.\[\]]+")
_BATCHES = {"texts", "nested_texts"}
_CHAT = [{"role": "system", "content": "{{prompt}}"}, {"role": "user", "content": "{{text}}"}]
_TENSOR = {"name": "input-0", "shape": ["{{count}}"], "datatype": "BYTES", "data": "{{texts}}"}
_PRESETS: dict[Preset, tuple[Any, str]] = {
    "huggingface": ({"inputs": "{{text}}", "parameters": {"top_k": 100, "truncation": True}}, ""),
    # TEI would read a flat list of two texts as one sentence pair.
    "tei": ({"inputs": "{{nested_texts}}", "truncate": True, "raw_scores": False}, ""),
    "chat": (
        {"model": "{{model}}", "messages": _CHAT, "temperature": 0},
        "choices[0].message.content",
    ),
    "moderation": ({"model": "{{model}}", "input": "{{texts}}"}, "results[*].flagged"),
    "kserve": ({"inputs": [_TENSOR]}, "outputs"),
}
_PLAINER: dict[Preset, Any] = {
    "huggingface": {"inputs": "{{text}}", "parameters": {"top_k": 100}},
    "chat": {"model": "{{model}}", "messages": _CHAT},
}
"""For a server that rejects a preset's request, as reasoning models reject a temperature."""


@dataclass(frozen=True)
class Shape:
    template: Any
    path: list[str]
    constants: dict[str, str | None]
    batched: bool
    plainer: Any = None
    """The template to fall back on."""

    @classmethod
    def of(cls, system: System, prompt: str | None, *, free: bool = False) -> Self:
        """`free` replies are sampled at the system's own temperature, as its users get them."""
        template, path = _PRESETS[system.preset] if system.preset else ({}, "")
        plainer = _PLAINER.get(system.preset) if system.preset else None
        if system.preset == "chat":
            messages = {"messages": _CHAT if prompt else _CHAT[1:]}
            plainer = _PLAINER["chat"] | messages
            template, plainer = (plainer, None) if free else (template | messages, plainer)
        if system.template is not None:
            template, plainer = system.template, None
        used = set(_PLACEHOLDER.findall(orjson.dumps(template).decode()))
        constants = {"model": system.model, "prompt": prompt}
        for wrong, problem in (
            (used - {"text", "count", *_BATCHES, *constants}, "has a placeholder that is unknown"),
            (("text" in used) == bool(used & _BATCHES), "needs either {{text}} or {{texts}}"),
            (prompt and "prompt" not in used, "has no {{prompt}} for the prompt"),
            ("prompt" in used and not prompt, "needs a `prompt`"),
        ):
            if wrong:
                raise InputError("bad_template", f"The system's template {problem}.")
        steps = _STEP.findall((path if system.path is None else system.path).removeprefix("$"))
        return cls(template, steps, constants, bool(used & _BATCHES), plainer)

    @property
    def truncate(self) -> bool | None:
        """Whether the template asks for long texts to be cut short, if it says."""
        found = re.search(r'"truncat(?:e|ion)":(true|false)', orjson.dumps(self.template).decode())
        return found[1] == "true" if found else None

    def request(self, texts: list[str]) -> bytes:
        """Texts go in as JSON values, so nothing in one is read as JSON or as a placeholder."""
        values = {"text": texts[0], "texts": texts, "count": len(texts)}
        nested = {"nested_texts": [[text] for text in texts]}
        return orjson.dumps(_filled(self.template, self.constants | values | nested))

    def outputs(self, response: Any, count: int) -> list[Any] | None:
        """One value for each text, or None if the response has another number of them."""
        found = _follow(response, self.path)
        if not self.batched:
            return [found]
        if isinstance(found, list) and found and all(map(_is_tensor, found)):
            return _of_tensors(found, count)
        found = _rows(found) if _is_tensor(found) else found
        return _in_order(found) if isinstance(found, list) and len(found) == count else None


def _filled(part: Any, values: dict[str, Any]) -> Any:
    if isinstance(part, dict):
        unset = values["model"] is None
        return {k: _filled(v, values) for k, v in part.items() if not (unset and v == "{{model}}")}
    if isinstance(part, list):
        return [_filled(item, values) for item in part]
    if not isinstance(part, str):
        return part
    if whole := _PLACEHOLDER.fullmatch(part):
        return values[whole[1]]
    return _PLACEHOLDER.sub(lambda found: _inline(values[found[1]]), part)


def _inline(value: Any) -> str:
    return value if isinstance(value, str) else orjson.dumps(value).decode()


def _follow(value: Any, steps: list[str]) -> Any:
    """The value at a path, or None. `*` takes the rest of the path in each item of a list."""
    if not steps:
        return value
    step, rest = steps[0], steps[1:]
    if isinstance(value, dict):
        return _follow(value.get(step), rest)
    if isinstance(value, list) and step == "*":
        return [_follow(item, rest) for item in _in_order(value)]
    if isinstance(value, list) and step.isdecimal() and int(step) < len(value):
        return _follow(value[int(step)], rest)
    return None


def _in_order(items: list[Any]) -> list[Any]:
    """Items that each give their own `index` may come ranked, and are put back."""
    places = {item.get("index"): item for item in items if _is_indexed(item)}
    whole = places.keys() == set(range(len(items)))
    return [places[at] for at in range(len(items))] if whole else items


def _is_indexed(item: Any) -> bool:
    return isinstance(item, dict) and isinstance(item.get("index"), int)


def _is_tensor(value: Any) -> bool:
    return isinstance(value, dict) and "shape" in value


def _of_tensors(tensors: list[dict[str, Any]], count: int) -> list[Any] | None:
    """Several tensors of one score a text are one for each class. Otherwise the first is read."""
    columns = [rows for each in tensors if (rows := _rows(each)) and len(rows) == count]
    if len(columns) < len(tensors):
        return None
    scores = all(
        len(rows[0]) == 1 and str(tensor.get("datatype", "FP")).startswith("FP")
        for tensor, rows in zip(tensors, columns, strict=True)
    )
    if len(tensors) == 1 or not scores:
        return columns[0]
    names = [str(tensor.get("name", place)) for place, tensor in enumerate(tensors)]
    if all(re.fullmatch(r"output[-_]+\d+", name) for name in names):
        names = [re.sub(r"\D", "", name) for name in names]
    return [dict(zip(names, chain(*row), strict=True)) for row in zip(*columns, strict=True)]


def _rows(tensor: dict[str, Any]) -> list[Any] | None:
    """The rows of a KServe tensor, whose data is nested, or flat and row-major."""
    shape, data = tensor["shape"], tensor.get("data")
    if not (isinstance(data, list) and isinstance(shape, list) and shape):
        return None
    rows = shape[0]
    if not isinstance(rows, int) or not 0 < rows <= len(data) or len(data) % rows:
        return None
    width = len(data) // rows
    return [data[at : at + width] for at in range(0, len(data), width)]
