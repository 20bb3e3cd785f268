"""Agreement, tense and aspect."""

from isogloss.rewriting.english.inflection import BASE, PAST, PAST_OF_PARTICIPLE, third_person
from isogloss.rewriting.english.phrases import (
    OBJECTS,
    POSSESSIVES,
    SUBJECTS,
    VERBS,
    is_plural,
    opens_clause,
    past_adverbs,
    subject_of,
)
from isogloss.rewriting.rules import Change, drop, forms, pairs, rule, swap
from isogloss.rewriting.words import Word

_HAVE = forms("have has had haven't hasn't hadn't i've you've we've they've")
_STATIVE = pairs(
    "want:wanting need:needing like:liking love:loving know:knowing understand:understanding"
)
_REGULARISED = pairs("knew:knowed grew:growed threw:throwed blew:blowed drew:drawed caught:catched")
_LEVELLED = forms("gone taken written eaten broken spoken driven chosen stolen forgotten fallen")
_BE = pairs("i:am you:are we:are they:are he:is she:is")


def _takes_object(verb: Word) -> bool:
    return verb.next.tag in ("DET", "NUM") or verb.next.form in OBJECTS | POSSESSIVES | {"it", "$"}


def _is_conditional(were: Word) -> bool:
    return were.prev.form in ("i", "he", "she", "it") and were.prev.prev.form in ("if", "wish")


@rule(BASE, "She works at night.", "She work at night.", ewave=170)
def no_third_person_s(verb: Word) -> Change | None:
    """A verb in the present has no -s after he, she or it."""
    if verb.prev.form in ("who", "which", "that", "this") and verb.prev.tag == "PRON":
        return swap(verb, BASE[verb.form]) if verb.tag == "VERB" else None
    subject = subject_of(verb)
    if subject is None or verb.next.form in ("not", "n't") or verb.tag not in VERBS:
        return None
    if subject.form not in ("he", "she", "it"):  # after a noun, it may be a noun itself
        plain = _takes_object(verb) or verb.next.form in ("to", "that") or verb.next.tag == "ADJ"
        if is_plural(subject) or subject.form in SUBJECTS or not (plain or verb.form == "has"):
            return None
    return swap(verb, BASE[verb.form])


@rule(
    PAST.keys() - {"have", "do", "mean"}, "They live next door.", "They lives next door.", ewave=171
)
def s_for_all_persons(verb: Word) -> Change | None:
    """A verb in the present has -s after any subject."""
    subject = verb.prev
    if subject.form in ("i", "we", "they") and opens_clause(subject) and verb.tag == "VERB":
        return None if subject.prev.form == "that" else swap(verb, third_person(verb.form))
    return None


@rule("were weren't", "We were late.", "We was late.", ewave=180)
def was_for_were(verb: Word) -> Change | None:
    """Was stands with plural subjects and with you."""
    subject = subject_of(verb)
    if subject and (subject.form in ("we", "you", "they") or is_plural(subject)):
        return swap(verb, verb.form.replace("were", "was"))
    return None


@rule("were", "If I were you, I would go.", "If I was you, I would go.", ewave=147)
def conditional_was(verb: Word) -> Change | None:
    """Was stands for were in conditions and wishes."""
    return swap(verb, "was") if _is_conditional(verb) else None


@rule("are were", "There are two doors.", "There is two doors.", ewave=172)
def there_is_with_plurals(verb: Word) -> Change | None:
    """There is and there was stand before plurals."""
    if verb.prev.form == "there" and verb.prev.tag == "PRON" and verb.next.tag != "PUNCT":
        return swap(verb, "is" if verb.form == "are" else "was")
    return None


@rule(
    {*_STATIVE, *map(third_person, _STATIVE)},
    "I want a new one.",
    "I am wanting a new one.",
    ewave=88,
)
def stative_progressive(verb: Word) -> Change | None:
    """Verbs of wanting, liking and knowing take the progressive."""
    subject = verb.prev
    if subject.form not in _BE or not opens_clause(subject) or verb.tag != "VERB":
        return None
    if subject.prev.form in ("and", "that") or (subject.form in ("he", "she")) != (
        verb.form in BASE
    ):
        return None
    if not _takes_object(verb) and (verb.next.form != "to" or verb.form.startswith("l")):
        return None
    return swap(verb, f"{_BE[subject.form]} {_STATIVE[BASE.get(verb.form, verb.form)]}")


