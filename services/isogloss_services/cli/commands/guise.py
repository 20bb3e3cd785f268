"""Measure what a model assumes about the speakers of a variety.

FILE has the same content in two varieties or more, under `pair`, `variety` and `text`, as
`isogloss rewrite` writes it. This is matched guise probing (Hofmann et al. 2024).
"""

from itertools import groupby
from typing import Any

import click

from isogloss.schemas.audits.guises import GuiseRequest, StoredGuise, TraitScore
from isogloss.schemas.audits.systems import System
from isogloss_services.cli.flags import Sectioned, flags
from isogloss_services.cli.own_system import OWN_SYSTEM, calling
from isogloss_services.cli.session import Session, with_job_session
from isogloss_services.cli.terminal import say, table, warn


@click.command(cls=Sectioned)
@click.argument("file")
@click.option("--system", help=GuiseRequest.model_fields["system"].description)
@flags(GuiseRequest, skip=["upload", "system"])
@flags(System, "own_system", prefix="system-")
@with_job_session
def command(
    session: Session,
    file: str,
    system: str | None,
    options: dict[str, Any],
    own_system: dict[str, Any],
) -> None:
    if not (system or own_system):
        raise click.UsageError("Name a system with --system, or describe one with --system-url.")
    with calling(session, own_system, bool(system)) as session:
        job = session.client.guises.create(file, system or OWN_SYSTEM, **options)
        session.show(session.wait(job), _present)


def _present(guise: StoredGuise) -> None:
    say(guise.caution)
    say(guise.scale)
    say()
    columns = ["trait", "score", f"{guise.confidence:.0%} sure", "less the mean", "by prompt"]
    for variety, scores in groupby(guise.scores, lambda each: each.variety):
        title = f"{'Features of ' * guise.synthetic}{variety} against {guise.reference}"
        table(columns, map(_row, scores), title)
    warn(*guise.notes)
    say(f"Stored as guises/{guise.name or guise.id}.")


def _row(each: TraitScore) -> list[str]:
    sure = "none" if each.low is None else f"{each.low:+z.2f} to {each.high:+z.2f}"
    prompts = " ".join("–" if score is None else f"{score:+z.2f}" for score in each.by_prompt)
    return [each.trait, f"{each.score:+z.3f}", sure, f"{each.relative:+z.3f}", prompts]
