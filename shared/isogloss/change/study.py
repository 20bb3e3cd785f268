"""A whole study of change, from word lists to models."""

import hashlib
from collections.abc import Callable, Sequence
from itertools import count, islice

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Flags
from isogloss.change.horizontal import Neighbourhood
from isogloss.change.inputs.decisions import DECISIONS, read_decisions
from isogloss.change.inputs.recordings import Recordings, find_recordings
from isogloss.change.inputs.site_facts import SiteFacts, read_site_facts
from isogloss.change.means import analyse
from isogloss.change.measuring import Observations, measure
from isogloss.change.mismatches import REASONS
from isogloss.change.notation import one_sided
from isogloss.change.regression.designs import Starts
from isogloss.change.regression.models import Modeller
from isogloss.change.regression.predictors import find_predictors
from isogloss.change.result import ChangeStudy, Findings, Names
from isogloss.errors import InputError
from isogloss.files import FileLike
from isogloss.phonetics import CostTable, WordList, priced, read_wordlist
from isogloss.phonetics.wordlists.doubts import summed_up, symbol_doubts
from isogloss.phonetics.wordlists.outlines import read_outline
from isogloss.progress import Progress, part, silent
from isogloss.schemas.changes.studies import (
    ChangeAnalysis,
    ChangeModel,
    ChangeOptions,
    ChangeSummary,
    NotationCheck,
    OneSided,
    Step,
)
from isogloss.schemas.phonetics.wordlists import CoordinateOptions

_MISMATCHES_SHOWN = 1_000


def study_change(
    *wordlists: WordList | FileLike,
    options: ChangeOptions | None = None,
    costs: CostTable | Callable[[WordList], CostTable | None] | None = None,
    sites: FileLike | None = None,
    coordinates: FileLike | None = None,
    outline: FileLike | None = None,
    site_reading: CoordinateOptions | None = None,
    decisions: FileLike | None = None,
    progress: Progress = silent,
) -> ChangeStudy:
    """Measure how dialects changed between two recordings, and model it.

    Args:
        wordlists: One that holds both recordings, or an older and a newer one. The standard is
            among their rows, or in one more.
        costs: A table, or a function such as `learn_costs` that makes one from all the word lists
            together. With neither, every operation costs 1.
        sites: A table with a row for each site: its coordinates, its group and its covariates.
        coordinates: KML or a table, if they are not in `sites`.
        outline: KML or GeoJSON, whose polygons replace the base map.
        decisions: A table with the columns `site`, `word` and `decision`, to overrule the filter.
    """
    options = options or ChangeOptions()
    if not 1 <= len(wordlists) <= 3:
        raise InputError("invalid_request", "Give one, two or three word lists.")
    lists = [each if isinstance(each, WordList) else read_wordlist(each) for each in wordlists]
    for each in lists:
        each.require_transcriptions("A study of change")
    recordings = find_recordings(lists, options)
    wordlist, reading = recordings.wordlist, site_reading or CoordinateOptions()
    facts = read_site_facts(recordings, options, sites, coordinates, reading)
    decided = read_decisions(recordings, options, decisions)
    table = costs(wordlist) if callable(costs) else costs
    whole = _Pass(recordings, facts, decided, options, table, part(progress, 0, 0.1))
    found, kept, measured, matrix = whole.found, whole.kept, whole.measured, whole.matrix
    pairs = np.column_stack([found.older, found.newer])[kept]
    symbols = one_sided(whole.forms, matrix, pairs, facts.groups, found.site[kept])
    end = 0.7 if symbols else 1
    selections = [kept] if kept.all() else [kept, np.ones_like(kept)]
    (main, *unfiltered), steps, model_notes = whole.analyse(selections, part(progress, 0.1, end))
    notation = whole.without(symbols, part(progress, end, 1)) if symbols else None

    names = Names(
        sites=recordings.sites,
        words=[wordlist.words[word] for word in recordings.words],
        forms=wordlist.forms,
        segments=[each.text for each in whole.forms.segments],
        standards=measured.standards,
        outline=facts.outline if outline is None else read_outline(outline)[0],
    )
    findings = Findings(names, found, whole.decision, kept, measured.triples)
    notes = [
        f"{each.summary.file}: {note}"
        for each in lists
        if len(each.sites) > 1
        for note in each.summary.notes
    ]
    notes += [*recordings.notes, *facts.notes, *wordlist.inventory(options).notes()]
    notes += summed_up(symbol_doubts(wordlist, options))
    notes += [*(table.summary.notes if table else []), *matrix.notes, *measured.notes, *model_notes]
    digest = hashlib.sha256("".join(each.summary.digest for each in lists).encode())
    for piece in (
        facts.digest(),
        decided.tobytes(),
        matrix.values.tobytes(),
        matrix.allowed.tobytes(),
    ):
        digest.update(piece)
    flagged = np.bincount(found.reason, minlength=len(REASONS))
    summary = ChangeSummary(
        **dict(main),
        unfiltered=unfiltered[0] if unfiltered else None,
        notation=notation,
        steps=steps,
        flagged={reason: flagged[code] for code, reason in enumerate(REASONS) if reason},
        dropped=np.count_nonzero(~kept),
        mismatches=list(islice(findings.mismatches(), _MISMATCHES_SHOWN)),
        leftovers=recordings.leftovers,
        options=options,
        costs=table.summary.source if table else "unit",
        files=[each.summary.file for each in lists],
        digest=digest.hexdigest(),
        notes=list(dict.fromkeys(notes)),
    )
    return ChangeStudy(summary, findings)