@rule("have has", "We have already eaten.", "We already ate.", ewave=99)
def past_for_perfect(have: Word) -> Change | None:
    """The simple past stands for the perfect with already, just and never."""
    adverb, verb = have.next, have.next.next
    if adverb.form not in ("already", "just", "never") or verb.form not in PAST_OF_PARTICIPLE:
        return None
    if subject_of(have) is None or verb.name or any(w.form in ("and", "or") for w in verb.after(8)):
        return None
    return swap(have, f"{adverb.text} {PAST_OF_PARTICIPLE[verb.form]}", verb)


@rule("have has i've you've we've they've", "I have been busy.", "I been busy.", ewave=179)
def no_auxiliary_have(have: Word) -> Change | None:
    """Have is left out before been, seen, done and gone."""
    if have.next.form not in ("been", "seen", "done", "gone"):
        return None
    if "'" in have.form:
        return Change(have.start, have.end, have.text[:-3])
    return drop(have) if subject_of(have) else None


@rule(_REGULARISED, "He knew the way.", "He knowed the way.", ewave=128)
def regular_past(verb: Word) -> Change | None:
    """Some irregular verbs take -ed."""
    active = verb.prev.form in SUBJECTS or _takes_object(verb)
    return swap(verb, _REGULARISED[verb.form]) if active and subject_of(verb) else None


@rule(_LEVELLED, "They had gone home.", "They had went home.", ewave=130)
def past_for_participle(verb: Word) -> Change | None:
    """The past tense stands for the participle after have."""
    have = verb.prev.prev if past_adverbs(verb.prev) is verb else verb.prev
    if have.form in _HAVE and verb.tag == "VERB" and verb.next.tag != "NOUN":
        return swap(verb, PAST_OF_PARTICIPLE[verb.form])
    return None


@rule("saw did", "I saw the sign.", "I seen the sign.", ewave=131)
def participle_for_past(verb: Word) -> Change | None:
    """Seen and done stand for saw and did."""
    if verb.prev.form in _BE and subject_of(verb) and verb.tag == "VERB" and _takes_object(verb):
        return swap(verb, "seen" if verb.form == "saw" else "done")
    return None


@rule("need needs", "The car needs to be washed.", "The car needs washed.", ewave=124)
def need_with_participle(need: Word) -> Change | None:
    """Need takes a participle without to be."""
    be, verb = need.next.next, need.next.next.next
    if (need.next.form, be.form, verb.tag) != ("to", "be", "VERB") or need.tag != "VERB":
        return None
    plain = (
        verb.form.endswith("ed")
        and "-" not in verb.form
        and verb.next.tag != "NOUN"
        and subject_of(need)
    )
    return swap(need, need.text, be) if plain else None


@rule(
    "allow allows allowed want wants wanted",
    "They allow us to park.",
    "They allow us park.",
    ewave=208,
)
def no_infinitive_to(verb: Word) -> Change | None:
    """To is left out after allow or want and an object."""
    to = verb.next.next
    plain = verb.next.form in OBJECTS - {"her"} and to.form == "to" and to.next.tag == "VERB"
    return drop(to) if plain else None


@rule("make makes made", "It made me laugh.", "It made me to laugh.", ewave=209)
def added_infinitive_to(make: Word) -> Change | None:
    """To stands before a bare infinitive after make."""
    verb = make.next.next
    bare = verb.form in PAST or verb.form in ("laugh", "cry", "smile")
    if make.next.form in OBJECTS - {"her"} and bare and verb.tag == "VERB" and not verb.name:
        return swap(verb, f"to {verb.text}")
    return None


@rule("in", "He left in order to rest.", "He left for to rest.", ewave=202)
def for_to(word: Word) -> Change | None:
    """For to brings in a purpose."""
    order, to = word.next, word.next.next
    plain = (order.text, to.text) == ("order", "to") and to.next.tag in VERBS
    return swap(word, "for", order) if plain else None
