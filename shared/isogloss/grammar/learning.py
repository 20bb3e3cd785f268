"""Learning a construction grammar (Dunn 2019, 2.2)."""

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus import Corpus, Documents
from isogloss.grammar.constructions import Grammar
from isogloss.grammar.search import mdl
from isogloss.grammar.search.association import Association
from isogloss.grammar.search.candidates import Slots, by_association, by_frequency, runs
from isogloss.grammar.slots.lexicon import KINDS, Fillers, Lexicon
from isogloss.grammar.slots.preparation import Prepared, batches, prepare, too_little
from isogloss.grammar.slots.usage import Usage
from isogloss.grammar.tagging.tagger import Tagger
from isogloss.progress import Progress, part, silent
from isogloss.schemas.text.grammars import GrammarCard, GrammarOptions, ThresholdTrial

THRESHOLDS = [0.01, 0.03, 0.05, 0.07, 0.09]

_DEFAULTS = GrammarOptions()
_TRIAL_WORDS, _TRIAL_RUN = 1_000_000, 500
_EXAMPLES = 3


def learn(
    corpus: Corpus,
    options: GrammarOptions = _DEFAULTS,
    progress: Progress = silent,
    *,
    tagger: Tagger | None = None,
    documents: Documents | None = None,
) -> Grammar:
    """Learn from a corpus, or from some of its documents. With a tagger, SYN slots are its tags."""
    chosen = corpus.all if documents is None else documents
    prepared = prepare(corpus, chosen, options, tagger, part(progress, 0, 0.4))
    return learn_from(prepared, options, part(progress, 0.4, 1))


def learn_from(prepared: Prepared, options: GrammarOptions, progress: Progress = silent) -> Grammar:
    """Learn from text whose words are already classed."""
    lexicon, fillers, most = prepared.lexicon, prepared.fillers, options.max_constructions
    association = Association(fillers, part(progress, 0, 0.15))
    trials: list[ThresholdTrial] = []
    threshold = options.threshold if options.method == "association" else None
    if options.method == "frequency":
        slots = by_frequency(fillers, association, most, part(progress, 0.15, 0.6))
    else:
        if threshold is None:
            trials = _try_thresholds(lexicon, fillers, most, part(progress, 0.15, 0.4))
            threshold = min(trials, key=lambda trial: trial.compression).threshold
        (slots,) = by_association(fillers, association, [threshold], most, part(progress, 0.4, 0.6))
    encoding = _encode(lexicon, slots, fillers, part(progress, 0.6, 0.8))
    useful, whole, pruned = encoding.prune(part(progress, 0.8, 0.9))
    kept = np.argsort(-encoding.counts, kind="stable")
    kept = kept[useful[kept]] if options.prune else kept
    if not len(kept):
        at = f" at the threshold {threshold}" if options.threshold else ""
        raise too_little(f"No construction recurs in these {encoding.words:,} words{at}.")
    kinds, lengths = lexicon.kinds(slots[kept]), encoding.lengths[kept]
    card = GrammarCard(
        language=prepared.language,
        words=encoding.words,
        constructions=len(kept),
        word_classes="tagged" if lexicon.tagger else "induced",
        fillers=dict(zip(KINDS, lexicon.inventory, strict=True)),
        slots={kind: np.count_nonzero(kinds == at) for at, kind in enumerate(KINDS)},
        lengths=dict(
            zip(*(a.tolist() for a in np.unique(lengths, return_counts=True)), strict=True)
        ),
        compression=pruned if options.prune else whole,
        pruned_compression=pruned,
        thresholds=trials,
        options=options.model_copy(update={"threshold": threshold}),
        notes=prepared.notes,
    )
    examples = _examples(prepared, encoding, kept, part(progress, 0.9, 1))
    counts, digest = encoding.counts[kept], prepared.text.corpus.summary.digest
    matches = list(map(encoding.matches, kept.tolist()))
    usage = Usage.of(lexicon, prepared.forms, fillers, matches, slots[kept])
    spellings = prepared.spellings
    return Grammar(card, lexicon, spellings, slots[kept], counts, examples, digest, usage=usage)


def _encode(
    lexicon: Lexicon, slots: Slots, fillers: Fillers, progress: Progress = silent
) -> mdl.Encoding:
    costs = mdl.slot_bits(lexicon.inventory)[lexicon.kinds(slots)] * (slots > 0)
    return mdl.Encoding.of(slots, costs.sum(axis=1), fillers, progress)


def _try_thresholds(
    lexicon: Lexicon, fillers: Fillers, most: int, progress: Progress
) -> list[ThresholdTrial]:
    """Search four fifths of a sample at each threshold, and compress the other fifth."""
    stretches = [fillers[run] for run in runs(fillers, _TRIAL_RUN)]
    stretches = stretches[:: -(-len(fillers) // _TRIAL_WORDS)]
    held = np.concatenate(stretches[::5])
    rest = np.concatenate([run for at, run in enumerate(stretches) if at % 5] or [held])
    found = by_association(rest, Association(rest), THRESHOLDS, most, part(progress, 0, 0.6))
    trials: list[ThresholdTrial] = []
    for threshold, slots in zip(THRESHOLDS, found, strict=True):
        progress(0.6 + 0.4 * len(trials) / len(found), "Choosing the threshold")
        kept, _, pruned = _encode(lexicon, slots, held).prune()
        trials.append(
            ThresholdTrial(threshold=threshold, constructions=kept.sum(), compression=pruned.ratio)
        )
    return trials


def _examples(
    prepared: Prepared, encoding: mdl.Encoding, kept: NDArray[np.int64], progress: Progress
) -> list[list[str]]:
    """The text of a few matches of each construction, from far apart."""
    shares = (np.arange(_EXAMPLES) + 0.5) / _EXAMPLES
    picks = encoding.offsets[kept, None] + (encoding.counts[kept, None] * shares).astype(np.int64)
    starts = encoding.starts[picks.ravel()].astype(np.int64)
    order = starts.argsort(kind="stable")
    starts, owners, lengths = starts[order], order // _EXAMPLES, encoding.lengths[kept].tolist()
    found: list[dict[str, None]] = [{} for _ in kept]
    done = 0
    for words in batches(prepared.text, progress, "Finding examples"):
        here = slice(*starts.searchsorted([done, done + len(words.hashes)]))
        for owner, at in zip(owners[here].tolist(), (starts[here] - done).tolist(), strict=True):
            found[owner][words.spelling(at, at + lengths[owner] - 1)] = None
        done += len(words.hashes)
    return [list(own) for own in found]
