"""Articles, number and pronouns."""

import re

from isogloss.rewriting.english.phrases import (
    NOUNS,
    POSSESSIVES,
    VERBS,
    ends_phrase,
    is_plural,
    opens_clause,
    past_adverbs,
    phrase_end,
    phrase_start,
)
from isogloss.rewriting.rules import ANY, Change, drop, forms, pairs, rule, swap
from isogloss.rewriting.words import Word

_MEASURES = forms("years months weeks miles pounds hours inches acres gallons")
# With or without an article, these say different things.
_FIXED = forms(
    """
    only thing sole
    lot few little bit while couple number dozen hundred thousand million billion half third quarter
    second minute hour day week month year time moment way end rest same other last next most least
    more less former latter following one kind sort type matter fact case question order charge
    place office future past present part point whole total hell fuck heck shit damn course front
    back top means use result chance right left face light hand contrary meantime long good great go
    run pair mile pound dollar piece look general public state power turn line need control effect
    record
    """
)
_MASS = forms("information advice furniture equipment luggage baggage feedback homework software")
_IRREGULAR_PLURALS = forms("children women men teeth")
_KIN = forms(
    "mother father mom mum dad brother sister son daughter wife husband friend uncle aunt cousin "
    "neighbor neighbour grandmother grandfather grandma boss teacher baby dog cat"
)
_GIVING = forms(
    "give gives gave given giving get gets got buy bought bring brought send sent show showed tell "
    "told make makes made find found let help helped ask asked pay paid cost call called leave left"
)
_PEOPLE = forms(
    "students friends kids boys girls brothers sisters sons daughters workers players customers "
    "teachers members guests passengers employees parents adults officers doctors visitors users"
)
_QUANTIFIERS = forms("many several few both various numerous")
_REGULAR_PLURAL = re.compile(r"[a-z]+(?:[^aeiousc]|[^aeiou]e(?<![hsxzv]e)|[aeo]y)s")
_YEAR = re.compile(r"(?:19|20)\d\d")
_NO_SINGULAR = forms(
    "news means lens thanks pants jeans shorts clothes goods arms odds times yards cents percents "
    "hundreds thousands millions billions dozens thirds fourths fifths quarters others ones"
)
_REFLEXIVES = pairs("himself:hisself themselves:theirselves")


def _without_article(article: Word) -> Change | None:
    head = phrase_end(article)
    if head is None or head.tag != "NOUN" or is_plural(head) or "'" in head.form:
        return None
    for word in article.after(4):
        if (
            word.form in _FIXED
            or not (word.text.islower() and word.text.isalpha())
            or word.tag == "NUM"
        ):
            return None
        if word is head:
            placed = opens_clause(article) or article.prev.tag in ("ADP", "VERB", "AUX", "SCONJ")
            return drop(article) if placed and head.next.form not in ("-", "/") else None
    return None


@rule("the", "She opened the window.", "She opened window.", ewave=62)
def no_definite_article(article: Word) -> Change | None:
    """The is left out before a singular noun."""
    return _without_article(article)


@rule("a an", "He bought a new car.", "He bought new car.", ewave=63)
def no_indefinite_article(article: Word) -> Change | None:
    """A or an is left out."""
    return _without_article(article) if article.tag == "DET" and not article.first else None


def _before_plural(word: Word) -> bool:
    head = phrase_end(word) if word.tag == "DET" else None
    return head is not None and head.tag == "NOUN" and is_plural(head) and not word.next.name


@rule("those", "Those shoes are mine.", "Them shoes are mine.", ewave=68)
def them_for_those(word: Word) -> Change | None:
    """Them stands for those before a noun."""
    return swap(word, "them") if _before_plural(word) and word.prev.form not in _GIVING else None


@rule("these", "I like these songs.", "I like this songs.", ewave=71)
def this_for_these(word: Word) -> Change | None:
    """This stands before plurals."""
    return swap(word, "this") if _before_plural(word) else None


@rule(_MASS, "Thanks for the advice.", "Thanks for the advices.", ewave=55)
def plural_mass_noun(noun: Word) -> Change | None:
    """Nouns such as advice and furniture have a plural."""
    start = phrase_start(noun)
    singular = forms("a an this that much little less each every of one")
    if any(word.form in singular for word in noun.before(3)) or start.form in singular:
        return None
    is_object = start.prev.tag in ("VERB", "ADP") and ends_phrase(noun)
    return swap(noun, noun.form + "s") if is_object and noun.tag == "NOUN" else None


