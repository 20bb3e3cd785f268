"""CoNLL-U, the format of Universal Dependencies treebanks."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from isogloss.errors import InputError
from isogloss.files import FileLike, as_source
from isogloss.tables.decoding import read_lines

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")


class Token(NamedTuple):
    """A syntactic word. `upos` is `_` where the file gives no word class."""

    form: str
    upos: str
    space_after: bool


class Multiword(NamedTuple):
    """One written word that stands for `tokens[start:end]`, as Portuguese *do* for *de o*."""

    start: int
    end: int
    form: str
    space_after: bool


@dataclass(frozen=True)
class Sentence:
    """One sentence, in NFC."""

    tokens: list[Token]
    multiwords: list[Multiword]
    text: str
    """From the `# text` comment or, if there is none, from the tokens."""
    document: str | None
    """The id of the last `# newdoc` comment."""
    line: int
    comments: dict[str, str]


def read_conllu(file: FileLike, encoding: str | None = None) -> Iterator[Sentence]:
    """Stream a treebank's sentences. Empty nodes, such as 8.1, are left out."""
    source = as_source(file)
    tokens: list[Token] = []
    multiwords: list[Multiword] = []
    comments: dict[str, str] = {}
    document, start = None, 0
    for number, line in enumerate(chain(read_lines(source, encoding), [""]), 1):
        line = unicodedata.normalize("NFC", line)
        if not line.strip():
            if tokens:
                if any(not word.start < word.end <= len(tokens) for word in multiwords):
                    raise _malformed(source.name, start, "starts a sentence with a broken range")
                text = comments.get("text") or _written(tokens, multiwords)
                yield Sentence(tokens, multiwords, text, document, start, comments)
            tokens, multiwords, comments, start = [], [], {}, 0
            continue
        start = start or number
        if line.startswith("#"):
            key, _, value = (part.strip() for part in line[1:].partition("="))
            comments[key] = value
            if key.startswith("newdoc"):
                document = value or f"line {number}"
            continue
        fields = line.rstrip().split("\t")
        found = _ID.fullmatch(fields[0])
        if len(fields) != 10 or not found:
            raise _malformed(source.name, number, "is not a number and nine fields, between tabs")
        space = "SpaceAfter=No" not in fields[9].split("|")
        if found[2] == ".":
            continue
        if int(found[1]) != len(tokens) + 1:
            cause = f"has word {found[1]} where {len(tokens) + 1} or an empty line is due"
            raise _malformed(source.name, number, cause)
        if found[2]:
            multiwords.append(Multiword(len(tokens), int(found[3]), fields[1], space))
        else:
            tokens.append(Token(fields[1], fields[3], space))


def _written(tokens: list[Token], multiwords: list[Multiword]) -> str:
    words = list[Token | Multiword](tokens)
    for word in reversed(multiwords):
        words[word.start : word.end] = [word]
    return "".join(word.form + " " * word.space_after for word in words).strip()


def _malformed(name: str, line: int, cause: str) -> InputError:
    return InputError("invalid_conllu", f"{name} is not CoNLL-U: line {line} {cause}.")
