"""Write a stored distance matrix as a table."""

import click

from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say


@click.command()
@click.argument("name")
@click.option("--output", "-o", required=True, help="Ends in .csv, .tsv, .xlsx or .l04.")
@click.option("--words", is_flag=True, help="Write the number of words behind each distance.")
@click.option("--word", help="Write the distances of this word alone.")
@click.option("--by-word", is_flag=True, help="Write a row for each word and each two sites.")
@click.option("--costs", is_flag=True, help="Write the costs that it was measured with.")
@click.option("--noisy", is_flag=True, help="Write the cophenetic distances behind fuzzy areas.")
@with_session
def command(
    session: Session,
    name: str,
    output: str,
    words: bool,
    word: str | None,
    by_word: bool,
    costs: bool,
    noisy: bool,
) -> None:
    matrices = session.client.distance_matrices
    if words + (word is not None) + by_word + costs + noisy > 1:
        raise click.UsageError("Give only one of --words, --word, --by-word, --costs and --noisy.")
    if by_word:
        matrices.download_by_word(name, output)
    elif costs:
        matrices.download_costs(name, output)
    else:
        matrices.download(name, output, words=words, word=word, noisy=noisy)
    if not session.as_json:
        say(f"Wrote {output}.")
