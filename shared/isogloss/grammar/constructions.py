"""A learned grammar. It is a feature set, with a column for each construction."""

import hashlib
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from isogloss import saving
from isogloss.display import Grid, Rows, Tabular
from isogloss.features.base import Occurrences
from isogloss.features.counts import Counts
from isogloss.features.texts import Texts, pack, pieces, places_as_sent
from isogloss.frames import as_texts, index_of
from isogloss.grammar.search.candidates import LONGEST, SHORTEST, Slots
from isogloss.grammar.search.matcher import Matcher
from isogloss.grammar.slots import soundness
from isogloss.grammar.slots.lexicon import KINDS, Lexicon
from isogloss.grammar.slots.notation import Notation, written
from isogloss.grammar.slots.usage import Usage
from isogloss.grammar.tagging.tagger import Tagger
from isogloss.grammar.words import read_words
from isogloss.schemas.text.features import FeatureSpec
from isogloss.schemas.text.grammars import (
    Construction,
    ConstructionQuery,
    GrammarCard,
    Match,
    Slot,
    WordClass,
)

_EVERYTHING = ConstructionQuery()


@dataclass(frozen=True, eq=False, repr=False)
class Grammar(Tabular):
    """Constructions, commonest first. Threads may share it."""

    card: GrammarCard
    lexicon: Lexicon
    spellings: list[str] = field(repr=False)
    """The words of the lexicon."""
    slots: Slots
    counts: NDArray[np.int64]
    examples: list[list[str]]
    corpus_digest: str
    split_digest: str | None = None
    """Identifies the documents that it was learned from, if they were a training split."""
    usage: Usage | None = None

    def __repr__(self) -> str:
        return f"<Grammar of {self.width:,} constructions>"

    def _tables(self) -> dict[str, Grid]:
        return {"constructions": Grid(list(self.constructions())), "classes": Grid(self.classes())}

    @property
    def width(self) -> int:
        return len(self.slots)

    @cached_property
    def spec(self) -> FeatureSpec:
        digest, tagger = hashlib.sha256(self.slots.tobytes()), self.lexicon.tagger
        for array in (*self.lexicon.to_arrays().values(), *([tagger.weights] if tagger else [])):
            digest.update(np.ascontiguousarray(array).data)
        return FeatureSpec(name="constructions", digest=digest.hexdigest()[:16])

    @property
    def nbytes(self) -> int:
        """About how much memory it takes once it is in use."""
        tagger = self.lexicon.tagger
        return 1000 * self.width + 150 * len(self.spellings) + (tagger.nbytes if tagger else 0)

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.slots)

    @cached_property
    def _notation(self) -> Notation:
        return Notation(self.lexicon, self.spellings, np.unique(self.slots).tolist(), self.usage)

    def _slots(self, construction: int) -> list[Slot]:
        return self._notation.slots(construction, self.slots[construction].tolist())

    @cached_property
    def _notations(self) -> dict[int, str]:
        return {}

    def notation(self, construction: int) -> str:
        """A construction in the paper's notation."""
        if construction not in self._notations:
            self._notations[construction] = written(self._slots(construction))
        return self._notations[construction]

    def pattern(self, construction: int) -> str:
        """A construction as the words that fill it, such as `he/has visto/dicho/… que`."""
        return " ".join(self._notation.plain(construction, self.slots[construction].tolist()))

    def transform(self, texts: Texts) -> Counts:
        """Count every match in each text, nested and overlapping ones too."""
        return Counts.join([self._count(piece) for piece in pieces(texts)])

    def _count(self, texts: Texts) -> Counts:
        words = read_words(texts)
        rows = self.matcher.count(self.lexicon.fillers(words), words.offsets)
        return Counts(self.width, *rows, words.lengths)

    def occurrences(self, texts: Texts) -> Occurrences:
        """The matches in each text, by their start and then the longest first."""
        words = read_words(texts)
        firsts, found = self.matcher.find(self.lexicon.fillers(words))
        starts, ends = words.starts[firsts], words.ends[firsts + self.matcher.lengths[found] - 1]
        order = np.lexsort((found, -ends, starts))
        offsets = starts[order].searchsorted(words.bounds)
        before = words.bounds[:-1].repeat(np.diff(offsets))
        columns = found[order], starts[order] - before, ends[order] - before
        return Occurrences(offsets, *(column.astype(np.uint32) for column in columns))

    def match(self, texts: Iterable[str]) -> Rows[list[Match]]:
        """The constructions in each text, with offsets into it."""
        return Rows(map(self._match, as_texts(texts)), index_of(texts))

    def _match(self, text: str) -> list[Match]:
        _, found, starts, ends = self.occurrences(pack([text]))
        places = np.array(places_as_sent(text))
        rows = zip(found.tolist(), places[starts].tolist(), places[ends].tolist(), strict=True)
        return [
            Match(construction=c, notation=self.notation(c), start=a, end=b, text=text[a:b])
            for c, a, b in rows
        ]

    def names(self, columns: Iterable[int], texts: Iterable[Texts] = ()) -> dict[int, str]:
        return {int(column): self.notation(int(column)) for column in columns}

    def classes(self) -> list[WordClass]:
        """The classes that its constructions use."""
        return list(self._notation.classes.values())

    def constructions(
        self, query: ConstructionQuery = _EVERYTHING, first: int = 0
    ) -> Iterator[Construction]:
        """The constructions that fit a query, from the id `first` on."""
        wanted = np.arange(self.width) >= first
        if query.kind:
            wanted &= (self.lexicon.kinds(self.slots) == KINDS.index(query.kind)).any(axis=1)
        if query.length:
            wanted &= np.count_nonzero(self.slots, axis=1) == query.length
        terms = unicodedata.normalize("NFC", query.search or "").casefold().split()
        for at in np.flatnonzero(wanted).tolist():
            notation, examples = self.notation(at), self.examples[at] if self.examples else []
            searched = " ".join([notation, *examples]).casefold()
            if all(term in searched for term in terms):
                slots, count = self._slots(at), int(self.counts[at])
                yield Construction(
                    id=at, notation=notation, slots=slots, count=count, examples=examples
                )

    def without_examples(self) -> Self:
        """The same grammar with no running text in it."""
        return replace(self, examples=[])

    def save(self, folder: Path) -> None:
        """Write `grammar.json` and `grammar.npz`, and the files of its tagger if it has one."""
        fields = {
            "card": self.card.model_dump(mode="json"),
            "spellings": self.spellings,
            "examples": self.examples,
            "corpus_digest": self.corpus_digest,
            "split_digest": self.split_digest,
        }
        arrays = self.lexicon.to_arrays()
        arrays.update(slots=self.slots, counts=self.counts)
        arrays |= self.usage._asdict() if self.usage else {}
        saving.write(folder, "grammar", fields, arrays)
        if self.lexicon.tagger:
            self.lexicon.tagger.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read what `save` wrote."""
        fields, arrays = saving.read(folder, "grammar")
        card, slots = GrammarCard.model_validate(fields["card"]), arrays["slots"]
        tagger = Tagger.load(folder) if card.word_classes == "tagged" else None
        lexicon = Lexicon.from_arrays(arrays, tagger)
        spellings = list(map(str, fields["spellings"]))
        examples = [list(map(str, own)) for own in fields["examples"]]
        soundness.require(
            slots.shape == (card.constructions, LONGEST)
            and arrays["counts"].shape == (card.constructions,)
            and soundness.within(slots, 0, lexicon.firsts[-1])
            and slots[:, :SHORTEST].min() > 0
            and not ((slots[:, :-1] == 0) & (slots[:, 1:] > 0)).any()
            and len(spellings) == len(lexicon.hashes)
            and len(examples) in (0, len(slots)),
            "grammar",
        )
        digests = fields["corpus_digest"], fields["split_digest"]
        usage = Usage.from_arrays(arrays, lexicon, slots.shape) if "members" in arrays else None
        return cls(card, lexicon, spellings, slots, arrays["counts"], examples, *digests, usage)


def load_features(spec: FeatureSpec, folder: Path) -> Grammar:
    """The copy of its grammar that a model keeps."""
    grammar = Grammar.load(folder)
    soundness.require(grammar.spec == spec, "model")
    return grammar
