"""Turns an audit's cells into arrays."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from isogloss import limits
from isogloss.arrays import Codes, Flags, Floats
from isogloss.audit.inputs.classes import MOST_CLASSES, listed, read_classes, yes_or_no
from isogloss.audit.inputs.columns import REPLY_ROLES, STATUS
from isogloss.audit.inputs.probabilities import Inferred
from isogloss.audit.inputs.rewritten import marked_synthetic
from isogloss.audit.inputs.tallies import chosen_tasks, refuse_sentences, with_tallies
from isogloss.audit.inputs.varieties import (
    chosen_varieties,
    code_varieties,
    pooled,
    refuse_strays,
    require_members,
)
from isogloss.audit.rows import SCORE, STATUSES, Rows
from isogloss.errors import InputError
from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.tables import MergedLabel
from isogloss.tables import Columns, fold, parse_number

_LARGEST = 1e50
"""Numbers past this overflow when their moments are taken."""


@dataclass
class Reader:
    table: Columns
    columns: dict[str, str]
    """The column for each role."""
    options: AuditOptions
    merged: list[MergedLabel] = field(default_factory=list)
    unexpected: list[str] = field(default_factory=list)

    def cells(self, role: str) -> list[str]:
        return self.table[self.columns[role]]

    def keep(self, kept: Flags) -> None:
        """Leave the other rows out."""
        places = np.flatnonzero(kept).tolist()
        cells = {name: [column[at] for at in places] for name, column in self.table.cells.items()}
        self.table = replace(self.table, rows=[self.table.rows[at] for at in places], cells=cells)

    def add(self, outputs: dict[str, list[str]]) -> None:
        """Take a system's outputs as columns, named by their roles."""
        for role, cells in outputs.items():
            self.columns[role] = f"system {role}" if role in self.table.cells else role
            self.table.cells[self.columns[role]] = cells
        self.table = replace(self.table, decimal=".")

    def tasks(self) -> list[str]:
        """The task metrics, if the labels are text or tags and not classes."""
        known = "label" in self.columns and "variety" in self.columns
        return chosen_tasks(self.cells("label"), self.options) if known else []

    def classes(self) -> list[str]:
        """The true labels for a system to choose from. Many numbers are answers to problems."""
        labels = self.cells("label") if "label" in self.columns else []
        names = set(labels) - {""}
        if len(names) > MOST_CLASSES and all(parse_number(name) is not None for name in names):
            return []
        return labels

    def described(self, inferred: Inferred | None) -> Rows:
        """All that is known of the rows before the system has answered."""
        options, first = self.options, inferred.varieties if inferred else []
        given = self.cells("variety") if "variety" in self.columns else [""] * len(self.table)
        cells = pooled(given, inferred.groups if inferred else options.groups)
        if inferred is None:
            require_members(options.groups, list(dict.fromkeys(given)))
        elif "variety" in self.columns:
            refuse_strays(self.table, self.columns["variety"], cells, [*first, *options.compare])
        varieties, variety = code_varieties(cells, first, options.compare, self.merged)
        rows = Rows(
            np.array(self.table.rows, np.int64),
            varieties,
            variety,
            np.zeros(len(variety), np.int8),
            register=self._codes("register"),
            author=self._codes("author"),
            pair=self._codes("pair"),
            cells={
                role: self.cells(role) for role in ("id", "text", "pair") if role in self.columns
            },
        )
        if rows.register is not None:
            fix = "Name another column with `register_column`, or set it to '' for none."
            limits.check(int(rows.register.max()) + 1, limits.REGISTERS, "registers", fix)
        if "by" in self.columns:
            part, labels = self.table.labels(self.columns["by"])
            fix = "Name a column with fewer values in `by`."
            limits.check(len(labels), limits.REGISTERS, f"values of {self.columns['by']!r}", fix)
            rows = replace(rows, parts=labels.names, part=part)
        if rows.author is not None:
            alone = rows.author < 0
            rows.author[alone] = rows.author.max() + 1 + np.arange(alone.sum())
        if inferred is None:
            self._check_pairs(rows)
            return marked_synthetic(rows, self.table, self.columns)
        found = {
            name: getattr(inferred, name) for name in ("probabilities", "likeliest", "declined")
        }
        return replace(rows, **found)

    def with_outputs(self, rows: Rows) -> Rows:
        """A row with no output is one that the system failed on."""
        status = self._statuses()
        if "prediction" in self.columns and rows.probabilities is None and (tasks := self.tasks()):
            rows = replace(rows, status=status)
            return with_tallies(rows, self.table, self.columns, tasks, self.options.normalise)
        numbers = {SCORE: self._numbers("score")} if "score" in self.columns else {}
        for name in self.options.measure:
            metric = f"mean_{self.columns[f'measure {name}']}"
            metric += "_measure" if fold(metric) == SCORE else ""  # that name is the score's own
            numbers[metric] = self._numbers(f"measure {name}")
        blank = np.logical_and.reduce([np.isnan(column) for column in numbers.values()] or [False])
        if numbers:
            rows = replace(rows, means=list(numbers), measures=np.array(list(numbers.values())))
        if "weight" in self.columns:
            rows = replace(rows, weight=self._weights(blank))
        if "prediction" in self.columns or self.options.threshold is not None:
            rows = self._with_classes(rows, numbers.get(SCORE))
            assert rows.prediction is not None
            blank = rows.prediction < 0
        elif "label" in self.columns and numbers:
            raise InputError(
                "threshold_needed",
                f"The true classes in {self.columns['label']!r} cannot be compared with numbers. "
                "Give a `threshold` for the scores, or name a column of classes with `prediction`.",
            )
        if "reply" in self.columns:
            free = rows.prediction is None and not numbers
            if free and "label" in self.columns and "expected" not in self.columns:
                self.columns["expected"] = self.columns.pop("label")
            roles = [role for role in REPLY_ROLES if role in self.columns]
            rows = replace(rows, cells=rows.cells | {role: self.cells(role) for role in roles})
            blank = ~np.array(self.cells("reply"), bool) if free else blank
        status[blank & (status == 0)] = STATUSES.index("failed")
        if (status == STATUSES.index("failed")).all():
            raise InputError("no_outputs", f"No row of {self.table.file} has an output.")
        return replace(rows, status=status)

    def with_opinions(self, rows: Rows) -> Rows:
        if "judge_says" not in self.columns or rows.probabilities is not None:
            return rows
        opinion = yes_or_no(self.table, self.columns["judge_says"])
        cells = rows.cells | {"judge_says": self.cells("judge_says")}
        return replace(rows, opinion=opinion, rating=np.full(len(rows), -1, np.int8), cells=cells)

    def _with_classes(self, rows: Rows, scores: Floats | None) -> Rows:
        label, given = (
            (self.columns[role], self.cells(role)) if role in self.columns else None
            for role in ("label", "prediction")
        )
        if label and given and not self.options.metric and not self.options.positive:
            refuse_sentences(label[1], label[0])
        classes = read_classes(label, given, self.options)
        self.merged += classes.merged
        self.unexpected = classes.unexpected[:100]
        prediction, threshold = classes.prediction, self.options.threshold
        if threshold is not None and scores is not None:
            present = scores[~np.isnan(scores)]
            if len(present) and present.min() >= 0 and present.max() <= 1 < threshold:
                raise InputError(
                    "bad_threshold", f"The scores run from 0 to 1, so none reaches {threshold:g}."
                )
            prediction = np.where(np.isnan(scores), -1, scores >= threshold).astype(np.int32)
        elif prediction is None:
            raise InputError("no_scores", "The system gives no scores, so it takes no `threshold`.")
        return replace(
            rows,
            classes=classes.names,
            binary=classes.binary,
            label=classes.label,
            prediction=prediction,
        )

    def _statuses(self) -> NDArray[np.int8]:
        if STATUS not in self.columns:
            return np.zeros(len(self.table), np.int8)
        codes, found = self.table.labels(self.columns[STATUS])
        if odd := [name for name in found.names if fold(name) not in STATUSES]:
            message = f"The column {STATUS!r} has {listed(odd)}, and takes {listed(STATUSES)}."
            raise InputError("unknown_status", message)
        return np.array([*(STATUSES.index(fold(name)) for name in found.names), 0], np.int8)[codes]

    def _codes(self, role: str) -> Codes | None:
        if role not in self.columns:
            return None
        if role == "register":
            codes, labels = self.table.labels(self.columns[role])
            self.merged += labels.merged()
        else:  # ids, of which there may be millions
            ids = list(map(str.casefold, self.cells(role)))
            known = {name: code for code, name in enumerate(dict.fromkeys(["", *ids]), -1)}
            codes = np.fromiter(map(known.__getitem__, ids), np.int32, len(ids))
        return codes if codes.max() >= 0 else None

    def _numbers(self, role: str) -> Floats:
        numbers = self.table.numbers(self.columns[role])
        self._refuse(np.abs(numbers) > _LARGEST, role, "is too large to average")
        return numbers

    def _weights(self, blank: Flags) -> Floats:
        weights = self._numbers("weight")
        self._refuse(~(weights >= 0) & ~blank, "weight", "is not a weight of 0 or more")
        return np.nan_to_num(weights)

    def _check_pairs(self, rows: Rows) -> None:
        if rows.pair is None:
            return
        variety = rows.variety
        if self.options.groups:  # only the reference must not have several texts in a pair
            own, _ = self.table.labels(self.columns["variety"])
            variety = np.where(variety == chosen_varieties(rows, self.options)[0], 0, own + 1)
        keys = rows.pair.astype(np.int64) * (int(variety.max()) + 1) + variety
        repeated = (rows.pair >= 0) & (rows.variety >= 0)
        keys[~repeated] = -1
        repeated[np.unique(keys, return_index=True)[1]] = False
        problem = "has a text in that variety already. A pair takes one of each"
        self._refuse(repeated, "pair", problem)

    def _refuse(self, wrong: Flags, role: str, problem: str) -> None:
        if wrong.any():
            place = self.table.place(self.columns[role], int(wrong.argmax()))
            raise InputError("bad_cell", f"{place} {problem}.")
