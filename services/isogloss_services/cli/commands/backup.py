"""Save every result and key as one file, which `restore` reads.

It covers every workspace, or the one given with --workspace. Only you can read the file.
"""

import click

from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say


@click.command()
@click.argument("file")
@with_session
def command(session: Session, file: str) -> None:
    session.client.backup.save(file)
    if not session.as_json:
        workspace = session.client.connection.workspace
        say(
            f"Wrote {file}, with the workspace {workspace} alone."
            if workspace
            else f"Wrote {file}."
        )
