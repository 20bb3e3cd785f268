"""Audits for people, and for CI systems."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from isogloss.audit.junit import junit_xml
from isogloss.audit.wording import extra_columns, finding, metric_name, signed, span, verdict_words
from isogloss.schemas.audits.requests import StoredAudit
from isogloss.schemas.audits.results import AuditComparison, AuditResult, Gap
from isogloss_services.cli.flags import Command
from isogloss_services.cli.terminal import say, table, warn

GAP, INCONCLUSIVE = 3, 4
"""Exit statuses."""


def output_path(_context: object, _parameter: object, path: str | None) -> str | None:
    """Refuses a file that could not be written, before the work is done."""
    if path and (Path(path).is_dir() or not Path(path).parent.is_dir()):
        raise click.BadParameter(f"{path!r} is not a file in a folder that exists.")
    return path


def gate_options(command: Command) -> Command:
    """Add --junit and --fail-on, for `gate`."""
    junit = click.option("--junit", callback=output_path, help="Write JUnit XML to this file.")
    fail_on = click.option(
        "--fail-on",
        type=click.Choice(["inconclusive", "gap", "never"]),
        default="inconclusive",
        show_default=True,
        help=f"Exit with {GAP} for a gap and {INCONCLUSIVE} for no decision, with {GAP} alone, or "
        "with neither.",
    )
    return junit(fail_on(command))


def gate(found: AuditResult | AuditComparison, junit: str | None, fail_on: str) -> None:
    """Write the JUnit file, and exit with the verdict's status."""
    if junit:
        Path(junit).write_bytes(junit_xml(found))
    if found.verdict in ("gap", "worse") and fail_on != "never":
        sys.exit(GAP)
    if found.verdict in ("inconclusive", None) and fail_on == "inconclusive":
        sys.exit(INCONCLUSIVE)


def present_audit(audit: StoredAudit) -> None:
    _present_rows(audit)
    if audit.method == "sensitivity":
        _present_ranges(audit)
    else:
        _present_gaps(f"Gaps to {audit.reference}", audit.gaps, audit.reference)
        _present_gaps("Standardised by register", audit.standardised_gaps, audit.reference)
    for flips in audit.flips:
        say(f"{flips.variety}: {flips.flipped:,} of {flips.pairs:,} pairs flip.")
        for flip in flips.examples[:3]:
            for version in (flip.reference, flip.variety):
                say(f"  {version.output}: {(version.text or f'row {version.row}')[:200]}")
            say()
    undecided = [gap for gap in audit.gaps + audit.standardised_gaps if not gap.sensitivity]
    warn(*list(dict.fromkeys(gap.reason for gap in undecided if gap.reason))[:10], *audit.notes)
    if audit.system:
        warn(*(f"No answer for {n:,} rows: {cause}." for cause, n in audit.system.problems.items()))
    say(finding(audit))
    if audit.inference and audit.inference.sample and audit.verdict in ("inconclusive", None):
        say(f"Rows to label: isogloss audit-sample {audit.id} --output sample.csv")
    else:
        say(f"Stored as audits/{audit.name or audit.id}.")


def _present_rows(audit: AuditResult) -> None:
    fields = ["rows", "failed", "refused", "unparseable", "base_rate"]
    fields = [name for name in fields if any(getattr(each, name) for each in audit.varieties)]
    nameless = "(declined)" if audit.inference else "(none)"
    table(
        ["likeliest variety" if audit.inference else "variety"]
        + [name.replace("_", " ") for name in fields],
        [(v.variety or nameless, *(getattr(v, name) for name in fields)) for v in audit.varieties],
    )


def _present_gaps(title: str, gaps: Sequence[Gap], reference: str) -> None:
    if not gaps:
        return
    extras = extra_columns(gaps)
    rows = [
        (
            *(gap.variety, metric_name(gap), gap.value, gap.reference_value),
            *(signed(gap.difference), span(gap.low, gap.high), verdict_words(gap)),
            *(getattr(gap, field) for field in extras),
        )
        for gap in gaps
    ]
    columns = ["variety", "metric", "value", reference, "gap", "interval", "verdict"]
    table([*columns, *extras.values()], rows, title)


def _present_ranges(audit: AuditResult) -> None:
    rows = [
        (
            *(gap.variety, metric_name(gap)),
            *(signed(each.difference) for each in (found.naive, found.weighted, found.linear)),
            span(found.low, found.high),
        )
        for gap in audit.gaps
        if (found := gap.sensitivity)
    ]
    title = f"Gaps to {audit.reference} under three assumptions. The true gap may lie outside them."
    table(["variety", "metric", "naive", "weighted", "linear", "range"], rows, title)
