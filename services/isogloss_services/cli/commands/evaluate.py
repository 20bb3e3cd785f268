"""Score a model on labelled text.

With no FILES, it is scored on held-out text of its own corpus.
"""

from typing import Any

import click

from isogloss.schemas.models.classification import EvaluateOptions
from isogloss.schemas.text.corpora import CorpusOptions
from isogloss_services.cli.flags import flags
from isogloss_services.cli.scores import present_evaluation
from isogloss_services.cli.session import Session, name_option, with_job_session


@click.command()
@click.argument("model")
@click.argument("files", nargs=-1)
@name_option
@click.option("--corpus", help="Score on this stored corpus, in place of files.")
@flags(EvaluateOptions)
@flags(CorpusOptions, "reading")
@with_job_session
def command(
    session: Session, model: str, files: tuple[str, ...], options: dict[str, Any], **rest: Any
) -> None:
    job = session.client.evaluations.create(model, *files, **options, **rest)
    session.show(session.wait(job), present_evaluation)
