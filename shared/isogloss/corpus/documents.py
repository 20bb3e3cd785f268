"""A corpus in memory or on disk: its text end to end, and arrays that describe it."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from isogloss.display import Tabular
from isogloss.errors import InputError
from isogloss.formats import FORMAT, require_format
from isogloss.schemas.text.corpora import CorpusSummary, Size, VarietySize

Documents = NDArray[np.int64]
"""Numbers of documents, in rising order."""

TEXT_FILE = "text.bin"
SPLITS = ("train", "dev", "test")
TRAIN, DEV, TEST = range(3)


class Index(NamedTuple):
    """What is known of each document and sentence. A document is one row or file."""

    label_sets: NDArray[np.int32]
    """Each document's row of `Corpus.members`, or -1 if it has no label."""
    groups: NDArray[np.int32]
    registers: NDArray[np.int32]
    splits: NDArray[np.int8]
    """A place in `SPLITS`, or -1 where the file names none."""
    fingerprints: NDArray[np.uint64]
    """Equal for texts that differ only in case or spacing."""
    sentences: NDArray[np.int64]
    """Document i has the sentences from `sentences[i]` up to `sentences[i + 1]`."""
    bytes_before: NDArray[np.int64]
    """Where each sentence starts in the text, and then where the text ends."""
    words_before: NDArray[np.int64]
    """The same in words."""
    sources: NDArray[np.int32]


@dataclass(frozen=True, eq=False, repr=False)
class Corpus(Tabular):
    """Documents with their varieties. `data` and `offsets` make it a batch of `Texts`."""

    data: NDArray[np.uint8]
    index: Index
    label_sets: list[list[int]]
    """Each distinct list of labels, as places in `varieties`."""
    summary: CorpusSummary

    def __len__(self) -> int:
        return len(self.index.groups)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} documents in {len(self.varieties)} varieties>"

    @cached_property
    def varieties(self) -> list[str]:
        """The labels, in sorted order."""
        return [size.variety for size in self.summary.varieties]

    @property
    def language(self) -> str | None:
        """The code of the main language."""
        return self.summary.language

    @property
    def registers(self) -> list[str]:
        """The names behind `register_codes`."""
        return self.summary.registers

    @property
    def all(self) -> Documents:
        """Every document."""
        return np.arange(len(self))

    @property
    def groups(self) -> NDArray[np.int32]:
        """Each document's group, numbered as they first appear."""
        return self.index.groups

    @property
    def register_codes(self) -> NDArray[np.int32]:
        """Each document's register, or -1."""
        return self.index.registers

    @property
    def sources(self) -> list[str]:
        """The names behind `source_codes`."""
        return self.summary.sources

    @property
    def source_codes(self) -> NDArray[np.int32]:
        """Each document's source, or -1."""
        return self.index.sources

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        """Document i is `data[offsets[i]:offsets[i + 1]]`, in NFC and UTF-8."""
        return self.index.bytes_before[self.index.sentences]

    @cached_property
    def words(self) -> NDArray[np.int32]:
        """Each document's length."""
        return document_words(self.index)

    @cached_property
    def labels(self) -> NDArray[np.int32]:
        """Each document's first variety, or -1."""
        firsts = np.array([*(labels[0] for labels in self.label_sets), -1], np.int32)
        return firsts[self.index.label_sets]

    @cached_property
    def members(self) -> NDArray[np.bool_]:
        """Which varieties (columns) each label set has. The last row is for no label."""
        members = np.zeros((len(self.label_sets) + 1, len(self.varieties)), bool)
        for row, labels in enumerate(self.label_sets):
            members[row, labels] = True
        return members

    def truth(self, documents: Documents) -> NDArray[np.bool_]:
        """Which varieties (columns) each of these documents has."""
        return self.members[self.index.label_sets[documents]]

    def present(self, documents: Documents) -> NDArray[np.bool_]:
        """Which varieties occur among these documents."""
        rows = np.bincount(self.index.label_sets[documents] + 1, minlength=len(self.members))
        found: NDArray[np.bool_] = self.members[np.flatnonzero(rows) - 1].sum(axis=0) > 0
        return found

    def texts(self, documents: Documents | None = None) -> list[str]:
        """The text of these documents, or of all."""
        chosen = self.all if documents is None else np.asarray(documents, np.int64)
        spans = zip(self.offsets[chosen].tolist(), self.offsets[chosen + 1].tolist(), strict=True)
        data = self.data.data
        return [str(data[start:end], "utf-8") for start, end in spans]

    def relabel(self, names: Sequence[str], labels: NDArray[np.int32]) -> Self:
        """The same text, with `names[labels[i]]` as the variety of document i."""
        index = self.index._replace(label_sets=np.asarray(labels, np.int32))
        label_sets = [[i] for i in range(len(names))]
        changes = {
            "varieties": variety_sizes(index, label_sets, names),
            "label_lists": False,
            "digest": digest(self.summary.digest.encode(), index, label_sets, names),
        }
        summary = self.summary.model_copy(update=changes)
        return replace(self, index=index, label_sets=label_sets, summary=summary)

    def check(self) -> None:
        """Raise `ValueError` unless the text and the arrays agree. This reads all of them."""
        index, documents = self.index, self.summary.documents
        edges = [
            (index.sentences, documents, len(index.bytes_before) - 1),
            (index.bytes_before, len(index.words_before) - 1, len(self.data)),
            (index.words_before, len(index.bytes_before) - 1, self.summary.words),
        ]
        whole = (
            all(len(array) == documents for array in (*index[:5], index.sources))
            and all(len(a) == n + 1 and a[0] == 0 and a[-1] == end for a, n, end in edges)
            and all((np.diff(array) >= 0).all() for array, _, _ in edges)
            and digest(sha256(self.data.data).digest(), index, self.label_sets, self.varieties)
            == self.summary.digest
        )
        if not whole:
            raise ValueError("the corpus does not match its index")

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the text, plain arrays and `corpus.json` into a folder."""
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        mapped = getattr(self.data.base, "filename", None)
        if not (mapped and (folder / TEXT_FILE).exists() and (folder / TEXT_FILE).samefile(mapped)):
            self.data.tofile(folder / TEXT_FILE)
        for name, array in self.index._asdict().items():
            # The array may be mapped from the file that it replaces.
            np.save(folder / "partial.npy", array)
            (folder / "partial.npy").replace(folder / f"{name}.npy")
        manifest = {
            "format": FORMAT,
            "label_sets": self.label_sets,
            "summary": self.summary.model_dump(mode="json"),
        }
        (folder / "corpus.json").write_text(json.dumps(manifest), "utf-8")

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> Self:
        """Open a saved corpus. Its text stays on disk, mapped into memory."""
        folder = Path(folder)
        if not (folder / "corpus.json").is_file():
            raise InputError("not_a_corpus", f"{str(folder)!r} does not hold a saved corpus.")
        manifest = json.loads((folder / "corpus.json").read_bytes())
        require_format(manifest["format"], "corpus.json")
        summary = CorpusSummary.model_validate(manifest["summary"])
        arrays: list[Any] = [
            np.full(summary.documents, -1, np.int32)
            if name == "sources" and not summary.sources
            else np.load(folder / f"{name}.npy", mmap_mode="c")
            for name in Index._fields
        ]
        return cls(
            map_text(folder / TEXT_FILE),
            Index(*map(np.asarray, arrays)),
            manifest["label_sets"],
            summary,
        )


def map_text(path: Path) -> NDArray[np.uint8]:
    """A file's bytes, read from disk as they are needed."""
    return np.asarray(np.memmap(path, np.uint8, "r"))