class _Pass:
    """The pairs of a study, measured and filtered under one way of reading its symbols."""

    def __init__(
        self,
        recordings: Recordings,
        facts: SiteFacts,
        decided: NDArray[np.int8],
        options: ChangeOptions,
        table: CostTable | None,
        progress: Progress,
    ) -> None:
        self._recordings, self._facts, self._decided = recordings, facts, decided
        self._options, self._table = options, table
        self.forms, self.matrix = priced(recordings.wordlist.segment(options), options, table)
        self.measured = measure(recordings, self.forms, self.matrix, progress)
        self.found = found = self.measured.observations
        self.decision = decision = decided[found.site, found.word]
        passed = (found.reason == 0) | (not options.filter)
        self.kept = np.where(decision > 0, decision == DECISIONS.index("include"), passed)

    def analyse(
        self, selections: Sequence[Flags], progress: Progress
    ) -> tuple[list[ChangeAnalysis], list[Step], list[str]]:
        """The means and the models of each selection, the comparison of models, and notes."""
        recordings, facts, options, found = self._recordings, self._facts, self._options, self.found
        progress(0, "comparing neighbours")
        near = Neighbourhood(found, facts.points, options.neighbours, self.forms, self.matrix)
        models, steps, notes = _models(
            found, selections, facts, recordings.sites, options, part(progress, 0.1, 1)
        )
        analyses = [
            analyse(recordings, facts, self.measured, near, rows, own)
            for rows, own in zip(selections, models, strict=True)
        ]
        return analyses, steps, notes

    def without(self, symbols: list[OneSided], progress: Progress) -> NotationCheck:
        """The study again, with each of some symbols read as its counterpart."""
        merge = self._options.merge | {each.symbol: each.counterpart for each in symbols}
        options = self._options.model_copy(update={"merge": merge})
        again = _Pass(self._recordings, self._facts, self._decided, options, self._table, silent)
        (merged,), steps, _ = again.analyse([again.kept], progress)
        return NotationCheck(symbols=symbols, merged=merged, steps=steps)


def _models(
    found: Observations,
    selections: Sequence[Flags],
    facts: SiteFacts,
    sites: Sequence[str],
    options: ChangeOptions,
    progress: Progress,
) -> tuple[list[list[ChangeModel]], list[Step], list[str]]:
    """The models of each selection, with the terms that the first one supports."""
    directed, notes, rounds = ~np.isnan(found.values[:, 0]), list[str](), count()
    present = np.bincount(found.site[selections[0] & directed], minlength=len(sites)) > 0
    predictors = find_predictors(facts, sites, present, options, notes)
    if not (options.models and directed.any()):
        return [[] for _ in selections], [], []

    def tick() -> None:
        progress(1 - 0.98 ** next(rounds), "fitting models")

    starts: Starts = {}
    modellers = [Modeller(found, rows, options, starts, tick) for rows in selections]
    chosen, steps = modellers[0].choose(predictors)
    models = [modeller.fit(chosen) for modeller in modellers]
    return models, steps, notes + [note for modeller in modellers for note in modeller.notes]
