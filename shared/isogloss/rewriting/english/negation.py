"""Negation."""

from isogloss.rewriting.english.inflection import PARTICIPLES
from isogloss.rewriting.english.phrases import VERBS, past_adverbs, phrase_end, subject_of
from isogloss.rewriting.rules import Change, forms, pairs, rule, swap
from isogloss.rewriting.words import Word

_NEGATIVE = pairs("any:no anything:nothing anybody:nobody anyone:nobody anywhere:nowhere")
_NOT_PLAIN = forms(
    "of but other more less longer further better worse like except than one that to too such way"
)


def _negator(verb: Word) -> Word | None:
    """The word that negates an auxiliary: itself, or a `not` that is not part of `not only`."""
    last = verb if verb.form.endswith("n't") else verb.next if verb.next.text == "not" else None
    return None if last is None or last.next.form in ("only", "just", "to") else last


def _negates(word: Word) -> bool:
    return word.form.endswith("n't") or word.form in ("not", "never", "cannot")


@rule(_NEGATIVE, "I didn't see anything.", "I didn't see nothing.", ewave=154)
def negative_concord(word: Word) -> Change | None:
    """The object of a negated verb is negative too."""
    verb = word.prev
    negator = verb if _negates(verb) and verb.tag == "AUX" else verb.prev
    if verb.tag not in VERBS or not _negates(negator) or word.asks or word.next.form in _NOT_PLAIN:
        return None
    if (word.form == "any" and phrase_end(word) is None) or (
        verb.form == "like" and negator.form.startswith(("is", "was", "not"))
    ):
        return None
    if any(later.tag in VERBS for later in word.after(2 if word.form == "any" else 1)):
        return None  # it is the subject of a clause of its own
    return swap(word, _NEGATIVE[word.form])


@rule(
    "isn't aren't is are am i'm he's she's it's we're you're they're that's",
    "It isn't ready.",
    "It ain't ready.",
    ewave=155,
)
def aint_for_be(verb: Word) -> Change | None:
    """Ain't stands for am not, is not and are not."""
    if (last := _negator(verb)) is None:
        return None
    subject, _, ending = verb.form.partition("'")
    if ending in ("", "t"):
        known = subject_of(verb) or verb.prev.form in ("this", "that", "there")
        return swap(verb, "ain't", last) if known or (ending and verb.tag == "AUX") else None
    if ending == "s" and past_adverbs(last).form in ("been", "got", "had"):
        return None
    return Change(verb.start, last.end, f"{verb.text[: len(subject)]} ain't")


@rule("haven't hasn't have has", "I haven't seen it.", "I ain't seen it.", ewave=156)
def aint_for_have(verb: Word) -> Change | None:
    """Ain't stands for have not and has not before a participle."""
    last = _negator(verb)
    if last and past_adverbs(last.next).form in PARTICIPLES and subject_of(verb):
        return swap(verb, "ain't", last)
    return None


@rule("doesn't does", "He doesn't mind.", "He don't mind.", ewave=158)
def invariant_dont(verb: Word) -> Change | None:
    """Don't stands with every subject."""
    if verb.next.form == "n't":  # text that was split into tokens
        return swap(verb, "do")
    return swap(verb, "don't", last) if (last := _negator(verb)) else None


@rule("wasn't", "She wasn't there.", "She weren't there.", ewave=163)
def werent_for_wasnt(verb: Word) -> Change | None:
    """Weren't stands with every subject."""
    return swap(verb, "weren't") if subject_of(verb) else None
