"""Three-way alignments, with their columns coloured."""

from collections.abc import Sequence

import numpy as np

from isogloss.change import ChangeStudy
from isogloss.change.result import Findings
from isogloss.errors import InputError
from isogloss.reports.content import Block, Mark, Section, Table, Tone
from isogloss.reports.wording import counted, listed, quoted
from isogloss.schemas.changes.requests import ChangeReportOptions
from isogloss.schemas.phonetics.triples import Direction, TripleColumn
from isogloss.tables import fold

_EXAMPLES, _MOST = 3, 200
_SIGNS: dict[Direction, tuple[str, Tone]] = {
    "stable": ("", "plain"),
    "convergent": ("conv.", "good"),
    "divergent": ("div.", "bad"),
    "neutral": ("neutr.", "muted"),
}


def alignment_sections(study: ChangeStudy, options: ChangeReportOptions) -> list[Section]:
    """The changes that add most to each direction, or all those of the chosen site or word."""
    findings, found = study.findings, study.findings.observations
    wanted = (found.alignment >= 0) & (findings.kept | (not options.filtered))
    for name, names, codes in (
        (options.site, findings.names.sites, found.site),
        (options.word, findings.names.words, found.word),
    ):
        if name is not None:
            keys = list(map(fold, names))
            if fold(name) not in keys:
                raise InputError("unknown_name", f"The study has no site or word {name[:60]!r}.")
            wanted &= codes == keys.index(fold(name))
    rows = np.flatnonzero(wanted)
    _, first, counts = np.unique(found.alignment[rows], return_index=True, return_counts=True)
    rows = rows[first]
    weights = found.values[rows, :2] * counts[:, None]
    if options.site or options.word:
        chosen = np.argsort(-weights.sum(axis=1), kind="stable")[:_MOST]
        title = f"Alignments of {listed(filter(None, [options.word, options.site]))}"
        blocks = _tables(findings, rows[chosen], wanted) or ["No pair here has a standard form."]
        return [Section(title, blocks)]
    sections = []
    for way, weight in zip(("convergence", "divergence"), weights.T, strict=True):
        order = np.argsort(-weight, kind="stable")[: np.count_nonzero(weight)]
        each_word = np.sort(np.unique(found.word[rows[order]], return_index=True)[1])
        blocks = _tables(findings, rows[order[each_word[:_EXAMPLES]]], wanted)
        if blocks:
            blocks.append("If one of these is another word or ending, exclude it and run again.")
        sections.append(Section(f"What adds most to {way}", blocks))
    return sections


def _tables(
    findings: Findings, rows: np.typing.NDArray[np.intp], wanted: np.typing.NDArray[np.bool_]
) -> list[Block]:
    found, names = findings.observations, findings.names
    tables: list[Block] = []
    for row, columns in zip(rows, findings.columns(rows.tolist()), strict=True):
        sites = found.site[wanted & (found.alignment == found.alignment[row])]
        convergence, divergence = found.values[row, :2]
        where = listed([names.sites[site] for site in sites], 4)
        caption = (
            f"{quoted(names.words[found.word[row]])} in {where}: "
            f"convergence {convergence:.1%}, divergence {divergence:.1%}"
        )
        if (standards := len(names.standards[found.word[row]])) > 1:
            caption += f", over {counted(standards, 'standard form')}"
        tables.append(_table(columns, caption))
    return tables


def _table(columns: Sequence[TripleColumn], caption: str) -> Table:
    signs = [_SIGNS[column.direction] for column in columns]
    rows: list[list[object]] = [
        [role.title()]
        + [Mark(getattr(c, role) or "–", tone) for c, (_, tone) in zip(columns, signs, strict=True)]
        for role in ("older", "newer", "standard")
    ]
    rows.append(["Direction", *(Mark(*sign) for sign in signs)])
    return Table([""] * (len(columns) + 1), rows, caption)
