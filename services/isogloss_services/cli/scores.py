"""Corpora and evaluations, for people."""

from isogloss.schemas.models.classification import Evaluation
from isogloss.schemas.text.corpora import CorpusSummary
from isogloss_services.cli.terminal import say, table, warn


def present_corpus(corpus: CorpusSummary) -> None:
    say(
        f"Kept {corpus.kept:,} of {corpus.rows:,} rows: {corpus.empty:,} were empty, "
        f"{corpus.unlabelled:,} unlabelled and {corpus.duplicated:,} duplicated."
    )
    warn(*corpus.warnings)


def present_evaluation(scores: Evaluation) -> None:
    unit = f"samples of {scores.sample_words:,} words" if scores.sample_words else "documents"
    table(
        ["variety", "samples", "precision", "recall", "F1", "sentences declined"],
        [(v.variety, v.samples, v.precision, v.recall, v.f1, v.declined) for v in scores.varieties],
        f"Scores on {scores.samples:,} {unit} ({scores.split})",
    )
    rows = [("model", scores), ("constant answer", scores.constant)]
    rows += [("names and numbers masked", scores.masked)] if scores.masked else []
    table(["", "weighted F1", "macro F1"], [(n, s.weighted_f1, s.macro_f1) for n, s in rows])
    if scores.by_length:
        table(
            ["length", "samples", "macro F1", "calibration error", "90% coverage", "candidates"],
            [
                (
                    s.length,
                    s.samples,
                    s.macro_f1,
                    s.calibration_error,
                    s.coverage,
                    s.mean_candidates,
                )
                for s in scores.by_length
            ],
        )
    if folds := scores.cross_validation:
        spreads = {"weighted F1": folds.weighted_f1, "macro F1": folds.macro_f1}
        table(
            ["", "minimum", "mean", "maximum"],
            [(name, s.minimum, s.mean, s.maximum) for name, s in spreads.items()],
            f"Cross-validation with {folds.folds} folds",
        )
    warn(*scores.notes)
