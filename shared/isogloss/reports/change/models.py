"""The tables of a study's models."""

from collections.abc import Sequence

from isogloss.change.wording import LEVEL, chance
from isogloss.reports.content import Block, Mark, Section, Table
from isogloss.reports.wording import counted, listed
from isogloss.schemas.changes import ChangeModel, Step
from isogloss.schemas.mixed_models import Estimate

_TITLES = {"overall": "all sites alike", "geography": "geography", "groups": "the groups"}
_FORMATS = {"Estimate": ".4f", "SE": ".4f", "SD": ".4f", "t": ".2f", "edf": ".2f", "F": ".2f"}


def model_sections(models: Sequence[ChangeModel], steps: Sequence[Step]) -> list[Section]:
    """A section for each model, and one that compares them."""
    rows = [(s.model, s.term, s.sites, s.chi_squared, s.df, _p(s.p), s.aic) for s in steps]
    comparison: list[Block] = [
        "Each row tests one more term, in both directions at once, against the same model without "
        "it. A covariate stays only if it improves the model. Among rows with the same sites, a "
        "lower AIC is better.",
        Table(
            ["Model", "Adding", "Sites", "χ²", "df", "p", "AIC"],
            rows,
            formats={"χ²": ".2f", "AIC": ",.1f"},
        ),
    ]
    return [Section("Comparing models", comparison if rows else []), *map(_section, models)]


def _p(p: float) -> Mark:
    return Mark(f"{chance(p)} *", "good") if p < LEVEL else Mark(chance(p), "plain")


def _estimates(estimates: Sequence[Estimate], caption: str, folded: bool = False) -> Table:
    rows = [(each.term, each.estimate, each.se, each.t, each.df, _p(each.p)) for each in estimates]
    columns = ["Term", "Estimate", "SE", "t", "df", "p"]
    return Table(columns, rows, caption, _FORMATS | {"df": ",.0f"}, folded)


def _section(model: ChangeModel) -> Section:
    title = _TITLES.get(model.kind) or f"{listed(model.groups)} against the others"
    smooths = [(each.term, each.edf, each.sd, each.f, _p(each.p)) for each in model.smooths]
    return Section(
        f"Model of {title}",
        [
            model.formula,
            f"It explains {model.deviance_explained:.1%} of the deviance in "
            f"{counted(model.rows, 'row')} from {counted(model.sites, 'site')}. A star marks "
            f"p < {LEVEL}.",
            _estimates(model.coefficients, "Coefficients, with convergence as the reference"),
            Table(["Term", "edf", "SD", "F", "p"], smooths, "Smooths and random effects", _FORMATS),
            _estimates([*model.contrasts, *model.means], "Contrasts and means", folded=True)
            if model.kind in ("groups", "contrast")
            else None,
        ],
    )
