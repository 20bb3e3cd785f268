"""Measure how alike and how unique a model's varieties are.

With OTHER, also test whether two models, such as those of two registers, confuse the same pairs.
The result is stored if it has a --name or --resamples.
"""

from typing import Any

import click

from isogloss.schemas.models.similarity import SimilarityOptions
from isogloss.schemas.models.similarity_requests import Resampling
from isogloss_services.cli.flags import flags
from isogloss_services.cli.session import Session, name_option, with_job_session
from isogloss_services.cli.similarities import present_similarity


@click.command()
@click.argument("model")
@click.argument("other", required=False)
@name_option
@click.option("--evaluation", help="Take errors and F1 from this stored evaluation of MODEL.")
@flags(SimilarityOptions)
@flags(Resampling, "refits")
@with_job_session
def command(
    session: Session, name: str | None, options: dict[str, Any], refits: dict[str, Any], **rest: Any
) -> None:
    similarities = session.client.similarities
    if name or refits or session.no_wait:
        job = similarities.create(name=name, **options, **refits, **rest)
        session.show(session.wait(job), present_similarity)
    else:
        session.show(similarities.measure(**options, **rest), present_similarity)
