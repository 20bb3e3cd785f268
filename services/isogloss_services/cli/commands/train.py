"""Train a model to tell varieties apart.

FILES are tables with the columns `text` and `variety`, or a folder with a folder of text files for
each variety.
"""

from typing import Any

import click

from isogloss.schemas.models.classification import TrainOptions
from isogloss.schemas.models.requests import StoredModel
from isogloss.schemas.text.corpora import CorpusOptions
from isogloss.schemas.text.grammar_requests import GrammarChoice
from isogloss_services.cli.flags import Sectioned, flags
from isogloss_services.cli.scores import present_corpus, present_evaluation, present_unseen
from isogloss_services.cli.session import Session, name_option, with_job_session
from isogloss_services.cli.terminal import say, warn


@click.command(cls=Sectioned)
@click.argument("files", nargs=-1)
@name_option
@click.option("--corpus", help="Train on this stored corpus, in place of files.")
@flags(TrainOptions)
@flags(GrammarChoice, "choice")
@flags(CorpusOptions, "reading")
@with_job_session
def command(session: Session, files: tuple[str, ...], options: dict[str, Any], **rest: Any) -> None:
    options |= rest.pop("choice")
    session.show(session.wait(session.client.models.train(*files, **options, **rest)), _present)


def _present(model: StoredModel) -> None:
    if model.corpus_summary:
        present_corpus(model.corpus_summary)
    if model.evaluation:
        present_evaluation(model.evaluation)
    if model.unseen:
        present_unseen(model.unseen)
    told = model.corpus_summary.warnings if model.corpus_summary else []
    warn(*(note for note in model.notes if note not in told))
    if model.grammar:
        say(f"Its features are the constructions of the grammar {model.grammar}.")
    say(f"Stored the model {model.name or model.id}.")
