"""Write the rows of an audit whose true variety is to be labelled.

Fill in the last column from the top, and give the file to `audit-correct`. Labels that are already
in the file are kept.
"""

import click

from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say


@click.command()
@click.argument("audit")
@click.option("--output", "-o", required=True, help="The .csv, .tsv, .xlsx or .jsonl to write.")
@click.option("--size", type=click.IntRange(1), help="How many rows.  [default: 300]")
@with_session
def command(session: Session, audit: str, output: str, size: int | None) -> None:
    session.client.audits.sample(audit.removeprefix("audits/"), output, size=size)
    if not session.as_json:
        say(f"Wrote {output}. Fill in its last column, and give it to isogloss audit-correct.")
