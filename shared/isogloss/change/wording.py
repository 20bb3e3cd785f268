"""A study's result in plain words."""

from isogloss.schemas.changes import Analysis, ChangeModel, ChangeSummary, Horizontal

LEVEL = 0.05
"""A p below this counts as a finding."""


def chance(p: float) -> str:
    """A p-value for a table."""
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def tested(p: float) -> str:
    """A p-value for a sentence."""
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def finding(summary: ChangeSummary, analysis: Analysis | None = None) -> str:
    """What the main results say, or another `analysis` of the same study."""
    found = analysis or summary
    sites = sum(site.pairs > 0 for site in found.sites)
    scope = f"Over {found.pairs:,} pair{'s' * (found.pairs != 1)} of forms at {sites:,} site"
    scope += "s" * (sites != 1)
    if found.distance is None:
        return "The filter left no pair of forms to compare."
    if found.convergence is None or found.divergence is None:
        sentences = [f"{scope}, the mean distance from older to newer is {found.distance:.1%}."]
    else:
        sentences = [
            f"{scope}, {found.convergence:.1%} of the average word moved towards the standard and "
            f"{found.divergence:.1%} away from it."
        ]
    sentences += [_said(model, summary) for model in found.models]
    if found.horizontal:
        sentences.append(horizontal(found.horizontal))
    if found is summary and summary.dropped:
        sentences.append(f"This leaves out {summary.dropped:,} likely mismatches.")
    return " ".join(filter(None, sentences))


def _said(model: ChangeModel, summary: ChangeSummary) -> str:
    if model.kind == "overall":
        gap = model.contrasts[0]
        if gap.p >= LEVEL:
            return f"Neither direction clearly outweighs the other ({tested(gap.p)})."
        return f"{'Divergence' if gap.estimate > 0 else 'Convergence'} prevails ({tested(gap.p)})."
    if model.kind == "geography":
        clear = [
            f"{surface.direction} varies by place ({tested(term.p)})"
            for surface, term in zip(model.surfaces, model.smooths, strict=False)
            if term.p < LEVEL
        ]
        text = " and ".join(clear) or "neither direction shows a clear pattern by place"
        return f"{text[0].upper()}{text[1:]}."
    if model.kind == "contrast":
        who = " and ".join(model.groups)
        clear = [
            f"{verb} {'more' if each.estimate > 0 else 'less'} ({tested(each.p)})"
            for verb, each in zip(("converge", "diverge"), model.contrasts, strict=False)
            if each.p < LEVEL
        ]
        if not clear:
            return f"Sites in {who} do not clearly converge or diverge more than the others."
        return f"Compared with the others, sites in {who} {' and '.join(clear)}."
    if not any(model is own for own in summary.models):  # only the main results are compared
        return ""
    step = next(step for step in summary.steps if step.model == model.name)
    return (
        f"The groups {'differ' if step.improves else 'do not clearly differ'} ({tested(step.p)})."
    )


def horizontal(found: Horizontal) -> str:
    """Whether neighbours grew more alike, where that could be tested."""
    if (change := found.neighbours.change) is None:
        return ""
    what = "more alike" if change.estimate < 0 else "apart"
    what = what if change.p < LEVEL else "neither clearly more alike nor apart"
    return f"Neighbouring sites grew {what} ({tested(change.p)})."
