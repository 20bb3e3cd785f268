"""A part-of-speech tagger, trained on the user's treebank."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from isogloss import limits, saving
from isogloss.display import Rows
from isogloss.errors import InputError
from isogloss.features.texts import pack, places_as_sent
from isogloss.frames import as_texts, index_of
from isogloss.grammar.tagging import perceptron
from isogloss.grammar.words import END, TAGS, Words, read_words
from isogloss.progress import Progress, part, silent
from isogloss.schemas.text.grammars import TaggedWord, TaggerCard, TaggerOptions

FEWEST_WORDS = 1_000

_DEFAULTS = TaggerOptions()
_RUN = 20
"""Sentences are held out in runs, since neighbours share their words."""


@dataclass(frozen=True, eq=False)
class Tagger:
    """Gives each word of raw text a Universal POS tag. Threads may share it."""

    card: TaggerCard
    weights: perceptron.Weights

    @property
    def nbytes(self) -> int:
        return self.weights.nbytes

    def tags(self, words: Words) -> NDArray[np.int8]:
        """Each word's place in `TAGS`. A tag that the text gives is kept."""
        return perceptron.predict(self.weights, words)

    def tag(self, texts: Iterable[str]) -> Rows[list[TaggedWord]]:
        """The words and numbers of each text, with their tags."""
        return Rows(map(self._tag, as_texts(texts)), index_of(texts))

    def _tag(self, text: str) -> list[TaggedWord]:
        words = read_words(pack([text]))
        real, places = words.hashes != END, np.array(places_as_sent(text))
        columns = places[words.starts], places[words.ends], self.tags(words)
        return [
            TaggedWord(start=start, end=end, text=text[start:end], tag=TAGS[tag])
            for start, end, tag in zip(*(column[real].tolist() for column in columns), strict=True)
        ]

    def accuracy(self, tagged: Iterable[str], *, bare: bool = False) -> float:
        """The share of words that it tags as these lines of word/TAG do."""
        words = _tagged_words(tagged, 1)
        return _accuracy(self.weights, words, words.tags >= 0, bare)

    def save(self, folder: Path) -> None:
        """Write `tagger.json` and `tagger.npz`."""
        rows = np.flatnonzero(self.weights.any(axis=1)).astype(np.int32)
        arrays: saving.Arrays = {"rows": rows, "weights": self.weights[rows]}
        saving.write(folder, "tagger", {"card": self.card.model_dump()}, arrays)

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read what `save` wrote."""
        fields, arrays = saving.read(folder, "tagger")
        weights = perceptron.no_weights()
        weights[arrays["rows"]] = arrays["weights"]
        return cls(TaggerCard.model_validate(fields["card"]), weights)


def train_tagger(
    tagged: Iterable[str],
    options: TaggerOptions = _DEFAULTS,
    progress: Progress = silent,
    *,
    evaluate: bool = True,
) -> Tagger:
    """Train on lines of word/TAG, such as `read_tagged` gives.

    With `evaluate`, first train on nine tenths and score on the rest.
    """
    words = _tagged_words(tagged, FEWEST_WORDS)
    sentences, known = perceptron.sentences_of(words), words.tags >= 0
    held = np.arange(len(sentences)) // min(_RUN, max(len(sentences) // 50, 1)) % 10 == 5
    scored = known & np.repeat(held, sentences[:, 1] + 1 - sentences[:, 0])
    accuracy = bare_accuracy = None
    if evaluate and scored.any():
        first, progress = part(progress, 0, 0.5), part(progress, 0.5, 1)
        trial = perceptron.fit(words, sentences[~held], options.epochs, options.seed, first)
        accuracy, bare_accuracy = (_accuracy(trial, words, scored, bare) for bare in (False, True))
    counts = np.bincount(words.tags[known], minlength=len(TAGS)).tolist()
    card = TaggerCard(
        words=sum(counts),
        tags=dict(zip(TAGS, counts, strict=True)),
        accuracy=accuracy,
        bare_accuracy=bare_accuracy,
        options=options,
    )
    return Tagger(card, perceptron.fit(words, sentences, options.epochs, options.seed, progress))


def _tagged_words(tagged: Iterable[str], fewest: int) -> Words:
    lines, size = [], 0
    for line in tagged:
        lines.append(line)
        size += len(line)
        limits.check(size, limits.TAGGED_CHARACTERS, "characters of tagged text", "Use a part.")
    words = read_words(pack(lines))
    if (found := np.count_nonzero(words.tags >= 0)) < fewest:
        raise InputError(
            "too_little_text",
            f"A tagger needs at least {fewest:,} tagged words, and this text has {found:,}. Give "
            "CoNLL-U files named .conllu, or lines of word/TAG, with Universal POS tags.",
        )
    return words


def _accuracy(
    weights: perceptron.Weights, words: Words, scored: NDArray[np.bool_], bare: bool
) -> float:
    guesses = perceptron.predict(
        weights, words._replace(tags=np.full_like(words.tags, -1)), bare=bare
    )
    return float(np.mean(guesses[scored] == words.tags[scored]))
