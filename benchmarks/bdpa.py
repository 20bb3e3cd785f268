"""The Benchmark Database for Phonetic Alignments (List & Prokić 2014), and accuracy on it."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations, groupby
from pathlib import Path

from benchmarks.harness import DATA
from isogloss.phonetics import align_pairs, learn_costs, priced, read_wordlist, segment
from isogloss.phonetics.alignment.multiple import multiple_alignment
from isogloss.schemas.phonetics.alignments import AlignOptions
from isogloss.schemas.phonetics.costs import PmiOptions
from isogloss.tables import write_table

FOLDER = DATA / "phonetic/bdpa/msa"
MARKS = AlignOptions(stress=True, boundaries=True)
Row = tuple[str, ...]


@dataclass(frozen=True)
class Gold:
    """One multiple alignment."""

    name: str
    held_out: bool
    varieties: list[str]
    rows: list[Row]

    def distinct(self) -> list[Row]:
        """Its first 20 different sequences."""
        distinct: dict[str, Row] = {}
        for row in self.rows:
            distinct.setdefault(form(row), row)
        return list(distinct.values())[:20]

    def pairs(self) -> list[tuple[Row, Row]]:
        return list(combinations(self.distinct(), 2))


def form(row: Row) -> str:
    return " ".join(segment for segment in row if segment != "-")


def read(folder: Path) -> dict[str, list[Gold]]:
    """The alignments of each subset. Every second file of a subset, by number, is held out."""
    subsets = defaultdict(list)
    for path in sorted(folder.glob("*.msa"), key=lambda path: int(path.stem.split("_")[1])):
        subset, _, *lines = path.read_text("utf-8").strip().split("\n")
        rows = [line.split("\t") for line in lines if not line.startswith(("LOCAL", "SWAPS"))]
        files = subsets[subset]
        names = [row[0].rstrip(".") for row in rows]
        files.append(Gold(path.stem, len(files) % 2 == 1, names, [tuple(r[1:]) for r in rows]))
    return dict(subsets)


def shape(columns: list[tuple[bool, bool]]) -> list[tuple[bool, bool]]:
    """Which side each column fills, whatever the order of adjacent insertions and deletions."""
    runs = groupby(filter(any, columns), key=all)
    return [column for _, run in runs for column in sorted(run)]


def gold_shape(first: Row, second: Row) -> list[tuple[bool, bool]]:
    return shape([(a != "-", b != "-") for a, b in zip(first, second, strict=True)])


def learned(files: list[Gold], scratch: Path):
    """PMI costs from the bare forms of some alignments, with no gaps."""
    rows = [(v, g.name, form(r)) for g in files for v, r in zip(g.varieties, g.rows, strict=True)]
    write_table(scratch / "forms.tsv", ["site", "word", "segments"], rows)
    options = PmiOptions(stress=True, boundaries=True)
    return learn_costs(read_wordlist(scratch / "forms.tsv"), options)


def pairwise(files: list[Gold], table=None, options=MARKS, aligner=align_pairs) -> list[bool]:
    """Whether each pair is aligned exactly."""
    right = []
    for gold in files:
        if pairs := gold.pairs():
            texts = list(dict.fromkeys(map(form, gold.rows)))
            sides = ([texts.index(form(row)) for row in side] for side in zip(*pairs, strict=True))
            paths = aligner(
                *priced(segment(texts, options, segmented=True), options, table), *sides
            )
            for k, pair in enumerate(pairs):
                found = [(a, b) for a, b in (paths.columns(k) > 0).tolist()]
                right.append(shape(found) == gold_shape(*pair))
    return right


def multiple(files: list[Gold], table) -> list[bool]:
    """The same for each pair of rows in the multiple alignment of each word."""
    right = []
    for gold in files:
        texts = list(map(form, gold.distinct()))
        found = multiple_alignment(texts, segment(texts, MARKS, segmented=True), MARKS, table)
        rows = [tuple("-" if each is None else "x" for each in row) for row in found.rows]
        for ours, theirs in zip(combinations(rows, 2), gold.pairs(), strict=True):
            right.append(gold_shape(*ours) == gold_shape(*theirs))
    return right
