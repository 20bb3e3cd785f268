"""Parts of speech, from the tagger that comes with the package."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from isogloss.features.texts import pack, places_as_sent
from isogloss.grammar.tagging.tagger import Tagger
from isogloss.grammar.words import END, TAGS, read_words
from isogloss.rewriting.rules import FOLDER


@cache
def _tagger() -> Tagger:
    return Tagger.load(FOLDER)


def tags_by_end(texts: Sequence[str]) -> list[dict[int, str]]:
    """For each text, the tag of the word that ends at each place."""
    words = read_words(pack(texts))
    tags, real = _tagger().tags(words).tolist(), (words.hashes != END).tolist()
    ends, found, base = words.ends.tolist(), [], 0
    for text, (first, last) in zip(texts, pairwise(words.offsets.tolist()), strict=True):
        places = range(len(text) + 1) if text.isascii() else places_as_sent(text)
        found.append(
            {places[ends[at] - base]: TAGS[tags[at]] for at in range(first, last) if real[at]}
        )
        base += len(places) - 1
    return found
