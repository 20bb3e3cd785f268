"""List the features that speak most for each variety of a model."""

from itertools import groupby, islice

import click

from isogloss.schemas.models.classification import NAMED_FEATURES, StrongestFeatures
from isogloss.schemas.text.grammars import Family
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say, table


@click.command()
@click.argument("model")
@click.option(
    "--top",
    type=click.IntRange(1, NAMED_FEATURES),
    help="How many of each variety.  [default: 20 features, or 4 families of constructions]",
)
@with_session
def command(session: Session, model: str, top: int | None) -> None:
    found = session.client.models.strongest(model, top or 20)
    if found.families and not session.as_json:
        _present_families(found.families, top or 4)
    else:
        session.show(found, _present)


def _present_families(families: list[Family], top: int) -> None:
    say("Families of constructions, with uses per million words and 95% intervals.")
    for variety, own in groupby(families, lambda family: family.variety):
        say()
        say(f"What marks {variety}")
        for family in islice(own, top):
            others = len(family.constructions) - 1
            say(f"  {family.words}" + f"  (and {others} more)" * bool(others))
            say("    " + "   ".join(f"{name} {rate}" for name, rate in family.rates.items()))
            say("    " + " | ".join(map(str, family.examples[:2])))


def _present(strongest: StrongestFeatures) -> None:
    for variety, features in strongest.varieties.items():
        table(["feature", "weight"], [(f.name, f.weight) for f in features], variety)
