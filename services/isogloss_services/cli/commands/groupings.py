"""Rank ways to group places into varieties.

TABLE has places in its first column, and a column of groups for each grouping. FILES are a corpus
whose varieties are those places; --variety names another column, such as `city`.
"""

from typing import Any

import click

from isogloss.schemas.models.comparison_requests import StoredComparison
from isogloss.schemas.models.groupings import GroupingOptions
from isogloss.schemas.text.corpora import CorpusOptions
from isogloss_services.cli.flags import Sectioned, flags
from isogloss_services.cli.session import Session, name_option, with_job_session
from isogloss_services.cli.terminal import say, table, warn


@click.command(cls=Sectioned)
@click.argument("groupings", metavar="TABLE")
@click.argument("files", nargs=-1)
@name_option
@click.option("--corpus", help="Use this stored corpus, in place of files.")
@flags(GroupingOptions)
@flags(CorpusOptions, "reading")
@with_job_session
def command(
    session: Session, groupings: str, files: tuple[str, ...], options: dict[str, Any], **rest: Any
) -> None:
    job = session.client.comparisons.groupings(groupings, *files, **options, **rest)
    session.show(session.wait(job), _present)


def _present(result: StoredComparison) -> None:
    rows = []
    for c in result.candidates:
        f1 = c.cross_validation.macro_f1 if c.cross_validation else None
        scores = (f1.mean, f1.minimum, f1.maximum) if f1 else (None,) * 3
        rows.append(
            (c.name, len(c.varieties), c.above_chance, *scores, c.chance and c.chance.macro_f1)
        )
    table(
        ["grouping", "groups", "above chance", "macro F1", "worst fold", "best fold", "chance"],
        rows,
    )
    warn(*result.notes, *(f"{c.name}: {c.reason}" for c in result.candidates if c.reason))
    say(f"Stored the comparison {result.name or result.id}.")
