"""Delete something stored.

An id deletes one version, and a name all of its versions. The corpora and uploads that only they
needed go too.
"""

from typing import Any

import click

from isogloss.schemas.deletion import DeleteOptions, Deletion
from isogloss_services.cli.flags import flags
from isogloss_services.cli.references import reference_argument
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say

_REASONS = {
    "stored_separately": "it was stored under its own name or id",
    "needed": "it is still used by {}",
    "made_from_it": "it was made from what you deleted, and may quote its text",
    "in_inbox": "it is in the inbox",
}


@click.command()
@reference_argument
@flags(DeleteOptions)
@with_session
def command(session: Session, reference: tuple[str, str], options: dict[str, Any]) -> None:
    kind, name = reference
    session.show(session.client.results(kind).delete(name, **options), _present)


def _present(deletion: Deletion) -> None:
    for item in dict.fromkeys(map(str, deletion.deleted)):
        say(f"Deleted {item}.")
    for kept in deletion.kept:
        say(f"Kept {kept}: {_REASONS[kept.reason].format(', '.join(map(str, kept.needed_by)))}.")
