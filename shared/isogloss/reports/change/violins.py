"""How change is spread over the sites of each group."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from scipy.special import stdtrit

from isogloss.reports import palette
from isogloss.reports.charts import label_rows, legend, rows_size
from isogloss.reports.content import Figure, Table
from isogloss.reports.drawing import name_marks
from isogloss.reports.wording import listed
from isogloss.schemas.changes.mixed_models import Estimate
from isogloss.schemas.changes.studies import ChangeAnalysis, ChangeModel, SiteMeans

_COLOURS = {"convergence": palette.TONES["good"], "divergence": palette.TONES["bad"]}
_FEWEST = 5
"""With fewer sites than this, a violin's shape would say more than they do."""
_MOST_GROUPS = 50

Groups = Mapping[str, Sequence[SiteMeans]]


def violins(found: ChangeAnalysis) -> list[Figure]:
    """The paper's Figure 6 for each contrast, and the same for all the groups."""
    sites = [site for site in found.sites if site.convergence is not None]
    grouped = [site for site in sites if site.group]
    figures = []
    for number, model in enumerate((m for m in found.models if m.kind == "contrast"), 1):
        sides = {
            "others": [site for site in grouped if site.group not in model.groups],
            "+".join(model.groups): [site for site in grouped if site.group in model.groups],
        }
        title = f"Change in {listed(model.groups)} and elsewhere"
        figures.append(_figure(f"contrast-{number}", title, sides, model))
    groups = {
        g.group: [s for s in grouped if s.group == g.group] for g in found.groups if g.triples
    }
    kind, title = "groups", "Change by group"
    if not 0 < len(groups) <= _MOST_GROUPS:
        groups, kind, title = {"all": sites}, "overall", "Change at all sites"
    own = next((model for model in found.models if model.kind == kind), None)
    return [*figures, _figure("groups", title, groups, own)] if sites else []


def _figure(name: str, title: str, groups: Groups, model: ChangeModel | None) -> Figure:
    means = {each.term: each for each in model.means} if model else {}

    def draw(canvas: Canvas) -> None:
        axes = canvas.subplots()
        for row, (group, sites) in enumerate(groups.items()):
            for offset, measure in zip((-0.2, 0.2), _COLOURS, strict=True):
                _violin(axes, row + offset, sites, measure, means.get(f"{group}: {measure}"))
        label_rows(axes, [f"{group} ({len(sites):,})" for group, sites in groups.items()])
        axes.set(xlabel="A site's mean change", ylim=(len(groups) - 0.5, -0.5))
        axes.set_xlim(left=min(0, axes.get_xlim()[0]))
        axes.xaxis.set_major_formatter("{x:.1%}")
        legend(canvas, {measure.title(): colour for measure, colour in _COLOURS.items()})

    caption = f"Dots are sites, with a violin where there are {_FEWEST} or more."
    caption += " A diamond is the model's mean, with its 95% interval." * bool(means)
    rows = [
        (group, site.site, site.convergence, site.divergence)
        for group, sites in groups.items()
        for site in sites
    ]
    numbers = Table(["group", "site", *_COLOURS], rows)
    return Figure(name, title, caption, draw, numbers, rows_size(len(groups), 0.95))


def _violin(
    axes: Axes, row: float, sites: Sequence[SiteMeans], measure: str, mean: Estimate | None
) -> None:
    values, colour = np.array([getattr(site, measure) for site in sites]), _COLOURS[measure]
    if len(values) >= _FEWEST and np.ptp(values) > 1e-9:
        axes.violinplot(
            values,
            [row],
            orientation="horizontal",
            widths=0.36,
            showextrema=False,
            facecolor=(colour, 0.25),
        )
    jitter = (np.arange(len(values)) * 0.618 % 1 - 0.5) * 0.18
    size = float(np.clip(400 / len(values), 2, 14))
    dots = axes.scatter(values, row + jitter, size, colour, linewidths=0, zorder=3)
    name_marks(dots, [f"{s.site}: {value:.1%}" for s, value in zip(sites, values, strict=True)])
    if mean:
        reach = mean.se * stdtrit(mean.df, 0.975)
        axes.hlines(row, mean.estimate - reach, mean.estimate + reach, palette.INK, lw=1, zorder=4)
        axes.plot(mean.estimate, row, "D", color=palette.INK, mfc="white", ms=4.5, zorder=5)
