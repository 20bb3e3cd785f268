"""What may be a slip in a word list or its coordinates, each with its place."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from isogloss.phonetics.wordlists.geography import Geography, Points, kilometres
from isogloss.phonetics.wordlists.names import likely
from isogloss.phonetics.wordlists.wordlist import WordList
from isogloss.schemas.phonetics.alignments import SegmentOptions
from isogloss.schemas.phonetics.wordlists import Doubt
from isogloss.tables import fold

_MOST, _PLACES_OF_A_SYMBOL, _MOST_GUESSES = 1000, 20, 200
_FEW_TONES = 0.05
"""Where a smaller share of the forms has a tone, a digit is more likely to be a slip."""
_FAR = 8
"""How many times as far from the middle as the median site an outlying one lies."""


def symbol_doubts(wordlist: WordList, options: SegmentOptions | None = None) -> list[Doubt]:
    """Where the unknown symbols and stray tones are, the rarest first."""
    if wordlist.kind != "transcriptions":
        return []
    forms, given = wordlist.segment(options), wordlist.entries[:, 2]
    kinds = np.array([each.kind for each in forms.segments])
    owners = np.repeat(np.arange(len(forms)), forms.lengths)
    tonal = np.unique(owners[(kinds == "tone")[forms.codes]])
    stray = (kinds == "tone") & (len(tonal) < max(2, _FEW_TONES * len(forms)))
    suspects = np.flatnonzero(((kinds == "unknown") | stray)[forms.codes])
    if not len(suspects):
        return []
    codes, owners = forms.codes[suspects], owners[suspects]
    rows = np.flatnonzero(np.isin(given, owners))
    places = {code: rows[np.isin(given[rows], owners[codes == code])] for code in np.unique(codes)}

    def doubts() -> Iterator[Doubt]:
        for code in sorted(places, key=lambda code: len(places[code])):
            symbol = forms.segments[code].text
            taken = "was read as a tone" if stray[code] else "is not IPA"
            for s, w, f in wordlist.entries[places[code][:_PLACES_OF_A_SYMBOL]].tolist():
                site, word, form = wordlist.sites[s], wordlist.words[w], wordlist.forms[f]
                message = f"{symbol!r} in {form[:40]!r} ({word!r} at {site!r}) {taken}."
                yield Doubt(
                    problem="symbol",
                    site=site,
                    word=word,
                    form=form,
                    symbol=symbol,
                    message=message,
                )

    return list(islice(doubts(), _MOST))


def site_doubts(wordlist: WordList) -> list[Doubt]:
    """Sites with few words, sites far from all others, and names that the coordinates misspell."""
    places, sites = wordlist.summary.sites, wordlist.sites
    sparse = [
        Doubt(
            problem="sparse_site",
            site=place.site,
            message=f"{place.site!r} has only {place.words:,} of {len(wordlist.words):,} words, so "
            "its distances mean little. Leave it out with `skip`.",
        )
        for place, few in zip(places, wordlist.sparse, strict=True)
        if few and place.words
    ]
    return sparse[:_MOST] + coordinate_doubts(sites, wordlist.points, wordlist.geography)


def coordinate_doubts(sites: Sequence[str], points: Points, known: Geography) -> list[Doubt]:
    """The same for any sites and their `points`, which were looked up in `known`."""
    used = set(map(fold, sites))
    unused = {fold(name): name for name in known.names if fold(name) not in used}
    unplaced = [site for site, x in zip(sites, points[:, 0], strict=True) if np.isnan(x)]
    guesses = {site: likely(fold(site), unused) for site in unplaced[:_MOST_GUESSES]}
    return [
        *([] if known.outline else _all_swapped(sites, points)),
        *_outlying(sites, points),
        *(
            Doubt(
                problem="unmatched_site",
                site=site,
                message=f"{site!r} has no coordinates. It may be their {names[0]!r}.",
            )
            for site, names in guesses.items()
            if names
        ),
    ]


def _all_swapped(sites: Sequence[str], points: Points) -> Iterator[Doubt]:
    """Only the sea gives this away: sites that land in another country look like any others."""
    placed = np.flatnonzero(np.isfinite(points[:, 0]))
    if len(placed) < 3 or np.abs(points[placed]).max() > 90:
        return
    from isogloss.cartography.base_map import share_on_land

    some = points[placed[:: len(placed) // 20 + 1]]
    if share_on_land(some) <= 0.25 and share_on_land(some[:, ::-1]) >= 0.75:
        site, (longitude, latitude) = sites[placed[0]], some[0]
        yield Doubt(
            problem="outlying_site",
            site=site,
            message="Latitude and longitude seem to be swapped throughout: most sites are at sea, "
            f"and would be on land the other way round. {site!r} is at latitude {latitude:g} and "
            f"longitude {longitude:g}.",
        )


def _outlying(sites: Sequence[str], points: Points) -> Iterator[Doubt]:
    placed = np.flatnonzero(np.isfinite(points[:, 0]))
    if len(placed) < 4:
        return
    apart = kilometres(points[placed])
    middle = np.median(apart, axis=0).argmin()
    reach = _FAR * np.median(apart[middle])
    # An atlas may well have a few far outposts, but those have neighbours of their own.
    third = np.partition(apart, 3, axis=0)[3]
    for k in np.flatnonzero((apart[middle] > reach) & (third > reach / 2) & (reach > 0))[:_MOST]:
        site, (longitude, latitude) = sites[placed[k]], points[placed[k]]
        swapped = kilometres(np.array([points[placed[middle]], (latitude, longitude)]))[0, 1]
        yield Doubt(
            problem="outlying_site",
            site=site,
            message=f"{site!r}, at latitude {latitude:g} and longitude {longitude:g}, lies "
            f"{apart[middle, k]:,.0f} km from the middle of the sites. "
            + ("The two seem to be swapped." if swapped < reach else "Check its coordinates."),
        )


def summed_up(doubts: Sequence[Doubt], most: int = 3) -> list[str]:
    """A note for each problem, with its first few places. A symbol gets one place."""
    notes = []
    for problem in dict.fromkeys(doubt.problem for doubt in doubts):
        own = [doubt for doubt in doubts if doubt.problem == problem]
        first = {d.symbol if problem == "symbol" else d.message: d.message for d in own[::-1]}
        shown = list(first.values())[::-1][: most * (3 if problem == "symbol" else 1)]
        rest = f" The result's doubts list {len(own) - len(shown):,} more." * (
            len(own) > len(shown)
        )
        notes.append(" ".join(shown) + rest)
    return notes
