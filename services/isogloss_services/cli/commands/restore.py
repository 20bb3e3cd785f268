"""Add what a backup holds, without changing what is stored.

Each result goes back to its own workspace. With --workspace, only that one is restored.
"""

import click

from isogloss.schemas.backups import Restored
from isogloss_services.cli.commands.keys import present_keys
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say


@click.command()
@click.argument("file")
@click.option("--keys", is_flag=True, help="Restore its API keys too, even any revoked since.")
@with_session
def command(session: Session, file: str, keys: bool) -> None:
    session.show(session.client.backup.restore(file, keys=keys), _present)


def _present(added: Restored) -> None:
    say(f"Restored {added.results:,} results and {added.api_keys:,} keys.")
    if added.keys:
        say("Revoke again any of these that you revoked after the backup was made:")
        present_keys(added.keys)
    if added.keys_left_out:
        say("These keys were left out. To restore them, run this again with --keys:")
        present_keys(added.keys_left_out)
