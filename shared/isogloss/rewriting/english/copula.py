"""Leaving out is and are."""

from isogloss.rewriting.english.inflection import PARTICIPLES
from isogloss.rewriting.english.phrases import NOUNS, POSSESSIVES, past_adverbs, subject_of
from isogloss.rewriting.rules import Change, drop, forms, rule
from isogloss.rewriting.words import EDGE, Word

_BE = "is are he's she's we're you're they're"
_PEOPLE = forms("he she we you they")
# Without its copula, each of these would be read as a verb.
_ALSO_VERBS = forms(
    "open close clean clear free live like mean present correct complete empty dry warm cool slow "
    "fit own separate last lower better back calm perfect secure narrow welcome right fine long "
    "direct subject content spare sound total average double key fake light best"
)
# After these, a verb in -ing is a noun: "The goal is making money."
_EQUATED = forms(
    "goal aim problem issue key thing part idea job step option way point trick solution answer "
    "challenge plan task question difference reason alternative approach priority hobby focus"
)


def _complement(be: Word, *, nouns: bool) -> Word:
    """What follows a copula that has a plain subject, or else `EDGE`."""
    if "'" not in be.form:
        subject = subject_of(be)
        if subject is None or subject is not be.prev or subject.form in _EQUATED:
            return EDGE
        if subject.form not in _PEOPLE and not (nouns and subject.tag in NOUNS):
            return EDGE
    return past_adverbs(be.next)


def _without(be: Word) -> Change:
    pronoun, contracted, _ = be.form.partition("'")
    return Change(be.start, be.end, be.text[: len(pronoun)]) if contracted else drop(be)


def _is_future(verb: Word) -> bool:
    going_to = (verb.form, verb.next.form) == ("going", "to") and verb.next.next.tag in (
        "VERB",
        "AUX",
    )
    return going_to or verb.form == "gonna"


@rule(_BE, "They are waiting outside.", "They waiting outside.", ewave=174)
def no_be_before_progressive(be: Word) -> Change | None:
    """Is or are is left out before a verb in -ing."""
    verb = _complement(be, nouns=True)
    plain = verb.tag == "VERB" and verb.form.endswith("ing") and not _is_future(verb)
    return _without(be) if plain else None


@rule(_BE, "We are going to win.", "We going to win.", ewave=175)
def no_be_before_going_to(be: Word) -> Change | None:
    """Is or are is left out before going to and gonna."""
    return _without(be) if _is_future(_complement(be, nouns=True)) else None


@rule(_BE, "He is a good teacher.", "He a good teacher.", ewave=176)
def no_be_before_noun(be: Word) -> Change | None:
    """Is or are is left out before a noun phrase."""
    start = _complement(be, nouns=be.prev.tag == "PROPN")
    return _without(be) if start.form in ("a", "an", "the") or start.form in POSSESSIVES else None


@rule(_BE, "The soup is very good.", "The soup very good.", ewave=177)
def no_be_before_adjective(be: Word) -> Change | None:
    """Is or are is left out before an adjective."""
    word = _complement(be, nouns=True)
    verbal = word.form in _ALSO_VERBS or word.form in PARTICIPLES or word.form.endswith("ed")
    if (
        word.tag != "ADJ"
        or verbal
        or word.name
        or word.next.tag in ("NOUN", "PROPN", "ADJ", "VERB")
    ):
        return None
    return _without(be)


@rule(_BE, "She is at home.", "She at home.", ewave=178)
def no_be_before_place(be: Word) -> Change | None:
    """Is or are is left out before a place."""
    word = _complement(be, nouns=False)
    placed = word.form in ("at", "in", "on") and word.next.form in POSSESSIVES | {
        "the",
        "home",
        "work",
        "school",
    }
    return _without(be) if placed or word.form in ("here", "outside", "upstairs") else None
