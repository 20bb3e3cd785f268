"""List the features that speak most for each variety of a model."""

import click

from isogloss.schemas.models.classification import NAMED_FEATURES, StrongestFeatures
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import table


@click.command()
@click.argument("model")
@click.option(
    "--top",
    type=click.IntRange(1, NAMED_FEATURES),
    default=20,
    show_default=True,
    help="How many features of each variety.",
)
@with_session
def command(session: Session, model: str, top: int) -> None:
    session.show(session.client.models.strongest(model, top), _present)


def _present(strongest: StrongestFeatures) -> None:
    for variety, features in strongest.varieties.items():
        table(["feature", "weight"], [(f.name, f.weight) for f in features], variety)
