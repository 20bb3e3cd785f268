"""Measure how dialects changed between two recordings, and whether towards the standard.

Give one word list that holds both recordings, or an older and a newer one. The standard is among
their rows, or in one more. Each is a file or, if all are, the name of a stored word list.
"""

from pathlib import Path
from typing import Any, get_args

import click

from isogloss.change.wording import ONE_SIDED_COLUMNS, chance, finding, horizontal, one_sided_rows
from isogloss.client.formats import format_of
from isogloss.client.resources.atlases import names_a_file
from isogloss.schemas.changes.requests import StoredChange
from isogloss.schemas.changes.studies import ChangeModel, ChangeOptions, ChangeTable, Means
from isogloss_services.cli.flags import Sectioned, flags
from isogloss_services.cli.session import Session, name_option, with_job_session
from isogloss_services.cli.terminal import say, table, warn
from isogloss_services.cli.wordlists import (
    coordinate_flags,
    cost_file_flags,
    costs_option,
    reading_flags,
)


@click.command(cls=Sectioned)
@click.argument("wordlists", nargs=-1, required=True, metavar="WORDLIST...")
@name_option
@click.option("--sites", metavar="FILE", help="A table of sites: coordinates, groups, covariates.")
@click.option(
    "--decisions",
    metavar="FILE",
    help="A table that overrules the filter: site, word and decision (include or exclude).",
)
@click.option("--output", "-o", help="Write a row for each word at each site: .csv, .tsv or .xlsx.")
@click.option(
    "--tables",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write that table, the means by site, word and group, and the mismatches in this folder.",
)
@costs_option("`unit`, `pmi` to learn them, a stored cost table or a file.")
@cost_file_flags
@flags(ChangeOptions, skip=["normalise"])
@reading_flags
@coordinate_flags
@with_job_session
def command(
    session: Session,
    wordlists: tuple[str, ...],
    output: str | None,
    tables: Path | None,
    options: dict[str, Any],
    **rest: Any,
) -> None:
    if len(standard := options.get("standard", [])) == 1 and Path(standard[0]).is_file():
        wordlists += tuple(options.pop("standard"))
    targets: dict[Path, ChangeTable] = {Path(output): "observations"} if output else {}
    if tables:
        targets |= {tables / f"{name}.csv": name for name in get_args(ChangeTable)}
    _check(list(targets), session)
    if not any(names_a_file(each) or Path(each).is_dir() for each in wordlists):
        wordlists, options["wordlists"] = (), list(wordlists)
    changes = session.client.changes
    found = session.wait(changes.create(*wordlists, **options, **rest))
    if tables:
        tables.mkdir(parents=True, exist_ok=True)
    for target, name in targets.items():
        changes.download(found.id, target, name)
    session.show(found, _present)


def _check(targets: list[Path], session: Session) -> None:
    if targets and session.no_wait:
        raise click.UsageError("--no-wait goes with neither --output nor --tables.")
    for target in targets:
        format_of(target)


def _present(found: StoredChange) -> None:
    say(finding(found))
    say()
    rows: list[tuple[str, Means]] = [("All sites", found)]
    rows += [(group.group, group) for group in found.groups]
    if len(found.speakers) > 1:
        rows += [(f"Against {each.speaker}", each) for each in found.speakers]
    rows += [("Without one-sided symbols", found.notation.merged)] if found.notation else []
    rows += [("Without the filter", found.unfiltered)] if found.unfiltered else []
    table(
        ["", "Pairs", "Convergence", "Divergence", "Neutral", "Distance"],
        [(name, m.pairs, m.convergence, m.divergence, m.neutral, m.distance) for name, m in rows],
    )
    if check := found.notation:
        table(ONE_SIDED_COLUMNS, one_sided_rows(check), "Symbols that belong to one recording")
    models, steps = (check.merged.models, check.steps) if check else (found.models, found.steps)
    for model in models:
        if model.kind != "overall" or len(models) == 1:
            _present_model(model, ", without those symbols" * bool(check))
    if steps:
        table(
            ["Model", "Adding", "χ²", "df", "p", "Improves"],
            [(s.model, s.term, s.chi_squared, s.df, chance(s.p), s.improves) for s in steps],
        )
    if found.horizontal and found.horizontal.neighbours.change:
        say(horizontal(found.horizontal, check))
    warn(*found.notes)
    say(f"Stored the change study {found.name or found.id}.")


def _present_model(model: ChangeModel, remark: str) -> None:
    table(
        ["Term", "Estimate", "SE", "t", "p"],
        [(c.term, c.estimate, c.se, c.t, chance(c.p)) for c in model.coefficients],
        f"Model {model.name}{remark}: {model.deviance_explained:.1%} of the deviance explained",
    )
    table(["Term", "edf", "F", "p"], [(s.term, s.edf, s.f, chance(s.p)) for s in model.smooths])
