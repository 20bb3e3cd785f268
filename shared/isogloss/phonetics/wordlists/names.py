"""The names of sites, words and columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from isogloss.tables import fold, label_key

SITE_COLUMNS = (
    *("site", "location", "locality", "place", "doculect", "variety", "dialect", "village", "town"),
    *("language_id", "language", "taxon", "taxa"),
)
SPEAKER_COLUMNS = ("speaker", "talker", "informant", "subject", "participant", "speaker_id")
VOWEL_COLUMNS = ("vowel", "phoneme", "lexical_set", "phone")
WORD_COLUMNS = ("concept", "word", "item", "gloss", "parameter_id", "meaning", "lemma")
ITEM_COLUMNS = (*WORD_COLUMNS, "feature", "question", "variable")
SEGMENT_COLUMNS = ("segments", "tokens")
FORM_COLUMNS = ("ipa", "transcription", "trs", "pronunciation", "xsampa", "asjp", "form", "value")
ANSWER_COLUMNS = ("answer", "response", "variant", "value")
GAPS = frozenset(["?", "??", "NA", "N/A", "n/a", "n.a.", "#N/A", "NaN", "NULL"])
DASHES = frozenset(["-", "–", "—", "−", "--"])
JOINT = r"[\s_\-.:/]+"
"""What joins the parts of a name such as `1985_Sneek`."""
FORMANT = re.compile(r"(?<![a-z\d])f([1-5])(?!\d)", re.I)
"""Finds the formant in a name such as `F1`, `F2 (Hz)` or `KIT_F1`."""


def told_apart(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names with `(2)`, `(3)` and so on added to repeats, and the names that were repeated."""
    taken, last = set(map(label_key, names)), dict[str, int]()
    distinct, repeated = [], dict[str, str]()
    for name in names:
        if (key := label_key(name)) in last:
            repeated.setdefault(key, name)
            last[key] += 1
            while label_key(f"{name} ({last[key]})") in taken:
                last[key] += 1
            distinct.append(f"{name} ({last[key]})")
        else:
            last[key] = 1
            distinct.append(name)
    return distinct, list(repeated.values())


def likely(key: str, others: Mapping[str, str]) -> list[str]:
    """The names that a folded name may be a slip for, among `others` by what they fold to.

    Among many names some are alike by chance, so they must be more alike than among few.
    """
    close = get_close_matches(key, others, 3, 0.7 if len(others) <= 5 else 0.85)
    longer = [o for o in others if min(len(o), len(key)) > 4 and key[: len(o)] == o[: len(key)]]
    return [others[match] for match in (close or longer)[:3]]


def recording_tags(names: Sequence[str]) -> list[str]:
    """What sets apart most of the names that are otherwise alike: 1985 and 2010, or old and new."""
    choices = []
    for leading in (True, False):
        by_rest = defaultdict[str, list[str]](list)
        for name in names:
            for joint in re.finditer(JOINT, name):
                start, end = name[: joint.start()], name[joint.end() :]
                by_rest[fold(end if leading else start)].append(start if leading else end)
        paired = Counter(tag for tags in by_rest.values() if len(tags) > 1 for tag in tags)
        tags = [tag for tag, count in paired.items() if count > 1]
        if 2 * sum(map(paired.__getitem__, tags)) > len(names) and 1 < len(tags) <= 12:
            choices.append(tags)
    dated = re.compile(r"\d|old|new|young", re.I).search
    return min(choices, key=lambda tags: (not any(map(dated, tags)), len(tags)), default=[])
