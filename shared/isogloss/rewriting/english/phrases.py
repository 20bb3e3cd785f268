"""Finding subjects and simple noun phrases from tags alone. In doubt, nothing is found."""

from isogloss.rewriting.rules import forms
from isogloss.rewriting.words import EDGE, Word

SUBJECTS = forms("i you he she it we they")
POSSESSIVES = forms("my your his her its our their")
OBJECTS = forms("me you him her us them")
NOUNS = forms("NOUN PROPN")
VERBS = forms("VERB AUX")

_OPENERS = forms(
    ", ; : ( and but so because if when while although though that then unless whether"
)
_MODIFIERS = forms("NOUN PROPN ADJ NUM")
_WH_DETERMINERS = forms("what which whose whatever whichever")
_ADVERBS = forms(
    "not also always never often usually still just really only already even actually sometimes "
    "currently now very so too quite pretty all both probably definitely simply extremely"
)


def opens_clause(word: Word) -> bool:
    return word.first or word.prev.form in _OPENERS


def ends_phrase(word: Word) -> bool:
    """Whether a mark or a preposition follows, so that a noun modifies no other and has no verb."""
    return word.next.tag == "ADP" or word.next.form in ("", ".", "!", "?", ";")


def past_adverbs(word: Word) -> Word:
    """This word or, if it is a common adverb, the first after it that is not."""
    while word.form in _ADVERBS:
        word = word.next
    return word


def phrase_start(head: Word) -> Word:
    """The first word of the simple noun phrase that ends at `head`."""
    start = head
    for word in head.before(6):
        if word.tag == "DET" or word.form in POSSESSIVES:
            return word
        if word.tag not in _MODIFIERS:
            break
        start = word
    return start


def phrase_end(start: Word) -> Word | None:
    """The last word of the pronoun or simple noun phrase that begins at `start`."""
    if start.form in SUBJECTS:
        return start
    word = start.next if start.tag == "DET" or start.form in POSSESSIVES else start
    head = None
    while word.tag in _MODIFIERS and (head is None or word.tag in NOUNS):
        head, word = word if word.tag in NOUNS else None, word.next
    return head


def subject_of(verb: Word) -> Word | None:
    """The last word of a subject that stands right before its verb, but for adverbs."""
    head = next((word for word in verb.before(3) if word.form not in _ADVERBS), EDGE)
    if head.form in SUBJECTS:
        inverted = head.prev.tag == "AUX" and head.asks
        return (
            head
            if not inverted and (head.form not in ("you", "it") or opens_clause(head))
            else None
        )
    if head.tag not in NOUNS or "'" in head.form:
        return None
    start = phrase_start(head)
    return head if opens_clause(start) and start.form not in _WH_DETERMINERS else None


def is_plural(noun: Word) -> bool:
    regular = noun.form.endswith("s") and not noun.form.endswith(("ss", "us", "is", "'s"))
    return regular or noun.form in ("people", "children", "men", "women", "police", "feet", "teeth")
