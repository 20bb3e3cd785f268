"""Corpora and evaluations, for people."""

from isogloss.schemas.models.classification import Evaluation, UnseenScore
from isogloss.schemas.text.corpora import CorpusSummary
from isogloss_services.cli.terminal import say, table, warn


def present_corpus(corpus: CorpusSummary) -> None:
    kept = f"Kept {corpus.kept:,} of {corpus.rows:,} rows"
    title = f"{kept} ({corpus.losses})" if corpus.losses else kept
    if corpus.varieties:
        table(*corpus.counts, title)
    else:
        say(f"{title}.")
    warn(*corpus.warnings)


def present_unseen(scores: list[UnseenScore]) -> None:
    rows = [(s.length, s.samples, s.accuracy, s.masked_accuracy, s.coverage) for s in scores]
    columns = ["length", "samples", "accuracy", "names masked", "90% coverage"]
    table(columns, rows, "On a source that was left out of training")


def present_evaluation(scores: Evaluation) -> None:
    if own := scores.rows:
        table(
            ["", "accuracy", "macro F1", "calibration error", "90% coverage"],
            [
                ("model", own.accuracy, own.macro_f1, own.calibration_error, own.coverage),
                ("constant answer", None, own.constant.macro_f1, None, None),
                *((variety, None, f1, None, None) for variety, f1 in own.f1.items()),
            ][: None if scores.sample_words else 2],
            f"Scores on your own rows ({own.samples:,}, typically of {own.median_words:,} words)",
        )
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
        table(
            ["", "minimum", "mean", "maximum"],
            [(name, s.minimum, s.mean, s.maximum) for name, s in folds.spreads.items()],
            f"Cross-validation with {folds.folds} folds",
        )
    warn(*scores.notes)
