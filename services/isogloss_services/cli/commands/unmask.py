"""Test how much a model leans on a few features.

Each round refits the model, scores it on held-out text, and removes the strongest feature for and
against each variety.
"""

from typing import Any

import click

from isogloss.schemas.models.unmasking import StoredUnmasking, UnmaskOptions
from isogloss_services.cli.flags import flags
from isogloss_services.cli.session import Session, name_option, with_job_session
from isogloss_services.cli.terminal import say, table, warn

_FEATURES_SHOWN = 6


@click.command()
@click.argument("model")
@name_option
@flags(UnmaskOptions)
@with_job_session
def command(session: Session, model: str, name: str | None, options: dict[str, Any]) -> None:
    job = session.client.unmaskings.create(model, name=name, **options)
    session.show(session.wait(job), _present)


def _present(result: StoredUnmasking) -> None:
    first, last = result.rounds[0], result.rounds[-1]
    stride = max(len(result.rounds) // 10, 1)
    table(
        ["round", "features", "weighted F1", "macro F1", "then removed"],
        [
            (r.round, r.features, r.weighted_f1, r.macro_f1, _some(r.removed))
            for r in result.rounds
            if r.round <= 10 or r.round % stride == 0 or r is last
        ],
    )
    say(
        f"Weighted F1 went from {first.weighted_f1:.3f} to {last.weighted_f1:.3f} with "
        f"{first.features - last.features:,} of {first.features:,} features removed. "
        f"A constant answer scores {result.constant.weighted_f1:.3f}."
    )
    warn(*result.notes)
    say(f"Stored the unmasking {result.name or result.id}.")


def _some(names: list[str]) -> str:
    more = len(names) - _FEATURES_SHOWN
    return " · ".join(names[:_FEATURES_SHOWN]) + (f" (+{more})" if more > 0 else "")
