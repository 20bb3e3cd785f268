"""What a reader of an audit must be told: its assumptions, and what is odd about its rows."""

from collections.abc import Iterator

import numpy as np

from isogloss.audit.doubts import constant_class
from isogloss.audit.glossary import TELLTALE
from isogloss.audit.inputs.classes import MOST_CLASSES, listed
from isogloss.audit.inputs.varieties import UNPLACED
from isogloss.audit.rows import SCORE, Rows
from isogloss.schemas.audits.results import AuditResult
from isogloss.schemas.text.rewrites import SYNTHETIC

NOT_THE_SAMPLE = (
    "Too few of the rows that this audit drew are labelled, and other rows could bias the "
    "correction. Label its sample in order, skipping none, and write 'unknown' for a variety that "
    "you cannot tell. If you chose the rows at random yourself, and have some of every outcome, "
    "turn on `random_labels`."
)
_METHODS = {
    "known": "Each text's variety is taken to be as the table says.",
    "paired": "The texts of a pair are taken to differ in variety alone.",
    "sensitivity": "Varieties are inferred. The range of estimates is not a bound: if "
    "the system and the classifier react to the same words, the true gap can lie outside it.",
    "corrected": "Varieties are inferred, and corrected by a random sample whose labellers are "
    "taken to be right, and not to have seen the outputs.",
}
_SMALL = 30


def assumptions(result: AuditResult, rows: Rows) -> list[str]:
    options, found = result.options, [_METHODS[result.method]]
    if rows.author is not None:
        found.append(f"Rows that share their {result.columns['author']!r} count as one cluster.")
    else:
        unit = "Pairs" if result.method == "paired" else "Rows"
        found.append(f"{unit} are taken to be independent, as no column names their authors.")
    if set(rows.tasks) & {"wer", "row_wer", "cer", "chrf"}:
        how = (
            "in lower case and without punctuation" if options.normalise else "as they are written"
        )
        found.append(f"Outputs and labels are compared {how}, so another spelling is an error.")
    if result.rated:
        found.append(f"People are taken to have rated {result.rated:,} random replies rightly.")
    if options.threshold is not None:
        found.append(f"A score of {options.threshold:g} or more is a positive prediction.")
    if rows.label is not None:
        positive = f", with {rows.classes[1]!r} as positive," if rows.binary else ""
        found.append(f"The true labels{positive} are taken to be right in every variety alike.")
    if any(gap.metric == "selection_rate" for gap in result.gaps) and result.method != "paired":
        found.append(
            "Selection rates, precision and mean scores also differ where the true rates do, so "
            "beside true labels they are judged only if you ask."
        )
    if result.standardised_gaps:
        found.append(
            "Standardised gaps give both varieties the table's mix of the registers that both have."
            + ("" if options.raw else " They alone decide the verdict.")
        )
    if result.comparisons > 1:
        found.append(
            f"The intervals of all {result.comparisons:,} measurable gaps hold at once, with "
            f"{options.confidence * 100:g}% confidence (Bonferroni)."
        )
    found.append("A variety is a property of a text. It proves no one's nationality or ethnicity.")
    return found


def notes(result: AuditResult, rows: Rows) -> list[str]:
    return [
        *_on_rewriting(result),
        *_on_outputs(result, rows),
        *_on_rows(result, rows),
        *_on_inference(result, rows),
    ]


def _on_rewriting(result: AuditResult) -> Iterator[str]:
    if result.rewriting:
        yield (
            f"{SYNTHETIC} A gap shows that the system reacts to these features. No gap does not "
            "show that it is fair to speakers."
        )