@rule(_IRREGULAR_PLURALS, "We saw the children.", "We saw the childrens.", ewave=48)
def doubled_plural(noun: Word) -> Change | None:
    """An irregular plural takes -s as well."""
    last = ends_phrase(noun) or noun.next.tag == "AUX"
    return swap(noun, noun.form + "s") if last and noun.tag == "NOUN" else None


@rule(_MEASURES, "We walked five miles.", "We walked five mile.", ewave=56)
def no_plural_after_number(noun: Word) -> Change | None:
    """A measure has no plural after a number."""
    if noun.prev.tag != "NUM" or noun.next.form in ("'", "’") or noun.next.tag in VERBS:
        return None
    return swap(noun, "inch" if noun.form == "inches" else noun.form[:-1])


def _counted_singular(noun: Word) -> Change | None:
    """The singular of a noun whose number is plain without its ending."""
    if noun.tag != "NOUN" or not _REGULAR_PLURAL.fullmatch(noun.text) or noun.form in _NO_SINGULAR:
        return None
    count = (
        noun.prev.prev
        if noun.prev.tag == "ADJ" and noun.prev.form not in _QUANTIFIERS
        else noun.prev
    )
    several = (
        count.tag == "NUM" and count.form not in ("1", "one") and not _YEAR.fullmatch(count.form)
    )
    if (
        not (several or count.form in _QUANTIFIERS)
        or count.prev.name
        or count.prev.form in ("$", "£", "€")
    ):
        return None
    return (
        None
        if noun.next.tag in NOUNS or noun.next.form in ("'", "’")
        else swap(noun, noun.form[:-1])
    )


@rule(_PEOPLE, "I have two sisters.", "I have two sister.", ewave=57)
def no_plural_of_people(noun: Word) -> Change | None:
    """A noun for people has no plural ending after a number or many."""
    return _counted_singular(noun)


@rule(ANY, "She sold many apples.", "She sold many apple.", ewave=58)
def no_plural_of_things(noun: Word) -> Change | None:
    """A noun for things has no plural ending after a number or many."""
    return None if noun.tag != "NOUN" or noun.form in _PEOPLE else _counted_singular(noun)


@rule({f"{noun}'s" for noun in _KIN}, "It is my sister's car.", "It is my sister car.", ewave=77)
def no_possessive_s(owner: Word) -> Change | None:
    """An owner stands before a noun with no 's."""
    plain = owner.prev.form in POSSESSIVES and owner.next.tag == "NOUN"
    return swap(owner, owner.form[:-2]) if plain and not owner.next.form.endswith("ing") else None


def _is_second_subject(i: Word) -> bool:
    other = i.prev.prev
    if i.prev.form != "and" or other.tag not in NOUNS or past_adverbs(i.next).tag not in VERBS:
        return False
    start = phrase_start(other)
    return start.first and start.form == "my" and i.next.form not in ("am", "was")


@rule("i", "My brother and I went out.", "My brother and me went out.", ewave=7)
def me_in_joint_subject(i: Word) -> Change | None:
    """Me stands for I after and."""
    return swap(i, "me") if _is_second_subject(i) else None


@rule("i", "My brother and I went out.", "My brother and myself went out.", ewave=8)
def myself_in_joint_subject(i: Word) -> Change | None:
    """Myself stands for I after and."""
    return swap(i, "myself") if _is_second_subject(i) else None


@rule(_REFLEXIVES, "He hurt himself.", "He hurt hisself.", ewave=11)
def regular_reflexive(word: Word) -> Change | None:
    """Every reflexive is built on a possessive."""
    return swap(word, _REFLEXIVES[word.form])


@rule("ourselves themselves", "We did it ourselves.", "We did it ourself.", ewave=14)
def reflexive_without_number(word: Word) -> Change | None:
    """A plural reflexive ends in -self."""
    return swap(word, word.form.replace("selves", "self"))


@rule("my", "I lost my keys.", "I lost me keys.", ewave=26)
def possessive_me(my: Word) -> Change | None:
    """Me stands for my."""
    head = phrase_end(my)
    if head is None or my.next.name or my.prev.form in _GIVING or head.form in ("god", "goodness"):
        return None
    return swap(my, "me")
