"""An audit from start to finish."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from isogloss.arrays import Flags
from isogloss.audit.analysis import analyse
from isogloss.audit.caveats import NOT_THE_SAMPLE
from isogloss.audit.inputs import probabilities
from isogloss.audit.inputs.columns import TableLike, read_columns, with_answers
from isogloss.audit.inputs.labelling import read_sample
from isogloss.audit.inputs.reading import Reader
from isogloss.audit.inputs.regions import regrouped
from isogloss.audit.inputs.rewritten import with_rewrites
from isogloss.audit.inputs.varieties import chosen_varieties
from isogloss.audit.judging import SAMPLE_COLUMNS, opinions, sample_to_rate
from isogloss.audit.rows import Rows
from isogloss.audit.statistics.metrics import chosen_metrics
from isogloss.audit.statistics.sampling import SAMPLE_SIZE, Draw
from isogloss.display import Tabular
from isogloss.errors import ConflictError, InputError
from isogloss.files import FileLike
from isogloss.progress import Progress, part, silent
from isogloss.schemas.audits.options import AuditOptions, CorrectionOptions
from isogloss.schemas.audits.results import AuditInput, AuditResult
from isogloss.schemas.base import checked, narrowed
from isogloss.tables import SAMPLE, refilling, write_table

if TYPE_CHECKING:
    from isogloss.audit.systems.calling import Caller
    from isogloss.audit.systems.functions import Function
    from isogloss.schemas.models.classification import Prediction

_RESULT = "audit.json"


@dataclass(frozen=True)
class Audit(Tabular):
    """A result, with the rows that it came from."""

    main_table = "gaps"

    result: AuditResult
    rows: Rows

    @property
    def settled_options(self) -> AuditOptions:
        """Its options, with the reference that it chose."""
        return self.result.options.model_copy(update={"reference": self.result.reference})

    def write_sample(self, path: str | Path, size: int = SAMPLE_SIZE) -> None:
        """Write the next rows to label, with no outcome and an empty last column.

        Labels that were typed into the file before stay in it.
        """
        rows, options = self._sampled_rows(), self.result.options
        if rows.rating is not None:
            reference = rows.varieties.index(self.result.reference)
            with refilling(path, SAMPLE) as draft:
                write_table(draft, SAMPLE_COLUMNS, sample_to_rate(rows, reference, options, size))
            return
        draw = Draw.of(rows, chosen_metrics(rows, options), options.seed)
        shown = [name for name in ("id", "text") if name in rows.cells]
        lines = (
            [rows.numbers[at], *(rows.cells[name][at] for name in shown), ""]
            for at in draw.next(rows.variety >= 0, size)
        )
        with refilling(path, SAMPLE) as draft:
            write_table(draft, ["row", *shown, "variety"], lines)

    def corrected(
        self,
        sample: FileLike,
        options: CorrectionOptions | None = None,
        progress: Progress = silent,
    ) -> Self:
        """A new audit that uses the labels in a sample, and any that it has already."""
        options = options or CorrectionOptions()
        rows = read_sample(self._sampled_rows(), sample, options, self.result.options.groups)
        found = replace(self, rows=rows).judged(progress, random_labels=options.random_labels)
        if found.result.method != "corrected" and not found.result.rated:
            raise InputError("not_the_sample", NOT_THE_SAMPLE)
        return found

    def judged(self, progress: Progress = silent, **changes: Any) -> Self:
        """The same rows, with other fields of `Judging`, such as a `reference` or `tolerance`."""
        read = {name: getattr(self.result, name) for name in AuditInput.model_fields}
        options = read["options"] = checked(AuditOptions, dict(self.settled_options) | changes)
        rows = (
            _marked(self.rows, options) if changes.keys() & {"reference", "compare"} else self.rows
        )
        return replace(self, result=analyse(rows, AuditInput(**read), progress), rows=rows)

    def write_answers(self, path: str | Path) -> None:
        """Write the table with the system's answers, which can be audited without asking again."""
        if self.result.system is None and self.result.judge is None:
            raise ConflictError("no_answers", "This audit called no system, so it has no answers.")
        cells = self.rows.cells
        write_table(path, list(cells), zip(*cells.values(), strict=True))

    def save(self, folder: str | Path) -> None:
        """Write plain arrays and JSON."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        self.rows.save(Path(folder))
        Path(folder, _RESULT).write_bytes(self.result.model_dump_json().encode())

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        rows = Rows.load(Path(folder))
        return cls(AuditResult.model_validate_json(Path(folder, _RESULT).read_bytes()), rows)

    def _sampled_rows(self) -> Rows:
        if self.rows.probabilities is None and self.rows.rating is None:
            raise ConflictError(
                "varieties_known", "This audit's varieties are known, so it needs no sample."
            )
        return self.rows


def audit(
    table: TableLike,
    options: AuditOptions | None = None,
    progress: Progress = silent,
    *,
    system: "Caller | Function | None" = None,
    judge: "Caller | Function | None" = None,
    classify: "Callable[[list[str]], Iterable[Prediction]] | None" = None,
    trained_on: Callable[[list[str]], Flags] | None = None,
) -> Audit:
    """Measure each variety's gaps to a reference, and judge them against a tolerance.

    Args:
        table: A file, or columns by name.
        system: Gives the outputs, if the table has only texts. A function takes a list of texts
            or one text, and gives for each a class, a score, scores by class or a reply.
        judge: Gives an opinion of each reply. A function gives whether a reply is at fault.
        classify: Infers varieties, as a model's `predict` does.
        trained_on: Says which texts the classifier has learned from. They are left out.

    Example:
        >>> table = {"variety": ["a", "b"] * 100, "prediction": [0, 1] * 100}
        >>> audit(table).result.gaps[0].difference
        1.0
    """
    options = options or AuditOptions()
    read = 0.05 if system or classify or judge else 0.7
    classified = read if not classify else 0.15 if system else 0.9
    answered = (0.5 if judge else 0.95) if system else classified
    judged = 0.95 if judge else answered
    columns = read_columns(
        table, options, part(progress, 0, read), asks=bool(system), classifies=bool(classify)
    )
    if options.rewrite:
        columns = with_rewrites(*columns, options, part(progress, read, read))
    reader = Reader(*columns, options)
    training_rows = _leave_out(reader, trained_on) if classify and trained_on else 0

    inferred = None
    if classify:
        texts, step = reader.cells("text"), part(progress, read, classified)
        inferred = probabilities.from_predictions(classify(texts), len(texts), step)
        options = reader.options = regrouped(options, inferred)
    elif options.probability:
        inferred = probabilities.from_columns(reader.table, reader.columns, options)
    inferred = inferred and inferred.pooled(options.groups)
    rows, columns_read, record = reader.described(inferred), dict(reader.columns), None
    reference, _ = chosen_varieties(rows, options)  # so that a slip is found before any call

    if system:
        twice = [] if rows.pair is None else np.flatnonzero(rows.variety == reference).tolist()
        step = part(progress, classified, answered)
        if reader.tasks():
            outputs, record = _caller(system).ask_for_text(reader.cells("text"), options.seed, step)
        else:
            outputs, record = _caller(system).ask(
                reader.cells("text"), reader.classes(), options, step, twice
            )
        reader.add(outputs)
    rows, judge_record = _marked(reader.with_outputs(rows), options), None
    if judge:
        step = part(progress, answered, judged)
        said, judge_record = opinions(_caller(judge), rows, reference, options, step)
        reader.add({"judge_says": said})
    rows = reader.with_opinions(rows)
    if system or judge:
        rows = replace(rows, cells=with_answers(reader.table, reader.columns))
    found = AuditInput(
        file=reader.table.file,
        columns=columns_read,
        classes=rows.classes,
        unexpected_classes=reader.unexpected,
        merged_labels=reader.merged,
        training_rows=training_rows,
        unfamiliar_rows=inferred.unfamiliar if inferred else 0,
        system=record,
        judge=judge_record,
        options=narrowed(options, AuditOptions),
    )
    result = analyse(rows, found, part(progress, judged, 1))
    texts_needed = (
        system or rows.tasks or inferred or rows.pair is not None or "reply" in rows.cells
    )
    return Audit(result, rows if texts_needed else replace(rows, cells={}))


def _caller(system: "Caller | Function") -> "Caller":
    from isogloss.audit.systems.calling import Caller

    return system if isinstance(system, Caller) else Caller(system)


def _marked(rows: Rows, options: AuditOptions) -> Rows:
    if "reply" not in rows.cells:
        return rows
    from isogloss.audit.replies.marking import marked

    return marked(rows, *chosen_varieties(rows, options))


def _leave_out(reader: Reader, trained_on: Callable[[list[str]], Flags]) -> int:
    seen = trained_on(reader.cells("text"))
    if seen.all():
        raise InputError(
            "trained_on_audit",
            "The model was trained on every one of these texts, so its probabilities would be too "
            "sure. Train it on other text, or give true varieties with `variety` and no model.",
        )
    if seen.any():
        reader.keep(~seen)
    return int(np.count_nonzero(seen))
