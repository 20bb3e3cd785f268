"""Questions, relative clauses and comparisons."""

from isogloss.rewriting.english.inflection import PARTICIPLES, PAST, third_person
from isogloss.rewriting.english.phrases import (
    NOUNS,
    SUBJECTS,
    VERBS,
    opens_clause,
    past_adverbs,
    phrase_end,
)
from isogloss.rewriting.rules import Change, drop, forms, rule, swap
from isogloss.rewriting.words import Word

_BE = forms("am is are was were")
_DO = forms("do does did")
_AUXILIARIES = _BE | _DO | forms("have has can could will should would")
_TAGS = {f"{verb}n't" for verb in forms("is are was were do does did have has ca wo would")}
_WH = forms("what where when why how which")
_ASKING = forms("wonder wondering wondered ask asked asking know knows")
_NO_ORDERS = forms("hope need want wonder guess") | set(PAST.values()) - {"had", "did", "said"}
_JUDGED = forms("thought expected expect imagined need needed wanted paid")


def _statement_order(auxiliary: Word) -> Change | None:
    """Put the subject first, and leave out a `do` that only carried the question."""
    start = auxiliary.next
    end = start if start.form == "there" and auxiliary.form in _BE else phrase_end(start)
    if end is None or end.next.form in (
        "and",
        "or",
        "of",
        "not",
        ",",
        "guys",
        "all",
        "two",
        "both",
    ):
        return None
    subject, verb = start.through(end), past_adverbs(end.next)
    if auxiliary.form in _BE:
        whole = end.tag not in NOUNS or (verb.tag == "VERB" and verb.form.endswith("ing"))
    elif auxiliary.form in ("have", "has"):
        whole = verb.form in PARTICIPLES and end.form in SUBJECTS
    else:
        whole = verb.tag in VERBS and (
            verb.form in PAST or end.form in SUBJECTS or verb.form == "be"
        )
    if not whole or (auxiliary.first and start.name and not start.capital):
        return None
    if auxiliary.form not in _DO:
        return swap(auxiliary, f"{subject} {auxiliary.form}", end)
    if verb.name or any(word.form in ("and", "or") for word in verb.after(6)):
        return None
    if auxiliary.form == "do":
        return None if end.form == "it" else swap(auxiliary, start.through(verb), verb)
    if verb.form not in PAST:
        return None
    inflected = PAST[verb.form] if auxiliary.form == "did" else third_person(verb.form)
    return swap(auxiliary, f"{start.through(verb.prev)} {inflected}", verb)


@rule(_AUXILIARIES - {"would", "should"}, "Are you coming?", "You are coming?", ewave=229)
def uninverted_question(auxiliary: Word) -> Change | None:
    """A yes-or-no question has the word order of a statement."""
    return _statement_order(auxiliary) if auxiliary.asks and auxiliary.first else None


@rule(_AUXILIARIES, "Where does she live?", "Where she lives?", ewave=228)
def uninverted_wh_question(auxiliary: Word) -> Change | None:
    """After a question word, the subject comes before the verb."""
    if not auxiliary.asks:
        return None
    for word in auxiliary.before(5):
        if word.form in _WH:
            bare = word is auxiliary.prev or word.form in ("how", "what", "which")
            return _statement_order(auxiliary) if bare and opens_clause(word) else None
        if word.tag not in ("NOUN", "ADJ") and word.prev.form != "how":
            break
    return None


@rule(
    "what where why when", "I wonder where he is going.", "I wonder where is he going.", ewave=227
)
def inverted_indirect_question(word: Word) -> Change | None:
    """An indirect question has the word order of a direct one."""
    subject, verb = word.next, word.next.next
    if word.prev.form not in _ASKING or subject.form not in SUBJECTS:
        return None
    modal = verb.form in ("can", "will", "should") and verb.next.tag in VERBS
    if not (modal or verb.form in _BE) or verb.next.form in ("not", "n't"):
        return None
    return Change(subject.start, verb.end, f"{verb.text} {subject.text}")


@rule(_TAGS, "You like it, don't you?", "You like it, isn't it?", ewave=165)
def invariant_tag(verb: Word) -> Change | None:
    """Isn't it is the tag of any statement."""
    tag = verb.prev.form == "," and verb.next.form in SUBJECTS and verb.next.next.form == "?"
    return swap(verb, "isn't it", verb.next) if tag else None


def _is_relative(word: Word, head: Word) -> bool:
    asks = word.asks or word.next.form in ("cares", "knows", "knew")
    return head.tag in NOUNS and word.next.tag in VERBS and not asks


@rule("who", "My aunt, who lives here, agrees.", "My aunt, that lives here, agrees.", ewave=185)
def that_after_comma(word: Word) -> Change | None:
    """That brings in a relative clause that only adds information."""
    return (
        swap(word, "that") if word.prev.form == "," and _is_relative(word, word.prev.prev) else None
    )


@rule("who", "The man who called is here.", "The man which called is here.", ewave=186)
def which_for_who(word: Word) -> Change | None:
    """Which refers to people."""
    return swap(word, "which") if _follows_its_noun(word) else None


@rule("who", "The man who called is here.", "The man what called is here.", ewave=190)
def relative_what(word: Word) -> Change | None:
    """What brings in a relative clause."""
    return swap(word, "what") if _follows_its_noun(word) else None


def _follows_its_noun(who: Word) -> bool:
    asked = any(
        w.form in ("ask", "asked", "tell", "told", "show", "idea", "clue") for w in who.before(4)
    )
    return who.prev.tag == "NOUN" and _is_relative(who, who.prev) and not asked


@rule("than", "It is harder than I thought.", "It is harder than what I thought.", ewave=204)
def than_what(than: Word) -> Change | None:
    """What follows than before a clause."""
    clause = than.next.form in SUBJECTS and than.next.next.form in _JUDGED
    compared = any(
        w.form in ("more", "less", "worse") or (w.tag in ("ADJ", "ADV") and w.form.endswith("er"))
        for w in than.before(3)
    )
    return (
        swap(than, "than what")
        if clause and compared and than.prev.form not in ("rather", "other")
        else None
    )


@rule("it", "It is hard to say.", "Is hard to say.", ewave=47)
def no_dummy_it(it: Word) -> Change | None:
    """An it that refers to nothing is left out before is."""
    adjective = past_adverbs(it.next.next)
    dummy = (
        it.next.text == "is" and adjective.tag == "ADJ" and adjective.next.form in ("to", "that")
    )
    return drop(it) if dummy and it.first and not it.asks else None


@rule("i", "I found your keys.", "Found your keys.", ewave=43)
def no_subject_pronoun(i: Word) -> Change | None:
    """I is left out at the start of a statement, where no order could be meant."""
    verb = i.next.next if i.next.form in ("just", "also", "really", "recently") else i.next
    plain = verb.tag == "VERB" and verb.form in _NO_ORDERS and verb.next.tag != "PUNCT"
    return drop(i) if plain and i.first and not i.asks else None