def document_words(index: Index) -> NDArray[np.int32]:
    """Each document's length."""
    return np.diff(index.words_before[index.sentences]).astype(np.int32)


def size(groups: NDArray[np.int32], words: NDArray[np.int32]) -> Size:
    """The size of the documents that have these groups and lengths."""
    distinct = int(np.count_nonzero(np.diff(np.sort(groups), prepend=-1)))
    return Size(documents=len(words), words=int(words.sum(dtype=np.int64)), groups=distinct)


def variety_sizes(
    index: Index, label_sets: list[list[int]], names: Sequence[str]
) -> list[VarietySize]:
    """How much text each variety has."""
    words, order = document_words(index), np.argsort(index.label_sets, kind="stable")
    edges = index.label_sets[order].searchsorted(np.arange(len(label_sets) + 1))
    parts = [[order[:0]] for _ in names]
    for row, labels in enumerate(label_sets):
        for label in labels:
            parts[label].append(order[edges[row] : edges[row + 1]])
    return [
        VarietySize(variety=name, **size(index.groups[own], words[own]).model_dump())
        for name, own in zip(names, map(np.concatenate, parts), strict=True)
    ]


def digest(text: bytes, index: Index, label_sets: list[list[int]], names: Sequence[str]) -> str:
    """A hash of everything that decides a split, given a hash of the text."""
    hashed = sha256(text)
    for array in (index.bytes_before[index.sentences], *index[:4]):
        hashed.update(np.ascontiguousarray(array).data)
    hashed.update(json.dumps([label_sets, list(names)]).encode())
    return hashed.hexdigest()
