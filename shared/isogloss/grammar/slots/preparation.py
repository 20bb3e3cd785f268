"""From a corpus to a lexicon, and to its text as fillers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus import Corpus, Documents, Samples, samples
from isogloss.errors import InputError
from isogloss.features.tokens import word_hashes
from isogloss.grammar.lookup import Keys, Lookup, frequent
from isogloss.grammar.slots.lexicon import PROPN, Fillers, Lexicon
from isogloss.grammar.slots.names import find_names
from isogloss.grammar.slots.neighbours import BREAK, Forms
from isogloss.grammar.slots.semantic_classes import semantic_classes
from isogloss.grammar.slots.word_classes import ending_classes, word_classes
from isogloss.grammar.tagging.tagger import Tagger, train_tagger
from isogloss.grammar.words import END, NUMBER, TAGS, Words, read_words
from isogloss.progress import Progress, part, silent
from isogloss.schemas.text.grammars import GrammarOptions, TaggerOptions

FEWEST_WORDS = 10_000
ENOUGH_WORDS = 200_000

_CLASSED, _LEXICAL = 5, 10
"""How often a word must occur to be given a class, and to fill LEX and SEM-SYN slots."""
_BATCH_BYTES = 1 << 18
_TAGGER_WORDS = 1_000_000
_CLOSED_TAGS = [TAGS.index(t) for t in ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")]
_UNLISTED_FUNCTION_WORDS = 100
_ANY_TAG = re.compile(r"\w[/_]([A-Z][A-Z$]{1,5})(?!\S)")


@dataclass(frozen=True)
class Prepared:
    """What both learners start from."""

    text: Samples
    language: str | None
    lexicon: Lexicon
    spellings: list[str]
    forms: Forms
    fillers: Fillers
    notes: list[str]


def batches(text: Samples, progress: Progress, step: str) -> Iterator[Words]:
    """The words of a text, a stretch at a time."""
    done = 0
    for batch in text.batches(_BATCH_BYTES):
        progress(done / len(text), step)
        done += len(batch)
        yield read_words(batch)


def too_little(cause: str) -> InputError:
    return InputError(
        "too_little_text",
        f"{cause} Learning a grammar takes at least {FEWEST_WORDS:,} words of running text, and "
        f"{ENOUGH_WORDS:,} or more for a good one. Add text, which needs no labels, or learn the "
        "grammar on a larger corpus and name it with `grammar`.",
    )


def prepare(
    corpus: Corpus,
    documents: Documents,
    options: GrammarOptions,
    tagger: Tagger | None,
    progress: Progress,
) -> Prepared:
    """Find the words of some documents, and their classes."""
    text = _at_most(samples(corpus, documents, "document"), options.max_words, options.seed)
    hashes, counts, tagged, total = _vocabulary(text, part(progress, 0, 0.1))
    notes = []
    if len(text) < len(documents):
        notes.append(f"It was learned from {len(text):,} of the {len(documents):,} documents.")
    if total < ENOUGH_WORDS:
        notes.append(
            f"{total:,} words make a small grammar. A good one takes {ENOUGH_WORDS:,} or more."
        )
    if not tagger and options.tags and tagged > total / 2:
        sentences = _at_most(
            samples(corpus, text.documents, "sentence"), _TAGGER_WORDS, options.seed
        )
        training = TaggerOptions(seed=options.seed), part(progress, 0.1, 0.3)
        tagger = train_tagger(sentences.texts(), *training, evaluate=False)
    forms, spellings, tags = _forms(text, hashes, tagger, part(progress, 0.3, 0.45))
    classes = tags if tagger else word_classes(forms, counts, part(progress, 0.45, 0.6))
    progress(0.6, "Finding semantic classes")
    lexical = counts >= _LEXICAL
    domains = np.full(len(hashes), -1, np.int32)
    domains[lexical] = semantic_classes(forms, counts[lexical], options.seed)
    lexicon = Lexicon(
        hashes,
        lexical,
        classes,
        domains,
        *ending_classes(spellings, classes),
        len(TAGS) if tagger else int(classes.max()) + 1,
        int(domains.max()) + 1,
        tagger,
    )
    # Tags in the text would mislead the detection of its language.
    language = None if tagged > total / 2 and corpus.summary.language_detected else corpus.language
    if not options.content_words:
        words_again, tagged_names = batches(text, silent, ""), (classes == PROPN) & bool(tagger)
        names = find_names(words_again, Lookup(hashes), tagged_names, language)
        lexicon = replace(lexicon, names=names)
        if not (names.capitals or tagger):
            lexicon = replace(lexicon, domains=np.full_like(domains, -1))
            notes.append(
                "Capitals do not mark names in this text, so there are no SEM-SYN slots, which "
                "could hold them. A name can still fill a SYN slot. A `tagger` would find names."
            )
    lexicon = _restricted(lexicon, counts, options.content_words, language)
    fillers, done = np.empty((len(forms), 3), np.int32), 0
    for words in batches(text, part(progress, 0.85, 1), "Classing words"):
        fillers[done : done + len(words.hashes)] = lexicon.fillers(words)
        done += len(words.hashes)
    return Prepared(text, language, lexicon, spellings, forms, fillers, notes)


def _at_most(text: Samples, words: int, seed: int) -> Samples:
    order = np.random.default_rng(seed).permutation(len(text))
    sizes = text.words[order]
    return text[np.sort(order[sizes.cumsum(dtype=np.int64) - sizes < words])]


def _vocabulary(text: Samples, progress: Progress) -> tuple[Keys, NDArray[np.int64], int, int]:
    """The words that are common enough and their counts; and how many are tagged, of how many."""
    opening = " ".join(piece[:1000] for piece in text[:20].texts())
    foreign = [tag for tag in _ANY_TAG.findall(opening) if tag not in (*TAGS, "PUNCT")]
    if len(foreign) > len(opening.split()) / 3:
        raise InputError(
            "unknown_tag",
            f"The text has tags such as {foreign[0]!r}. Take them out, or change them to Universal "
            f"POS tags: {', '.join(TAGS)} and PUNCT.",
        )
    parts, tagged = [np.empty(0, np.uint64)], 0
    for words in batches(text, progress, "Counting words"):
        parts.append(words.hashes[words.hashes != END])
        tagged += int(np.count_nonzero(words.tags >= 0))
    everything = np.concatenate(parts)
    if len(everything) < FEWEST_WORDS:
        raise too_little(f"There are only {len(everything):,} words to learn from.")
    hashes, counts = frequent(everything, _CLASSED)
    if not (counts >= _LEXICAL).any():
        raise too_little(f"None of these {len(everything):,} words occurs {_LEXICAL} times.")
    return hashes, counts, tagged, len(everything)


def _forms(
    text: Samples, hashes: Keys, tagger: Tagger | None, progress: Progress
) -> tuple[Forms, list[str], NDArray[np.int32]]:
    """The text as ranks, each word's spelling and, given a tagger, its commonest tag."""
    known, parts, spellings = Lookup(hashes), [], [""] * len(hashes)
    votes = np.zeros((len(hashes) + 2, len(TAGS)), np.int32)
    seen = np.arange(len(hashes) + 2) >= len(hashes)  # the last two are for rare words and BREAK
    for words in batches(text, progress, "Reading words"):
        forms = known.find(words.hashes)
        forms[words.hashes == END] = BREAK
        parts.append(forms)
        if tagger:
            np.add.at(votes, (forms, tagger.tags(words)), 1)
        new = np.flatnonzero(~seen[forms])
        distinct, firsts = np.unique(forms[new], return_index=True)
        seen[distinct] = True
        for form, at in zip(distinct.tolist(), new[firsts].tolist(), strict=True):
            spellings[form] = (
                "<number>" if hashes[form] == NUMBER else words.spelling(at, at).lower()
            )
    return np.concatenate(parts), spellings, votes[:-2].argmax(axis=1).astype(np.int32)