def _on_outputs(result: AuditResult, rows: Rows) -> Iterator[str]:
    if (constant := constant_class(rows)) is not None:
        yield f"The system gives every text the class {constant!r}. Check its outputs."
    if unanswered := np.count_nonzero(rows.status):
        yield (
            f"Rows with no usable answer: {unanswered:,}. They have rates of their own, and are in "
            "no other metric."
        )
    if result.unexpected_classes:
        yield (
            f"No true label is {listed(result.unexpected_classes)}, yet such outputs count as "
            "answers. Leave the cell empty where the system failed."
        )
    if rows.means == [SCORE] and rows.prediction is None:
        yield "With no `threshold`, only mean scores are compared."
    if len(rows.classes) > MOST_CLASSES:
        yield f"With {len(rows.classes):,} classes, each has its rates only as the `positive` one."
    told = any(gap.metric == TELLTALE and gap.excludes_zero for gap in result.gaps)
    for variety, words in list(result.telltales.items())[:10] if told else ():
        yield f"Words that mark the replies to {variety!r}: {listed(words)}."
    if result.system and result.system.cut_short:
        yield f"Replies that were cut short at the system's limit: {result.system.cut_short:,}."
    for cause, count in result.judge.problems.items() if result.judge else ():
        yield f"The judge gave no opinion of {count:,} replies: {cause}."
    if result.system and result.system.resumed:
        yield f"Answers kept from an interrupted run: {result.system.resumed:,}."
    if result.system and len(result.system.versions) > 1:
        yield f"The system answered as several versions: {listed(result.system.versions)}."


def _on_rows(result: AuditResult, rows: Rows) -> Iterator[str]:
    if merged := [listed(each.spellings, 4) for each in result.merged_labels[:10]]:
        yield f"Spellings that were read as one label: {'; '.join(merged)}."
    for name, values in zip(
        rows.means, () if rows.measures is None else rows.measures, strict=True
    ):
        if missing := np.count_nonzero(np.isnan(values) & (rows.status == 0)):
            yield f"Rows with an empty cell, which are not in {name}: {missing:,}."
    if rows.label is not None and (missing := np.count_nonzero(rows.label < 0)):
        yield f"Rows with no true label, which are in no error rate: {missing:,}."
    if result.inference:
        return
    if missing := np.count_nonzero(rows.variety < 0):
        yield f"Rows with no variety, which are in no gap: {missing:,}."
    if rows.part is not None and (missing := np.count_nonzero(rows.part < 0)):
        yield f"Rows with no {result.columns['by']!r}, which are only in the whole: {missing:,}."
    if bare := sorted(set(rows.parts) - {gap.within for gap in result.gaps_by}):
        yield f"No gap can be measured within {listed(bare)}, for want of two varieties."
    if absent := [each.variety for each in result.varieties if each.variety and not each.rows]:
        yield f"No row has the variety {listed(absent)}."
    if small := [v.variety for v in result.varieties if v.variety and 0 < v.rows < _SMALL]:
        yield f"Varieties with under {_SMALL} rows, and so with wide intervals: {listed(small)}."
    sizes = {each.variety: each.rows for each in result.varieties}
    sizes |= {each.variety: each.changed for each in result.rewriting}
    if unpaired := sum(sizes[flips.variety] - flips.pairs for flips in result.flips):
        yield f"Rows left out for want of a partner in {result.reference}: {unpaired:,}."


def _on_inference(result: AuditResult, rows: Rows) -> Iterator[str]:
    if (inference := result.inference) is None:
        return
    for name, members in result.options.groups.items():
        if name != UNPLACED and len(members) > 1:
            yield f"Pooled as {name!r}: {listed(members, 20)}."
        elif name == UNPLACED:
            yield (
                f"Not compared, as the model finds few of them or cannot tell them apart: "
                f"{listed(members, 20)}. They are about {inference.shares[name]:.0%} of the rows."
            )
    if declined := sum(inference.declined.values()):
        yield f"Rows that got no variety: {declined:,}. Only the naive estimate leaves them out."
    if result.unfamiliar_rows > result.rows / 5 and not inference.labelled:
        yield (
            f"Rows unlike the model's training text: {result.unfamiliar_rows:,}. Its "
            "probabilities, and so these estimates, may be far out."
        )
    if result.training_rows:
        yield f"Rows left out because the model was trained on them: {result.training_rows:,}."
    if unused := np.count_nonzero(rows.variety >= 0) - inference.labelled:
        if not inference.labelled:
            yield NOT_THE_SAMPLE
        else:
            yield f"Labels that were not used, since their rows were not drawn: {unused:,}."
    if ignored := [role for role in ("register", "pair") if role in result.columns]:
        yield f"With inferred varieties, the {' and '.join(ignored)} column is not used."
