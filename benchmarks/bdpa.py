"""The Benchmark Database for Phonetic Alignments (List & Prokić 2014), and accuracy on it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations, groupby
from pathlib import Path

from isogloss.phonetics import align_pairs, cost_matrix, learn_costs, read_wordlist, segment
from isogloss.phonetics.alignment.consensus import align_by_consensus
from isogloss.schemas.phonetics.alignments import AlignOptions
from isogloss.schemas.phonetics.costs import PmiOptions
from isogloss.tables import write_table

Row = tuple[str, ...]


@dataclass(frozen=True)
class Gold:
    """One multiple alignment."""

    name: str
    held_out: bool
    varieties: list[str]
    rows: list[Row]

    def pairs(self) -> list[tuple[Row, Row]]:
        """All pairs among its first 20 different sequences."""
        distinct: dict[str, Row] = {}
        for row in self.rows:
            distinct.setdefault(form(row), row)
        return list(combinations(list(distinct.values())[:20], 2))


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


def accuracy(
    folder: Path, scratch: Path, costs: str, halves: tuple[bool, ...] = (True, False)
) -> dict[bool, tuple[int, int]]:
    """The pairs aligned exactly, and all pairs, in the files that are held out and in the others.

    `costs` is `plain`, `sensitive`, `pmi`, or `consensus` for PMI with a word's other forms.
    Each subset's costs are learned from its bare forms, with no gaps.
    """
    marks = {"stress": True, "boundaries": True}
    options = AlignOptions(method="plain" if costs == "plain" else "sensitive", **marks)
    aligner = align_by_consensus if costs == "consensus" else align_pairs
    right, seen = Counter[bool](), Counter[bool]()
    for subset, files in read(folder).items():
        table = None
        if costs in ("pmi", "consensus"):
            path = scratch / f"{subset}.tsv"
            rows = [
                (v, g.name, form(r))
                for g in files
                for v, r in zip(g.varieties, g.rows, strict=True)
            ]
            write_table(path, ["site", "word", "segments"], rows)
            table = learn_costs(read_wordlist(path), PmiOptions(**marks))
        for gold in files:
            if gold.held_out not in halves or not (pairs := gold.pairs()):
                continue
            texts = list(dict.fromkeys(map(form, gold.rows)))
            forms = segment(texts, options, segmented=True)
            sides = ([texts.index(form(row)) for row in side] for side in zip(*pairs, strict=True))
            paths = aligner(forms, cost_matrix(forms.segments, options, table), *sides)
            for k, pair in enumerate(pairs):
                found = [(a, b) for a, b in (paths.columns(k) > 0).tolist()]
                right[gold.held_out] += shape(found) == gold_shape(*pair)
            seen[gold.held_out] += len(pairs)
    return {half: (right[half], seen[half]) for half in seen}
