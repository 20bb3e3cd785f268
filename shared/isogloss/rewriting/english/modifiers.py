"""Adjectives and adverbs."""

from isogloss.rewriting.english.phrases import ends_phrase
from isogloss.rewriting.rules import Change, forms, pairs, rule, swap
from isogloss.rewriting.words import Word

_COMPARATIVES = pairs(
    "easier:easy happier:happy bigger:big smaller:small cheaper:cheap faster:fast stronger:strong "
    "harder:hard safer:safe nicer:nice taller:tall richer:rich healthier:healthy simpler:simple "
    "prettier:pretty heavier:heavy smarter:smart quicker:quick slower:slow larger:large "
    "warmer:warm colder:cold busier:busy clearer:clear weaker:weak friendlier:friendly"
)
_BEFORE_COMPARATIVE = forms("is are was were be been it's that's much even far lot get gets got")
_FLAT = pairs(
    "quickly:quick slowly:slow loudly:loud quietly:quiet easily:easy badly:bad nicely:nice "
    "perfectly:perfect properly:proper differently:different smoothly:smooth"
)
_DEGREE = pairs("really:real awfully:awful terribly:terrible")


def _is_predicate(adjective: Word) -> bool:
    last = ends_phrase(adjective) or adjective.next.form in ("than", "to")
    return adjective.prev.form in _BEFORE_COMPARATIVE and last


@rule({*_COMPARATIVES, "better"}, "This way is easier.", "This way is more easier.", ewave=78)
def double_comparative(adjective: Word) -> Change | None:
    """A comparative has both more and -er."""
    plain = _is_predicate(adjective) and adjective.next.form != "off"
    return swap(adjective, f"more {adjective.form}") if plain else None


@rule(_COMPARATIVES, "This way is easier.", "This way is more easy.", ewave=80)
def comparative_with_more(adjective: Word) -> Change | None:
    """A short adjective is compared with more."""
    plain = _is_predicate(adjective)
    return swap(adjective, f"more {_COMPARATIVES[adjective.form]}") if plain else None


@rule(_DEGREE, "That is really good.", "That is real good.", ewave=220)
def flat_degree_adverb(adverb: Word) -> Change | None:
    """An adverb of degree has no -ly."""
    adjective = adverb.next
    doubted = adverb.asks or adverb.prev.form == "not" or adverb.prev.form.endswith("n't")
    if adjective.tag != "ADJ" or doubted or adjective.form.endswith("ed"):
        return None
    if adjective.next.tag == "NOUN" and (adverb.form != "really" or adverb.prev.form != "a"):
        return None  # "terrible cold days" are something else
    return swap(adverb, _DEGREE[adverb.form])


@rule(_FLAT, "She drives slowly.", "She drives slow.", ewave=221)
def flat_adverb(adverb: Word) -> Change | None:
    """An adverb of manner has no -ly."""
    verb = adverb.prev.prev if adverb.prev.form in ("very", "so", "too", "it") else adverb.prev
    linking = verb.form.startswith(
        ("look", "feel", "felt", "mak", "made", "seem", "get", "got", "mean")
    )
    if verb.tag != "VERB" or linking or not (ends_phrase(adverb) or adverb.next.form == ","):
        return None
    particle = adverb.next.form in ("down", "up", "off", "out")
    return None if particle else swap(adverb, _FLAT[adverb.form])
