"""Write a stored distance matrix as a table."""

import click

from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say


@click.command()
@click.argument("name")
@click.option("--output", "-o", required=True, help="Ends in .csv, .tsv, .xlsx or .l04.")
@click.option("--words", is_flag=True, help="Write the number of words behind each distance.")
@with_session
def command(session: Session, name: str, output: str, words: bool) -> None:
    session.client.distance_matrices.download(name, output, words=words)
    if not session.as_json:
        say(f"Wrote {output}.")
