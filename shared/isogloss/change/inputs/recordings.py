"""Finding the older, the newer and the standard forms, and pairing their sites and words."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from isogloss import limits
from isogloss.arrays import Integers
from isogloss.change.inputs.unmatched import find_leftovers, leftover_notes
from isogloss.errors import InputError, listed
from isogloss.phonetics import WordList
from isogloss.phonetics.wordlists.names import JOINT
from isogloss.schemas.changes.studies import ChangeOptions, Leftover
from isogloss.tables import Labels, fold

_USUAL = {"older": ("older", "old"), "newer": ("newer", "new"), "standard": ("standard", "std")}


@dataclass(frozen=True)
class Recordings:
    """The parts of one word list. Sites and words are given by their place in it."""

    wordlist: WordList
    sites: list[str]
    older: Integers
    newer: Integers
    speakers: Integers
    words: Integers
    leftovers: list[Leftover]
    left_out: list[str]
    """The sites and words that are in the word lists and not in the study."""
    notes: list[str]


def joined(wordlists: Sequence[WordList], spellings: Mapping[str, str]) -> WordList:
    """One word list with the sites of all in turn. Words are merged by their right `spellings`."""
    if len(wordlists) == 1 and _respelt(wordlists[0].words, spellings) == wordlists[0].words:
        return wordlists[0]
    words, forms, entries, first_site = Labels(), dict[str, int](), [], 0
    segmented = all(wordlist.segmented for wordlist in wordlists)
    for wordlist in wordlists:
        own = wordlist.forms
        if wordlist.segmented and not segmented:
            own = [form.replace(" ", "") for form in own]
        site, word, form = wordlist.entries.T
        word = np.array(words.codes(_respelt(wordlist.words, spellings)))[word]
        form = np.array([forms.setdefault(text, len(forms)) for text in own])[form]
        entries.append(np.column_stack([first_site + site, word, form]).astype(np.int32))
        first_site += len(wordlist.sites)
    rows = np.concatenate(entries)
    places = [place for wordlist in wordlists for place in wordlist.summary.sites]
    facts = {"sites": places, "words": words.names, "segmented": segmented}
    geography = max((each.geography for each in wordlists), key=lambda known: len(known.names))
    summary = wordlists[0].summary.model_copy(update=facts)
    return WordList(summary, list(forms), rows[np.lexsort((rows[:, 0], rows[:, 1]))], geography)


def find_recordings(wordlists: Sequence[WordList], options: ChangeOptions) -> Recordings:
    """Take one table that holds everything, or an older list, a newer one and the standard's.

    A second list is the standard's if the first holds both recordings.
    """
    wordlists = [_in_rows(wordlists[0], options), *wordlists[1:]]
    wordlist = joined(wordlists, options.pair)
    ends = np.cumsum([len(each.sites) for each in wordlists]).tolist()
    files = [
        dict(enumerate(each.sites, end - len(each.sites)))
        for each, end in zip(wordlists, ends, strict=True)
    ]
    shared = len(files) == 1 or (len(files) == 2 and _first_holds_both(*files, options=options))
    speakers = _speakers(files, files[-1] if len(files) == 3 - shared else None, options)
    no_sites = {*speakers, *(row for rows in files for row in _called(rows, _USUAL["standard"]))}
    older, newer = (
        _recording(
            {row: name for row, name in rows.items() if row not in no_sites}, role, options, shared
        )
        for role, rows in (("older", files[0]), ("newer", files[0 if shared else 1]))
    )
    if both := {row for row, _ in older.values()} & {row for row, _ in newer.values()}:
        twice = listed([wordlist.sites[row] for row in sorted(both)])
        raise InputError("unclear_recording", f"Both `older` and `newer` select {twice}.")

    site, word = wordlist.entries.T[:2]
    older_words, newer_words = (
        {fold(wordlist.words[w]): (w, wordlist.words[w]) for w in np.unique(word[mask]).tolist()}
        for mask in (np.isin(site, [row for row, _ in side.values()]) for side in (older, newer))
    )
    unwanted = set(map(fold, _respelt(options.leave_out, options.pair)))
    known = {**older, **newer, **{fold(name): (0, name) for name in wordlist.words}}
    if unknown := [name for name in options.leave_out if _key(name, options) not in known]:
        raise InputError(
            "unknown_name", f"There is no site or word {listed(unknown)} to leave out."
        )
    names = [
        {key: name for key, (_, name) in side.items() if key not in unwanted}
        for side in (older, newer, older_words, newer_words)
    ]
    leftovers = find_leftovers("site", *names[:2]) + find_leftovers("word", *names[2:])
    sites = [key for key in older if key in newer and key not in unwanted]
    words = [key for key in older_words if key in newer_words and key not in unwanted]
    notes = leftover_notes(leftovers)
    if not (sites and words):
        lacking = "word" if sites else "site"
        raise InputError(
            "nothing_paired", " ".join([f"The two recordings have no {lacking} in common.", *notes])
        )
    if not speakers:
        notes.append("There is no standard, so change has no direction. Name it with `standard`.")
    return Recordings(
        wordlist=wordlist,
        sites=[newer[key][1] for key in sites],
        older=np.array([older[key][0] for key in sites]),
        newer=np.array([newer[key][0] for key in sites]),
        speakers=np.array(speakers, np.int64),
        words=np.array([older_words[key][0] for key in words]),
        leftovers=leftovers,
        left_out=[known[key][1] for key in sorted(known.keys() - {*sites, *words})],
        notes=notes,
    )


def _in_rows(wordlist: WordList, options: ChangeOptions) -> WordList:
    """A list with columns such as `house_old` and `house_new`, as one with rows such as `old_Ash`.

    Its standard is a row, or columns such as `house_std`. Any other list stays as it is.
    """
    rows, columns = dict(enumerate(wordlist.sites)), dict(enumerate(wordlist.words))
    tags = [
        _tags(options, "older"),
        _tags(options, "newer"),
        options.standard or _USUAL["standard"],
    ]
    marked = [_marked(columns, own) for own in tags]
    in_columns = marked[0] and marked[1] and 2 * sum(map(len, marked)) > len(columns)
    if not in_columns or (_marked(rows, tags[0]) and _marked(rows, tags[1])):
        return wordlist
    speakers, sites, words = _called(rows, tags[2]), Labels(), Labels()
    places, entries = {}, dict[tuple[int, int, int], None]()
    for site, word, form in wordlist.entries.tolist():
        if (role := next((k for k in range(3) if word in marked[k]), None)) is not None:
            name = rows[site] if site in speakers else f"{tags[role][0]}_{rows[site]}"
            name = tags[2][0] if role == 2 else name
            places[code := sites.code(name)] = site, name
            entries[words.code(marked[role][word]), code, form] = None
    known = wordlist.summary.sites
    facts = [known[site].model_copy(update={"site": name}) for site, name in places.values()]
    summary = wordlist.summary.model_copy(update={"sites": facts, "words": words.names})
    ordered = np.array(sorted(entries, key=lambda row: row[:2]), np.int32).reshape(-1, 3)
    return WordList(summary, wordlist.forms, ordered[:, [1, 0, 2]], wordlist.geography)


def _respelt(names: Sequence[str], spellings: Mapping[str, str]) -> list[str]:
    right = {fold(wrong): name for wrong, name in spellings.items()}
    return [right.get(fold(name), name) for name in names]


def _key(name: str, options: ChangeOptions) -> str:
    return fold(_respelt([name], options.pair)[0])


def _tags(options: ChangeOptions, role: str) -> Sequence[str]:
    return [tag] if (tag := getattr(options, role)) else _USUAL[role]


def _marked(rows: Mapping[int, str], tags: Sequence[str]) -> dict[int, str]:
    """The rows whose names start with a tag, or else those that end with it, less the tag."""
    for tag in tags:
        bare = re.escape(re.sub(f"^{JOINT}|{JOINT}$", "", tag))
        for pattern in (f"{bare}{JOINT}(.+)", rf"(.+?)(?:{JOINT}{bare}|\s*\({bare}\))"):
            matches = {row: re.fullmatch(pattern, name, re.I) for row, name in rows.items()}
            if found := {row: match[1] for row, match in matches.items() if match}:
                return found
    return {}


def _called(rows: Mapping[int, str], tags: Sequence[str]) -> list[int]:
    """The rows whose names are one of the tags, or are marked with it."""
    exact = [row for row, name in rows.items() if fold(name) in map(fold, tags)]
    return sorted({*exact, *(row for tag in tags for row in _marked(rows, [tag]))})


def _first_holds_both(
    first: dict[int, str], second: dict[int, str], *, options: ChangeOptions
) -> bool:
    """Sites such as Old Deer and New Deer do not make it so, since the second list has them too."""
    older, newer = _tags(options, "older"), _tags(options, "newer")
    return bool(_marked(first, older) and _marked(first, newer) and not _marked(second, newer))


def _speakers(
    files: Sequence[dict[int, str]], own: dict[int, str] | None, options: ChangeOptions
) -> list[int]:
    """The rows of the standard: those that are named, or else all in a file of its `own`."""
    everyone = {row: name for rows in files for row, name in rows.items()}
    rows = own or everyone
    if absent := [tag for tag in options.standard if not _called(rows, [tag])]:
        raise InputError(
            "unknown_standard",
            f"No row is named {absent[0]!r}, for the standard. {_present(rows)}",
        )
    tags = options.standard or (() if own else _USUAL["standard"])
    found = _called(rows, tags) or list(own or ())
    remedy = "Name the speakers with `standard`."
    limits.check(len(found), limits.STANDARD_SPEAKERS, "standard speakers", remedy)
    return found


def _recording(
    rows: dict[int, str], role: str, options: ChangeOptions, shared: bool
) -> dict[str, tuple[int, str]]:
    """One recording's rows and the names of their sites, by what the names fold to."""
    tags = _tags(options, role)
    names = _marked(rows, tags)
    if not (shared or getattr(options, role)) and len(names) < len(rows):
        names = rows
    if not names:
        raise InputError(
            "unclear_recording",
            f"No name starts or ends with {tags[0]!r}. Say with `{role}` what marks the {role} "
            f"recordings, or give an older and a newer word list. {_present(rows)}",
        )
    found: dict[str, tuple[int, str]] = {}
    for row, name in zip(names, _respelt(list(names.values()), options.pair), strict=True):
        first = found.setdefault(fold(name), (row, name))[0]
        if first != row:
            both = listed([rows[first], rows[row]])
            raise InputError("repeated_site", f"{both} are both the {role} recording of {name!r}.")
    return found


def _present(rows: Mapping[int, str]) -> str:
    """What the names are like, for a message."""
    starts = Counter(name.rpartition("_")[0] or name for name in rows.values())
    shown = [start + "_…" * (count > 1) for start, count in starts.most_common()]
    return f"The names are {listed(shown)}."
