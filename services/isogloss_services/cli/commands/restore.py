"""Add what a backup holds, without changing what is stored."""

import click

from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say


@click.command()
@click.argument("file")
@with_session
def command(session: Session, file: str) -> None:
    added = session.client.backup.restore(file)
    message = f"Restored {added.results} results and {added.api_keys} keys."
    session.show(added, lambda _: say(message))
