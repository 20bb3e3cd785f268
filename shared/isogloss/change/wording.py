"""A study's result in plain words."""

from isogloss.schemas.changes.studies import ChangeAnalysis, ChangeModel, ChangeSummary, Horizontal

LEVEL = 0.05
"""A p below this counts as a finding."""


def chance(p: float) -> str:
    """A p-value for a table."""
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def tested(p: float) -> str:
    """A p-value for a sentence."""
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def finding(summary: ChangeSummary, analysis: ChangeAnalysis | None = None) -> str:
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
    # Only the main results have model comparisons. A contrast says more than the groups at large.
    steps = {s.model: s.improves for s in summary.steps if found is summary and s.term == s.model}
    contrasted = any(model.kind == "contrast" for model in found.models)
    sentences += [
        _said(model, steps.get(model.name))
        for model in found.models
        if not (contrasted and model.kind == "groups")
    ]
    if found is summary and summary.dropped:
        mismatches = f"{summary.dropped:,} likely mismatch{'es' * (summary.dropped > 1)}"
        sentences.append(f"This leaves out {mismatches}.")
    return " ".join(filter(None, sentences))


def _said(model: ChangeModel, improves: bool | None) -> str:
    doubt = ", though the comparison of models does not bear this out" * (improves is False)
    if model.kind == "overall":
        gap = model.contrasts[0]
        if gap.p >= LEVEL:
            return "Neither direction clearly outweighs the other."
        return f"{'Divergence' if gap.estimate > 0 else 'Convergence'} prevails."
    if model.kind == "geography":
        pairs = zip(model.surfaces, model.smooths, strict=False)
        clear: list[str] = [surface.direction for surface, term in pairs if term.p < LEVEL]
        if not clear:
            return "" if improves else "There is no clear pattern by place."
        subject = "Both directions vary" if clear[1:] else f"{clear[0].title()} varies"
        return f"{subject} by place{doubt}."
    if model.kind == "contrast":
        who = " and ".join(model.groups)
        clear = [
            f"{verb} {'more' if each.estimate > 0 else 'less'}"
            for verb, each in zip(("converge", "diverge"), model.contrasts, strict=False)
            if each.p < LEVEL
        ]
        gap = next(each for each in model.coefficients if each.term == f"{model.name}:divergence")
        if not clear and gap.p < LEVEL:
            clear = [f"lean more {'away from' if gap.estimate > 0 else 'towards'} the standard"]
        if not clear:
            return (
                f"Sites in {who} {'differ' if improves else 'do not clearly differ'} from others."
            )
        return f"Sites in {who} {' and '.join(clear)} than the others{doubt}."
    if improves is None:
        return ""
    return f"The groups {'differ' if improves else 'do not clearly differ'}."


def horizontal(found: Horizontal) -> str:
    """Whether neighbours grew more alike, where that could be tested."""
    if (change := found.neighbours.change) is None:
        return ""
    what = "more alike" if change.estimate < 0 else "apart"
    what = what if change.p < LEVEL else "neither clearly more alike nor apart"
    return f"Neighbouring sites grew {what} ({tested(change.p)})."
