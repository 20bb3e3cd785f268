"""Tagged files, as lines of word/TAG."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from isogloss.errors import InputError
from isogloss.files import FileLike, Source, as_sources
from isogloss.grammar.words import TAGS
from isogloss.tables import Sentence, read_conllu, read_lines, suffix

_HEADS = (
    *("VERB", "NOUN", "PROPN", "ADJ", "NUM", "AUX", "ADV", "ADP", "SCONJ", "PRON", "DET"),
    *("PART", "CCONJ", "INTJ", "X", "SYM", "PUNCT", "_"),
)
"""A written word that stands for several takes the first of these tags that any of them has."""


class _Written(NamedTuple):
    form: str
    tag: str
    space_after: bool


def _is_treebank(source: Source) -> bool:
    return suffix(source.name) in (".conllu", ".conll")


def read_tagged(*files: FileLike, encoding: str | None = None) -> Iterator[str]:
    """The sentences of CoNLL-U files, and the lines of any others, as word/TAG."""
    for source in as_sources(*files):
        if _is_treebank(source):
            yield from (_line(s, source.name) for s in read_conllu(source, encoding))
        elif "/" not in source.name or suffix(source.name) == ".txt":
            yield from read_lines(source, encoding)


def _line(sentence: Sentence, name: str) -> str:
    """Words as they are written, so with contractions whole and clitics joined on."""
    words = [_Written(*token) for token in sentence.tokens]
    for word in words:
        if word.tag not in _HEADS:
            raise InputError(
                "unknown_tag",
                f"The sentence at line {sentence.line} of {name} has the tag {word.tag[:20]!r}. "
                f"The fourth column takes Universal POS tags: {', '.join(TAGS)} and PUNCT.",
            )
    for start, end, form, space_after in reversed(sentence.multiwords):
        parts = words[start:end]
        if "".join(part.form for part in parts) == form:
            parts = [part._replace(space_after=False) for part in parts]
        elif parts:
            parts = [_Written(form, _head(*(part.tag for part in parts)), False)]
        words[start:end] = parts[:-1] + [p._replace(space_after=space_after) for p in parts[-1:]]
    joined = words[:1]
    for word in words[1:]:
        last = joined[-1]
        if last.space_after or "PUNCT" in (last.tag, word.tag) or not _touch(last.form, word.form):
            joined.append(word)
        else:
            joined[-1] = _Written(
                last.form + word.form, _head(last.tag, word.tag), word.space_after
            )
    return " ".join(
        piece if tag == "_" else f"{piece}/{tag}"
        for form, tag, _ in joined
        for piece in form.split()
    )


def _head(*tags: str) -> str:
    return min(tags, key=_HEADS.index)


def _touch(left: str, right: str) -> bool:
    """Whether the two run together into one word, which an apostrophe or a hyphen prevents."""
    return not {left[-1:], right[:1]} & set("'’-")


def with_tags(files: Iterable[FileLike], folder: Path, encoding: str | None = None) -> list[Source]:
    """Files for `read_corpus`, with each treebank written into `folder` as lines of word/TAG."""
    sources = as_sources(*files)
    for at, source in enumerate(sources):
        if _is_treebank(source):
            sources[at] = Source(Path(folder, f"{at}.jsonl"), f"{source.name}.jsonl")
            lines = read_tagged(source, encoding=encoding)
            with sources[at].path.open("w", encoding="utf-8-sig") as file:
                file.writelines(json.dumps({"text": line}) + "\n" for line in lines)
    return sources
