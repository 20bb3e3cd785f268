"""Audits for people, and for CI systems."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from isogloss.audit import summary
from isogloss.audit.junit import junit_xml
from isogloss.audit.wording import (
    edits_shown,
    example_title,
    excerpt,
    gap_rows,
    harm,
    range_rows,
)
from isogloss.errors import InputError
from isogloss.outputs import write_file
from isogloss.schemas.audits.requests import StoredAudit
from isogloss.schemas.audits.results import (
    AuditComparison,
    AuditResult,
    Example,
    Gap,
    Stress,
    Version,
)
from isogloss_services.cli.flags import Command
from isogloss_services.cli.terminal import printable, say, spelt, table, warn

GAP, INCONCLUSIVE = 3, 4
"""Exit statuses."""
_MOST_FINDINGS, _MOST_KINDS = 6, 2
_COLOURS = {1: "red", -1: "blue", 0: "yellow"}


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
        write_file(junit, junit_xml(found))
    if found.verdict in ("gap", "worse") and fail_on != "never":
        sys.exit(GAP)
    if found.verdict in ("inconclusive", None) and fail_on == "inconclusive":
        sys.exit(INCONCLUSIVE)
    if fail_on == "gap":
        _require_verdicts(found)


def _require_verdicts(found: AuditResult | AuditComparison) -> None:
    """A gate that could never fail must not pass."""
    each = (
        [gap for gap, _ in found.judged_gaps()] if isinstance(found, AuditResult) else found.changes
    )
    unjudged = (one.reason for one in each if one.verdict is None)
    if found.verdict in ("inconclusive", None) and (reason := next(unjudged, None)):
        raise InputError("nothing_to_judge", f"`fail_on` is gap, but none could be found. {reason}")


def present_audit(audit: StoredAudit) -> None:
    findings, advice = summary.findings(audit), summary.advice(audit)
    click.secho(printable(summary.headline(audit)), bold=True)
    for each in findings[:_MOST_FINDINGS]:
        label = click.style(printable(f"{each.label}:"), fg=_COLOURS[harm(each.gap)])
        click.echo(f"  {label} {printable(each.sentence)}")
    if len(findings) > _MOST_FINDINGS:
        say(f"  And {len(findings) - _MOST_FINDINGS:,} more, in the tables.")
    for line in advice:
        say(spelt(line))
    say()
    _present_examples(audit, [each.gap for each in findings])
    if audit.method == "sensitivity":
        title = f"Three estimates of each gap to {audit.reference}. It may lie outside them all."
        table(*range_rows([gap for gap in audit.gaps if gap.judged]), title)
    else:
        _present_gaps(audit, f"Gaps to {audit.reference}", audit.gaps)
        _present_gaps(audit, "Standardised by register", audit.standardised_gaps)
        _present_gaps(audit, f"By {audit.columns.get('by')}", audit.gaps_by)
    _present_rows(audit)
    for stress in audit.rewriting:
        _present_stress(stress, audit)
    for flips in [] if audit.rewriting else audit.flips:
        say(f"{flips.variety}: {flips.flipped:,} of {flips.pairs:,} pairs flip.")
        for flip in flips.examples[:3]:
            for version in (flip.reference, flip.variety):
                say(f"  {_exchange(version)}")
            say()
    reasons = [gap.reason for gap, _ in audit.judged_gaps() if not gap.sensitivity]
    warn(
        *[each for each in dict.fromkeys(reasons) if each and each not in advice][:10], *audit.notes
    )
    if audit.system:
        warn(*(f"No answer for {n:,} rows: {cause}." for cause, n in audit.system.problems.items()))
    say(f"{summary.verdict_name(audit)}. Stored as audits/{audit.name or audit.id}.")
    sampled = audit.rated is not None or (audit.inference and audit.inference.sample)
    if sampled and audit.verdict in ("inconclusive", None):
        say(f"Rows to label: isogloss audit-sample {audit.id} --output sample.csv")


def _present_examples(audit: AuditResult, gaps: Sequence[Gap]) -> None:
    """Texts of whoever is worse off, for the clearest gaps that have any."""
    shown: set[int] = set()
    for gap in [gap for gap in gaps if gap.verdict != "within_tolerance"][:_MOST_KINDS]:
        texts = summary.examples_of(gap, audit)
        if not texts or texts[0].row in shown:
            continue
        say(f"{example_title(texts[0], audit)}:")
        for each in texts[:3]:
            say(f"  {_exchange(each)}")
        say()
        shown |= {each.row for each in texts}


def _present_stress(stress: Stress, audit: AuditResult) -> None:
    for sentence in summary.stress_sentences(stress, audit):
        say(sentence)
    say()
    if not (rules := summary.culprits(stress)[:_MOST_FINDINGS]):
        return
    rows = [(each.rule, each.texts, each.flipped, f"{each.chance:.1%}") for each in rules]
    table(["feature", "texts", "flips", "chance by itself"], rows)
    for each in rules[:3]:
        if flip := each.example:
            say(f"{each.rule}, row {flip.reference.row}: {edits_shown(flip)}")
            for version in (flip.reference, flip.variety):
                shown = excerpt(version.text or "", flip.edits[0].start)
                say(f"  {shown}  →  {version.output[:160]}")
            say()


def _exchange(version: Version) -> str:
    given = version.text or (version.label if isinstance(version, Example) else None) or ""
    return f"row {version.row}: {given[:160]}  →  {version.output[:160]}"


def _present_rows(audit: AuditResult) -> None:
    fields = ["rows", "failed", "refused", "unparseable", "base_rate"]
    fields = [name for name in fields if any(getattr(each, name) for each in audit.varieties)]
    nameless = "(declined)" if audit.inference else "(none)"
    table(
        ["likeliest variety" if audit.inference else "variety"]
        + [name.replace("_", " ") for name in fields],
        [
            (v.variety or nameless, *(_count(getattr(v, f)) for f in fields))
            for v in audit.varieties
        ],
    )


def _count(number: int | float | None) -> object:
    return f"{number:.1%}" if isinstance(number, float) else number


def _present_gaps(audit: AuditResult, title: str, gaps: Sequence[Gap]) -> None:
    if gaps:
        table(*gap_rows(audit, gaps), title)
