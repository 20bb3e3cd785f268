"""Read files once, and store them as a corpus to train on."""

from typing import Any

import click

from isogloss.schemas.text.corpora import CorpusOptions, StoredCorpus
from isogloss_services.cli.flags import flags
from isogloss_services.cli.scores import present_corpus
from isogloss_services.cli.session import Session, name_option, with_job_session
from isogloss_services.cli.terminal import say


@click.command()
@click.argument("files", nargs=-1, required=True)
@name_option
@click.option("--labelled/--unlabelled", default=True, help="Whether texts need a variety.")
@flags(CorpusOptions, "reading")
@with_job_session
def command(session: Session, files: tuple[str, ...], **options: Any) -> None:
    session.show(session.wait(session.client.corpora.create(*files, **options)), _present)


def _present(corpus: StoredCorpus) -> None:
    present_corpus(corpus)
    say(f"Stored the corpus {corpus.name or corpus.id}.")
