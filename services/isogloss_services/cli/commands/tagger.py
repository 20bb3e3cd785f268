"""Train a part-of-speech tagger for grammars, and tag text with it."""

from typing import Any

import click
from pydantic import RootModel

from isogloss.schemas.text.grammar_requests import StoredTagger, TaggerRequest
from isogloss.schemas.text.grammars import TaggedWord
from isogloss_services.cli.annotating import with_texts
from isogloss_services.cli.flags import flags
from isogloss_services.cli.session import Session, with_job_session, with_session
from isogloss_services.cli.terminal import say

Tagged = RootModel[list[TaggedWord]]

command = click.Group()


@command.command()
@click.argument("files", nargs=-1, required=True)
@flags(TaggerRequest, skip=["uploads"])
@with_job_session
def train(session: Session, files: tuple[str, ...], options: dict[str, Any]) -> None:
    """Train on CoNLL-U files, or on lines of word/TAG."""
    session.show(session.wait(session.client.taggers.train(*files, **options)), _present_tagger)


@command.command()
@click.argument("tagger")
@with_texts
@with_session
def tag(session: Session, tagger: str, texts: list[str]) -> None:
    """Give each word a Universal POS tag."""
    for words in session.client.taggers.tag(tagger, texts):
        session.show(Tagged(words), _present_words)


def _present_tagger(tagger: StoredTagger) -> None:
    say(f"Trained on {tagger.words:,} words.")
    if tagger.accuracy is not None:
        say(
            f"Accuracy on held-out words: {tagger.accuracy:.3f}, or {tagger.bare_accuracy:.3f} in "
            "lower case without punctuation."
        )
    say(f"Stored the tagger {tagger.name or tagger.id}.")


def _present_words(words: Tagged) -> None:
    say(" ".join(f"{word.text}/{word.tag}" for word in words.root))
