"""Mean change by site, word, group and standard speaker."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from isogloss.arrays import Flags, Floats, Integers
from isogloss.change.horizontal import Neighbourhood
from isogloss.change.inputs.recordings import Recordings
from isogloss.change.inputs.site_facts import SiteFacts
from isogloss.change.measuring import MEASURES, Measured
from isogloss.clustering.pairs import correlation
from isogloss.phonetics.wordlists.names import told_apart
from isogloss.schemas.changes.studies import (
    ChangeAnalysis,
    ChangeModel,
    GroupMeans,
    SiteMeans,
    SpeakerMeans,
    WordMeans,
)


def analyse(
    recordings: Recordings,
    facts: SiteFacts,
    measured: Measured,
    neighbourhood: Neighbourhood,
    kept: Flags,
    models: Sequence[ChangeModel],
) -> ChangeAnalysis:
    """Describe the observations that are `kept`."""
    found, wordlist = measured.observations, recordings.wordlist
    site, word, values = found.site[kept], found.word[kept], found.values[kept]
    horizontal, drifts = neighbourhood.change(kept)
    by_site = _means(values, site, len(recordings.sites))
    groups = sorted({group for group in facts.groups if group})
    group_of = np.array([groups.index(group) if group else len(groups) for group in facts.groups])
    sizes = np.bincount(group_of[np.unique(site)], minlength=len(groups))
    by_group = _means(values, group_of[site], len(groups) + 1)
    directed = values[~np.isnan(values[:, 0])]
    speakers = told_apart([wordlist.sites[row] for row in recordings.speakers])[0]
    return ChangeAnalysis(
        **_overall(values),
        correlation=correlation(directed[:, 1] - directed[:, 0], directed[:, 3]),
        sites=[
            SiteMeans(
                **by_site[i],
                site=name,
                group=facts.groups[i],
                longitude=_number(facts.points[i, 0]),
                latitude=_number(facts.points[i, 1]),
                horizontal=_number(drifts[i]),
            )
            for i, name in enumerate(recordings.sites)
        ],
        words=[
            WordMeans(**means, word=wordlist.words[recordings.words[i]])
            for i, means in enumerate(_means(values, word, len(recordings.words)))
        ],
        groups=[
            GroupMeans(**by_group[i], group=name, sites=sizes[i]) for i, name in enumerate(groups)
        ],
        speakers=[
            SpeakerMeans(**_overall(own[measured.pair[kept]]), speaker=name)
            for name, own in zip(speakers, measured.by_speaker, strict=True)
        ],
        horizontal=horizontal,
        models=list(models),
    )


def _number(value: float) -> float | None:
    return None if np.isnan(value) else float(value)


def _overall(values: Floats) -> dict[str, Any]:
    return _means(values, np.zeros(len(values), np.int64), 1)[0]


def _means(values: Floats, owner: Integers, count: int) -> list[dict[str, Any]]:
    """The fields of `Means` for each owner."""
    sums = [np.bincount(owner, np.nan_to_num(column), count) for column in values.T]
    sizes = [np.bincount(owner[~np.isnan(column)], minlength=count) for column in values.T]
    return [
        {"pairs": sizes[-1][i], "triples": sizes[0][i]}
        | {
            name: sums[m][i] / sizes[m][i] if sizes[m][i] else None
            for m, name in enumerate(MEASURES)
        }
        for i in range(count)
    ]
