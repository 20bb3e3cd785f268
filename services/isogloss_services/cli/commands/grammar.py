"""Learn construction grammars, read them, and find their constructions in text."""

from itertools import islice
from typing import Any

import click
from pydantic import RootModel

from isogloss.schemas.text.corpora import CorpusOptions
from isogloss.schemas.text.grammar_requests import StoredGrammar, TaggerChoice, WordClasses
from isogloss.schemas.text.grammars import (
    Construction,
    ConstructionQuery,
    Density,
    GrammarOptions,
    Match,
)
from isogloss_services.cli.annotating import with_texts
from isogloss_services.cli.flags import flags
from isogloss_services.cli.session import Session, name_option, with_job_session, with_session
from isogloss_services.cli.terminal import say, table, warn

Constructions = RootModel[list[Construction]]
Matches = RootModel[list[Match]]

command = click.Group()


@command.command()
@click.argument("files", nargs=-1)
@name_option
@click.option("--corpus", help="Learn from this stored corpus, in place of files.")
@flags(GrammarOptions)
@flags(TaggerChoice, "choice")
@flags(CorpusOptions, "reading")
@with_job_session
def learn(
    session: Session,
    files: tuple[str, ...],
    options: dict[str, Any],
    choice: dict[str, Any],
    **rest: Any,
) -> None:
    """Learn a grammar from text, which needs no labels.

    FILES are tables with a `text` column, text files, CoNLL-U, or folders of them.
    """
    job = session.client.grammars.learn(*files, **options, **choice, **rest)
    session.show(session.wait(job), _present_grammar)


@command.command()
@click.argument("grammar")
@click.option("--limit", default=30, type=click.IntRange(0), help="0 for all.", show_default=True)
@flags(ConstructionQuery)
@with_session
def constructions(session: Session, grammar: str, limit: int, options: dict[str, Any]) -> None:
    """List or search a grammar's constructions, commonest first."""
    found = list(islice(session.client.grammars.constructions(grammar, **options), limit or None))
    rows = [(str(c.id), c.count, c.notation, " | ".join(c.examples)) for c in found]
    columns = ["id", "count", "construction", "examples"]
    session.show(Constructions(found), lambda _: table(columns, rows))


@command.command()
@click.argument("grammar")
@with_session
def classes(session: Session, grammar: str) -> None:
    """List the words behind a grammar's SYN and SEM-SYN slots."""
    found = session.client.grammars.classes(grammar)
    rows = [(c.kind, c.name, " ".join(c.members)) for c in found]
    session.show(WordClasses(classes=found), lambda _: table(["kind", "class", "members"], rows))


@command.command()
@click.argument("grammar")
@with_texts
@with_session
def match(session: Session, grammar: str, texts: list[str]) -> None:
    """Show the constructions in each text, with their offsets."""
    for found in session.client.grammars.match(grammar, texts):
        session.show(Matches(found), _present_matches)


@command.command()
@click.argument("grammar")
@click.argument("files", nargs=-1)
@name_option
@click.option("--corpus", help="Measure on this stored corpus, in place of files.")
@flags(CorpusOptions, "reading")
@with_job_session
def density(session: Session, grammar: str, files: tuple[str, ...], **rest: Any) -> None:
    """Measure how well a grammar fits each variety of labelled text."""
    job = session.client.densities.create(grammar, *files, **rest)
    session.show(session.wait(job), _present_density)


def _present_grammar(grammar: StoredGrammar) -> None:
    say(f"Learned {grammar.constructions:,} constructions from {grammar.words:,} words.")
    say()
    slots = [(kind, grammar.fillers[kind], used) for kind, used in grammar.slots.items()]
    table(["kind", "fillers", "slots"], slots)
    if grammar.thresholds:
        chosen = grammar.options.threshold
        rows = [(t.threshold, t.compression, t.threshold == chosen) for t in grammar.thresholds]
        table(["threshold", "held-out compression", "chosen"], rows)
    stages = {"as stored": grammar.compression, "pruned": grammar.pruned_compression}
    table(
        ["", "compression", "words covered"],
        [(name, found.ratio, f"{found.coverage:.0%}") for name, found in stages.items()],
        "Description length (lower is better)",
    )
    warn(*grammar.notes)
    say(f"Stored the grammar {grammar.name or grammar.id}.")


def _present_matches(found: Matches) -> None:
    if not found.root:
        say("No construction matches.")
        return
    rows = [(m.start, m.end, m.text, m.notation) for m in found.root]
    table(["start", "end", "text", "construction"], rows)


def _present_density(found: Density) -> None:
    rows = [(v.variety, v.words, v.matches_per_thousand, v.difference) for v in found.varieties]
    table(["variety", "words", "matches in 1,000 words", "% from the average"], rows)
