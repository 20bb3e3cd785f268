"""Save every result and key as one file, which `restore` reads."""

import click

from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say


@click.command()
@click.argument("file")
@with_session
def command(session: Session, file: str) -> None:
    session.client.backup.save(file)
    if not session.as_json:
        say(f"Wrote {file}.")