def _restricted(
    lexicon: Lexicon, counts: NDArray[np.int64], content_words: bool, language: str | None
) -> Lexicon:
    """Take away unwanted LEX slots, and SEM-SYN slots that would stand in for a LEX slot."""
    allowed = lexicon.lexical if content_words else lexicon.lexical & _closed(lexicon, language)
    if lexicon.names:
        allowed &= ~lexicon.names.known
        lexicon = replace(lexicon, domains=np.where(lexicon.names.known, -1, lexicon.domains))
    joint = (lexicon.domains + 1) * lexicon.class_count + lexicon.classes
    share = counts / np.bincount(joint, counts)[joint]
    alone = share >= np.where(allowed, 1, 0.5)
    return replace(lexicon, lexical=allowed, domains=np.where(alone, -1, lexicon.domains))


def _closed(lexicon: Lexicon, language: str | None) -> NDArray[np.bool_]:
    """The function words: by their tags, or else by the language's list, or else the commonest."""
    import stopwordsiso

    if lexicon.tagger:
        return np.isin(lexicon.classes, _CLOSED_TAGS)
    if language and stopwordsiso.has_lang(language):
        listed = word_hashes(sorted(stopwordsiso.stopwords(language)))
        return np.isin(lexicon.hashes, np.fromiter(listed, np.uint64))
    return np.arange(len(lexicon.hashes)) < _UNLISTED_FUNCTION_WORDS
