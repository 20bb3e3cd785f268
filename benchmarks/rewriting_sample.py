"""Writes a shuffled sample of edits to be judged, and a key that says what made each.

python -m benchmarks.rewriting_sample SEED FOLDER

An edit is wrong if it changes the meaning, or if the result is no feature of the variety. In
`problems.csv`, isogloss's edits of word problems are mixed with Multi-VALUE's.
"""

import gzip
import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from benchmarks.harness import DATA
from isogloss.rewriting import list_varieties, rewrite
from isogloss.schemas.text.rewrites import RewriteOptions
from isogloss.tables import open_table, write_table

_CORPORA = ("reddit-2013", "worldwide-newswire", "ud-everyday", "official-texts", "blogs")
_PER_RULE, _PER_SYSTEM, _CONTEXT = 10, 100, 40

Item = tuple[str, int, str]
"""What made an edit, how many edits that made in all, and the edit in its context."""


def _shown(before: str, old: str, new: str, after: str) -> str:
    return " ".join(f"{before[-_CONTEXT:]}[{old}→{new}]{after[:_CONTEXT]}".split())


def by_rule(language: str, texts: list[str], draw: random.Random) -> Iterator[Item]:
    into = [each.code for each in list_varieties().varieties if each.language == language]
    found = defaultdict(set)
    for text, own in zip(texts, rewrite(texts, RewriteOptions(into=into)), strict=True):
        for edit in (edit for each in own for edit in each.edits):
            found[edit.rule].add(
                _shown(text[: edit.start], edit.before, edit.after, text[edit.end :])
            )
    for rule, edits in sorted(found.items()):
        for edit in draw.sample(sorted(edits), min(_PER_RULE, len(edits))):
            yield f"{language} {rule}", len(edits), edit


def beside_multi_value(problems: dict[str, str], draw: random.Random) -> Iterator[Item]:
    """Both systems' edits are found by comparing words, so that they look alike."""
    with open_table(DATA / "audit/redial-math/multi-value.csv") as table:
        theirs = [
            (problems[p], text)
            for _, (p, density, text) in table
            if density == "0.25" and p in problems
        ]
    ours = rewrite(list(problems.values()), RewriteOptions(into=["US-AAE"]))
    systems = {
        "Multi-VALUE": theirs,
        "isogloss": [
            (text, own[0].text) for text, own in zip(problems.values(), ours, strict=True)
        ],
    }
    for system, pairs in systems.items():
        edits = []
        for old, new in ((old.split(), new.split()) for old, new in pairs):
            for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
                if kind != "equal":
                    before, gone, come, after = map(
                        " ".join, (new[:c], old[a:b], new[c:d], new[d:])
                    )
                    edits.append(_shown(f"{before} ", gone, come, f" {after}"))
        yield from ((system, len(edits), edit) for edit in draw.sample(edits, _PER_SYSTEM))


def paragraphs(language: str) -> list[str]:
    found = []
    for path in filter(
        Path.exists, (DATA / "text" / name / f"{language}.jsonl.gz" for name in _CORPORA)
    ):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            records = (record for record in map(json.loads, file) if record["variety"] != "NG-PCM")
            found += [line for record in records for line in record["text"].split("\n")]
    return [line for line in found if 15 < len(line) < 1_500]


def word_problems() -> dict[str, str]:
    with open_table(DATA / "audit/redial-math/pairs.csv") as table:
        return {row[0]: row[3] for _, row in table if row[1] == "standard"}


def write(name: Path, items: list[Item], draw: random.Random) -> None:
    numbered = list(enumerate(draw.sample(items, len(items)), 1))
    write_table(f"{name}.csv", ["number", "edit", "wrong"], ([n, i[2], ""] for n, i in numbered))
    write_table(
        f"{name}-key.csv", ["number", "source", "edits"], ([n, *i[:2]] for n, i in numbered)
    )


if __name__ == "__main__":
    chance, folder = random.Random(sys.argv[1]), Path(sys.argv[2])
    write(folder / "problems", list(beside_multi_value(word_problems(), chance)), chance)
    for code in ("en", "pt", "es", "de", "fr"):
        write(folder / code, list(by_rule(code, paragraphs(code), chance)), chance)
