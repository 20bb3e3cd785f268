"""Learn, import and export the costs of aligning one segment with another."""

from typing import Any

import click

from isogloss.client.formats import format_of
from isogloss.schemas.phonetics.costs import CostFileOptions, PmiOptions, StoredCostTable
from isogloss_services.cli.flags import flags
from isogloss_services.cli.session import Session, name_option, with_job_session, with_session
from isogloss_services.cli.terminal import say, table, warn
from isogloss_services.cli.wordlists import reading_flags, wordlist_input

command = click.Group()


@command.command()
@click.argument("wordlist")
@name_option
@click.option("--output", "-o", help="Also write the table: .csv, .tsv or .xlsx.")
@flags(PmiOptions)
@reading_flags
@with_job_session
def learn(
    session: Session, wordlist: str, output: str | None, options: dict[str, Any], **rest: Any
) -> None:
    """Learn PMI costs from a word list's file, or from a stored one."""
    if output:
        format_of(output)
    files, stored = wordlist_input(wordlist)
    costs = session.wait(session.client.cost_tables.learn(*files, **stored, **options, **rest))
    if output:
        session.client.cost_tables.download(costs.id, output)
    session.show(costs, _present)


@command.command("import")
@click.argument("file")
@name_option
@flags(CostFileOptions)
@with_job_session
def import_(session: Session, file: str, name: str | None, options: dict[str, Any]) -> None:
    """Store a square table, with segments along both edges and `-` for the gap."""
    job = session.client.cost_tables.create(file, name=name, **options)
    session.show(session.wait(job), _present)


@command.command()
@click.argument("name")
@click.option("--output", "-o", required=True, help="Ends in .csv, .tsv or .xlsx.")
@with_session
def export(session: Session, name: str, output: str) -> None:
    """Write stored costs as a square table."""
    session.client.cost_tables.download(name, output)
    if not session.as_json:
        say(f"Wrote {output}.")


def _present(costs: StoredCostTable) -> None:
    rows = [(pair.first, pair.second, pair.cost) for pair in costs.cheapest[:10]]
    table(["Segment", "With", "Cost"], rows, "The cheapest substitutions")
    warn(*costs.notes)
    say(f"Stored the cost table {costs.name or costs.id}, of {len(costs.segments):,} segments.")
