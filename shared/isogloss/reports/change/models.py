"""The tables of a study's models."""

from collections.abc import Sequence

from isogloss.change.wording import LEVEL, chance
from isogloss.reports.content import Block, Mark, Section, Table
from isogloss.reports.wording import counted, listed
from isogloss.schemas.changes.mixed_models import Estimate
from isogloss.schemas.changes.studies import ChangeModel, Step

_TITLES = {"overall": "All sites alike", "geography": "Geography", "groups": "Groups"}
_FORMATS = {"Estimate": ".4f", "SE": ".4f", "SD": ".4f", "t": ".2f", "edf": ".2f", "F": ".2f"}


def model_section(models: Sequence[ChangeModel], steps: Sequence[Step]) -> Section:
    """The comparison, and then each model. Those that the paper reports are unfolded."""
    titles = {
        model.name: _TITLES.get(model.kind) or f"{listed(model.groups)} against the others"
        for model in models
    }
    blocks: list[Block] = []
    if models:
        blocks.append(f"Convergence is the reference in every model. A star marks p < {LEVEL}.")
    if steps:
        blocks += _comparison(steps, titles)
    for model in models:
        blocks += _tables(model, titles[model.name], model.kind in ("overall", "groups"))
    return Section("Models", blocks)


def _comparison(steps: Sequence[Step], titles: dict[str, str]) -> list[Block]:
    rows = []
    for step in steps:
        title = titles.get(step.model, step.model)
        richer, simpler = (title, _TITLES["overall"])
        if step.term != step.model:
            richer, simpler = f"{title}, with {step.term}", "The same without it"
        rows.append((richer, simpler, step.sites, step.chi_squared, step.df, _p(step.p), step.aic))
    columns = ["Model", "Against", "Sites", "χ²", "df", "p", "AIC"]
    return [
        Table(columns, rows, "Does a model explain more?", {"χ²": ".2f", "AIC": ",.1f"}),
        "Each row tests both directions at once. A covariate stays only if it improves the model. "
        "Among rows with the same sites, a lower AIC is better.",
    ]


def _p(p: float) -> Mark:
    return Mark(f"{chance(p)} *", "good") if p < LEVEL else Mark(chance(p), "plain")


def _estimates(estimates: Sequence[Estimate], caption: str, folded: bool) -> Table:
    rows = [(each.term, each.estimate, each.se, each.t, each.df, _p(each.p)) for each in estimates]
    columns = ["Term", "Estimate", "SE", "t", "df", "p"]
    return Table(columns, rows, caption, _FORMATS | {"df": ",.0f"}, folded)


def _tables(model: ChangeModel, title: str, folded: bool) -> list[Block]:
    smooths = [(each.term, each.edf, each.sd, each.f, _p(each.p)) for each in model.smooths]
    explained = f"{model.deviance_explained:.1%} of the deviance at {counted(model.sites, 'site')}"
    columns = ["Term", "edf", "SD", "F", "p"]
    tables: list[Block] = [
        _estimates(model.coefficients, f"{title}: coefficients, explaining {explained}", folded),
        Table(columns, smooths, f"{title}: smooths and random effects", _FORMATS, folded),
    ]
    if model.kind in ("groups", "contrast"):
        rest = [*model.contrasts, *model.means]
        tables.append(_estimates(rest, f"{title}: contrasts and means", folded=True))
    return tables
