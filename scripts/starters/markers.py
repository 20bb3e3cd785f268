"""Turns a lexicon into a scorer: the forms that people type, and what each entry is worth."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from isogloss.arrays import Floats
from isogloss.features.lexicon import place_names, read_lexicon
from isogloss.features.matching import Phrases, spelled
from isogloss.schemas.models.classification import Marker
from isogloss.varieties.prediction.stacking import BORROWED, HINT, Scorer
from scripts.starters.recipes import Recipe
from scripts.starters.usage import usage

SHARES = {1: 0.2, 2: 0.7, 3: 1.0}
"""Of a full entry's log-odds, by strength, before the slopes are fitted."""
_PROOF = 3.0
"""The log-odds that a text with one entry of strength 3 is in one of the entry's varieties."""
_SHARED = 0.08
"""A variety that uses a form this often, against its rate at home, has a part in it."""
_AUXILIARIES = (
    "am are is was were isn't aren't do does did don't doesn't didn't have has had haven't hasn't "
    "will would can could shall should may might must won't wouldn't can't couldn't shouldn't"
)
_ARABIC_PREFIXES = {"word": ("و", "ف", "ال", "وال", "بال", "لل", "عال")}


class Form(NamedTuple):
    text: str
    marker: Marker
    listed: bool
    """False for a variant, such as one without accents."""
    share: float
    inside: float
    outside: float
    worth: Floats
    """The log-odds that it gives each variety."""


def _placed(marker: Marker, varieties: list[str]) -> Marker:
    places = ", ".join(place_names()[variety] for variety in varieties)
    return marker.model_copy(update={"varieties": varieties, "places": places})


def markers_of(language: str, recipe: Recipe) -> list[Marker]:
    """The entries that tell some of the recipe's varieties from others."""
    known = recipe.varieties.split()
    return [
        _placed(marker, own)
        for marker in read_lexicon(language)
        if 0 < len(own := [v for v in marker.varieties if v in known]) < len(known)
    ]


def users(marker: Marker, recipe: Recipe) -> set[str]:
    """An entry's varieties, and the small ones that follow them."""
    return {*marker.varieties, *(v for v, to in recipe.follows.items() if to in marker.varieties)}


def _written(marker: Marker) -> list[str]:
    """A starter reads no digits, so it cannot look for a form that has any."""
    return [form for form in marker.entry.split("/") if not any(map(str.isdigit, form))]


def _variants(language: str, marker: Marker) -> Iterator[str]:
    """The forms without accents, apostrophes or hyphens, and with Arabic's attached particles."""
    written = _written(marker)
    written += [form.replace(mark, "") for form in written for mark in "'-" if "*" not in form]
    yield from spelled(written) + spelled(written, accents=False)
    if language == "ar":
        prefixes = _ARABIC_PREFIXES.get(marker.kind, ("و",))
        yield from (p + form for form in spelled(written) if form[0] != "*" for p in prefixes)


def _forms(language: str, markers: list[Marker]) -> dict[str, tuple[list[int], bool]]:
    """Each form that is looked for, with its entries, and whether they list it as it stands."""
    listed, variants = defaultdict(list), defaultdict(list)
    for place, marker in enumerate(markers):
        for form in dict.fromkeys(spelled(_written(marker))):
            listed[form].append(place)
        for form in dict.fromkeys(_variants(language, marker)):
            variants[form].append(place)
    forms = {form: (own, False) for form, own in variants.items() if len(own) == 1}
    forms |= {form: (own, True) for form, own in listed.items()}
    return {form: found for form, found in forms.items() if form.strip("* ")}


def _merged(markers: list[Marker]) -> Marker:
    """One entry for a form that has a different sense in each of several places."""
    strength = max(marker.strength for marker in markers)
    varieties = sorted({variety for marker in markers for variety in marker.varieties})
    meaning = "; ".join(dict.fromkeys(marker.meaning for marker in markers))
    fields = {"strength": strength, "meaning": meaning}
    return _placed(markers[0], varieties).model_copy(update=fields)


def _blockers(language: str, markers: list[Marker]) -> list[str]:
    """Longer forms that are standard: `he be coming` marks nothing in `will he be coming`."""
    forms = [f for marker in markers if marker.kind == "grammar" for f in spelled(_written(marker))]
    opening = [f for f in forms if f.split()[0] in ("i", "you", "he", "she", "it", "we", "they")]
    verbs = spelled(_AUXILIARIES.split()) if language == "en" else []
    return [f"{verb} {form}" for verb in verbs for form in opening]


def weighed_forms(language: str, recipe: Recipe) -> list[Form]:
    """Every form, with the share of a full entry's log-odds that the corpora leave it.

    A full entry gives its varieties odds of 20 to 1 against all the others together. No form is
    worth more than 1 + log(its rate at home / its rate abroad).
    """
    varieties, markers = recipe.varieties.split(), markers_of(language, recipe)
    forms = _forms(language, markers)
    owners = [_merged([markers[at] for at in places]) for places, _ in forms.values()]
    home = np.array([[v in own for v in varieties] for own in (users(m, recipe) for m in owners)])
    used = usage(language, recipe, [*forms, *_blockers(language, markers)], home)
    weighed = []
    for (text, (_, listed)), marker, own, inside, outside, seen, each in zip(
        forms.items(), owners, home, *used, strict=True
    ):
        leaders = sum(recipe.follows.get(v) not in marker.varieties for v in marker.varieties)
        odds = _PROOF + np.log(max((~own).sum() / leaders, 1))
        most = (1 + np.log(inside / outside)) / odds if outside else 1
        # Without its accent, a form of grammar or spelling is often the standard one.
        if not (listed or seen or language == "ar") and marker.kind in ("grammar", "spelling"):
            most = 0
        share = round(np.clip(most, 0, SHARES[marker.strength]), 1)
        ratios = np.where(own, 1, np.minimum(each / inside, 1))
        worth = (odds * share + np.log(np.maximum(ratios, _SHARED))) * (ratios > _SHARED)
        worth = np.rint(np.maximum(worth, 0) * 4) / 4
        weighed.append(Form(text, marker, listed, share, inside, outside, worth))
    return weighed


def marker_scorer(language: str, recipe: Recipe) -> tuple[Scorer, list[Marker | None]]:
    """The scorer, and the entry behind each of its rows, with the strength that it was left."""
    varieties = recipe.varieties.split()
    table, markers = [np.zeros((BORROWED - HINT + 1, len(varieties)), np.float32)], [None]
    forms, rows = dict.fromkeys(_blockers(language, markers_of(language, recipe)), 0), {}
    for text, marker, _, share, _, _, worth in weighed_forms(language, recipe):
        if not share:
            continue
        if (key := (marker.entry, marker.places, share, worth.tobytes())) not in rows:
            strength, rows[key] = 1 + int(share > 0.3) + int(share > 0.7), len(table)
            markers.append(marker.model_copy(update={"strength": strength}))
            table.append(row := np.zeros_like(table[0]))
            row[strength - 1] = worth
            row[-1] = worth * [recipe.follows.get(v) in marker.varieties for v in varieties]
        # Capitals have SS for ß, so only ss in small letters is a sign of Switzerland.
        swiss = language == "de" and marker.kind == "spelling" and "DE" not in marker.varieties
        forms[text.replace("ss", "sS") if swiss else text] = rows[key]
    return Scorer(Phrases.of(forms), np.array(table)), markers
