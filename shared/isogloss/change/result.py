"""A finished study: its summary, its observations and their tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Flags
from isogloss.change.inputs.decisions import DECISIONS
from isogloss.change.measuring import MEASURES, Observations
from isogloss.change.mismatches import REASONS
from isogloss.change.triples import Triples
from isogloss.display import Tabular
from isogloss.errors import InputError
from isogloss.phonetics.wordlists.geography import Line
from isogloss.saving import load_parts, save_parts
from isogloss.schemas.base import Schema
from isogloss.schemas.changes.studies import ChangeSummary, ChangeTable, Mismatch
from isogloss.schemas.phonetics.triples import TripleColumn
from isogloss.tables import MISMATCHES, refilling, write_table
from isogloss.tables.writing import Rows


class Names(Schema):
    """What the numbers of the observations stand for."""

    sites: list[str]
    words: list[str]
    forms: list[str]
    segments: list[str]
    standards: list[list[int]]
    """The standard forms of each word."""
    outline: list[list[Line]]


@dataclass(frozen=True)
class Findings:
    """Every observation, with the filter's verdict on it and its alignment."""

    names: Names
    observations: Observations
    decision: NDArray[np.int8]
    kept: Flags
    triples: Triples

    def mismatches(self) -> Iterator[Mismatch]:
        """The pairs that were flagged or decided on."""
        found, names = self.observations, self.names
        for row in np.flatnonzero((found.reason > 0) | (self.decision > 0)):
            yield Mismatch(
                site=names.sites[found.site[row]],
                word=names.words[found.word[row]],
                older=names.forms[found.older[row]],
                newer=names.forms[found.newer[row]],
                reason=REASONS[found.reason[row]],
                decision=DECISIONS[self.decision[row]],
                kept=self.kept[row],
            )

    def columns(self, rows: Sequence[int]) -> list[list[TripleColumn]]:
        """The alignments of some observations that have a standard form."""
        return self.triples.columns(self.names.segments, self.observations.alignment[rows])


class _Stored(Schema):
    summary: ChangeSummary
    names: Names


@dataclass(frozen=True)
class ChangeStudy(Tabular):
    summary: ChangeSummary
    findings: Findings

    def table(self, name: ChangeTable = "observations") -> tuple[list[str], Rows]:
        """The columns and rows of a tidy table. Means come with the filter and then without it."""
        if name == "observations":
            return self._observations()
        if name == "mismatches":
            rows = (list(dict(each).values()) for each in self.findings.mismatches())
            return list(Mismatch.model_fields), rows
        columns = {
            "by-site": ["site", "group", "longitude", "latitude", "horizontal"],
            "by-word": ["word"],
            "by-group": ["group", "sites"],
        }[name] + ["pairs", "triples", *MEASURES]
        parts = {True: self.summary, False: self.summary.unfiltered or self.summary}
        return ["filtered", *columns], [
            [filtered, *(getattr(means, column) for column in columns)]
            for filtered, analysis in parts.items()
            for means in getattr(analysis, f"{columns[0]}s")
        ]

    def write(self, path: str | Path, name: ChangeTable = "observations") -> None:
        """Write a table as `.csv`, `.tsv`, `.xlsx` or `.jsonl`."""
        with refilling(path, MISMATCHES if name == "mismatches" else ()) as draft:
            write_table(draft, *self.table(name))

    def _observations(self) -> tuple[list[str], Rows]:
        names, found = self.findings.names, self.findings.observations

        def spelt(values: Sequence[object], codes: NDArray[Any]) -> list[object]:
            return [values[code] for code in codes.tolist()]

        places = self.summary.sites
        standards = [" / ".join(names.forms[form] for form in own) for own in names.standards]
        columns = {
            **{
                field: spelt([getattr(place, field) for place in places], found.site)
                for field in ("site", "group", "longitude", "latitude")
            },
            "word": spelt(names.words, found.word),
            "older": spelt(names.forms, found.older),
            "newer": spelt(names.forms, found.newer),
            "standard": spelt(standards, found.word),
            **dict(zip(MEASURES, found.values.T.tolist(), strict=True)),
            "reason": spelt(REASONS, found.reason),
            "decision": spelt(DECISIONS, self.findings.decision),
            "kept": self.findings.kept.tolist(),
        }
        return list(columns), zip(*columns.values(), strict=True)

    def save(self, folder: Path) -> None:
        own = self.findings
        save_parts(
            folder,
            "change",
            _Stored(summary=self.summary, names=own.names),
            **vars(own.observations),
            decision=own.decision,
            kept=own.kept,
            columns=own.triples.codes,
            lengths=own.triples.length,
            costs=own.triples.values,
        )

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored, arrays = load_parts(folder, "change", _Stored)
        names = stored.names
        ranges = {
            "site": (0, min(len(names.sites), len(stored.summary.sites))),
            "word": (0, min(len(names.words), len(names.standards))),
            "older": (0, len(names.forms)),
            "newer": (0, len(names.forms)),
            "reason": (0, len(REASONS)),
            "decision": (0, len(DECISIONS)),
            "alignment": (-1, len(arrays["lengths"])),
            "kept": (0, 2),
        }
        if arrays["lengths"].sum() != len(arrays["columns"]) or not all(
            len(arrays[name]) == len(arrays["values"]) and np.isin(arrays[name], range(*span)).all()
            for name, span in ranges.items()
        ):
            raise InputError("damaged_file", "The stored observations do not fit their study.")
        found = Observations(*(arrays[field.name] for field in fields(Observations)))
        triples = Triples(arrays["columns"], arrays["lengths"], arrays["costs"])
        return cls(
            stored.summary, Findings(names, found, arrays["decision"], arrays["kept"], triples)
        )
