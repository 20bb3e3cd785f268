"""Say whether the gaps in one audit are larger than in an earlier one.

The exit status is 0 if none has grown by more than the tolerance, 3 if one has, and 4 if the result
is inconclusive.
"""

import click

from isogloss.audit.summary import trend_finding
from isogloss.audit.wording import amount, metric_name, span, verdict_words, with_unit
from isogloss.schemas.audits.results import AuditComparison
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say, spelt, table, warn
from isogloss_services.cli.verdicts import gate, gate_options


@click.command()
@click.argument("before")
@click.argument("after")
@click.option(
    "--tolerance",
    type=click.FloatRange(0),
    help="The growth that does not matter. By default each gap's own tolerance.",
)
@gate_options
@with_session
def command(
    session: Session,
    before: str,
    after: str,
    tolerance: float | None,
    junit: str | None,
    fail_on: str,
) -> None:
    names = (name.removeprefix("audits/") for name in (before, after))
    comparison = session.client.audits.compare(*names, tolerance=tolerance)
    session.show(comparison, _present)
    gate(comparison, junit, fail_on)


def _present(comparison: AuditComparison) -> None:
    rows = [
        (
            *(each.variety, metric_name(each) + (", standardised" if each.standardised else "")),
            *(amount(each, each.before), amount(each, each.after), with_unit(each, each.growth)),
            *(span(each, each.low, each.high), verdict_words(each)),
        )
        for each in comparison.changes
    ]
    columns = ["variety", "metric", "before", "after", "growth", "interval", "verdict"]
    table(columns, rows, f"Gaps to {comparison.reference}")
    warn(*dict.fromkeys(each.reason for each in comparison.changes if each.reason))
    warn(*comparison.notes)
    say(spelt(trend_finding(comparison)))
