"""Save something stored as one file, which `import` reads."""

import click

from isogloss_services.cli.references import reference_argument
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say


@click.command()
@reference_argument
@click.option("--output", "-o", required=True, help="The file to write, such as news.zip.")
@with_session
def command(session: Session, reference: tuple[str, str], output: str) -> None:
    kind, name = reference
    session.client.results(kind).export(name, output)
    if not session.as_json:
        say(f"Wrote {output}.")
