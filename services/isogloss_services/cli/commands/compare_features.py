"""Score the paper's six feature sets on one corpus, side by side.

They are function words, the grammars CxG-1 and CxG-2, and word unigrams, bigrams and trigrams.
FILES are as for `train`.
"""

from typing import Any

import click

from isogloss.schemas.models.comparison_requests import ComparedGrammars, StoredComparison
from isogloss.schemas.models.comparisons import Candidate, FeatureComparisonOptions
from isogloss.schemas.text.corpora import CorpusOptions
from isogloss_services.cli.flags import Sectioned, flags
from isogloss_services.cli.session import Session, name_option, with_job_session
from isogloss_services.cli.terminal import say, table, warn


@click.command(cls=Sectioned)
@click.argument("files", nargs=-1)
@name_option
@click.option("--corpus", help="Compare on this stored corpus, in place of files.")
@flags(FeatureComparisonOptions)
@flags(ComparedGrammars, "grammars")
@flags(CorpusOptions, "reading")
@with_job_session
def command(
    session: Session,
    files: tuple[str, ...],
    options: dict[str, Any],
    grammars: dict[str, Any],
    **rest: Any,
) -> None:
    job = session.client.comparisons.feature_sets(*files, **options, **grammars, **rest)
    session.show(session.wait(job), _present)


def _present(found: StoredComparison) -> None:
    unit = f"samples of {found.sample_words:,} words" if found.sample_words else "documents"
    table(
        ["features", "columns", found.split or "", "folds: mean", "minimum", "maximum"],
        map(_row, found.candidates),
        f"Weighted F1 on {found.samples:,} held-out {unit}, and by cross-validation",
    )
    warn(*(f"{c.name}: {c.reason}" for c in found.candidates if c.reason), *found.notes)
    say(f"Stored the comparison {found.name or found.id}.")


def _row(candidate: Candidate) -> list[object]:
    folds = candidate.cross_validation and candidate.cross_validation.weighted_f1
    spread = [folds.mean, folds.minimum, folds.maximum] if folds else [None] * 3
    held_out = candidate.held_out and candidate.held_out.weighted_f1
    return [candidate.name, candidate.columns, held_out, *spread]
