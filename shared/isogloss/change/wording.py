"""A study's result in plain words."""

import unicodedata
from collections.abc import Sequence

from isogloss.change import where
from isogloss.errors import listed
from isogloss.schemas.changes.studies import (
    ChangeAnalysis,
    ChangeModel,
    ChangeSummary,
    Horizontal,
    NotationCheck,
    Step,
)

_Claim = tuple[ChangeModel, bool | None, ChangeAnalysis]
"""A model, whether the comparison of models bears it out, and the analysis that it is of."""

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
    claims = _claims(found, summary.steps if found is summary else [])
    if check := summary.notation:
        symbols = listed([spelt_out(each.symbol) for each in check.symbols], 5)
        surviving = _claims(check.merged, check.steps)
        sentences = [
            f"{scope}, {_amounts(check.merged)}, once symbols that belong to one recording are set "
            f"aside ({symbols}). With them, {_amounts(found, brief=True)}, but they may be a "
            "change of notation and not of sound.",
            *(_surviving(claim, surviving.get(name)) for name, claim in claims.items()),
        ]
    else:
        sentences = [f"{scope}, {_amounts(found)}.", *(_said(*claim) for claim in claims.values())]
    if found is summary and summary.dropped:
        mismatches = f"{summary.dropped:,} likely mismatch{'es' * (summary.dropped > 1)}"
        sentences.append(f"This leaves out {mismatches}.")
    return " ".join(filter(None, sentences))


def spelt_out(symbol: str) -> str:
    """A combining mark needs something to sit on."""
    return f"◌{symbol}" if unicodedata.combining(symbol) else symbol


def _amounts(found: ChangeAnalysis, *, brief: bool = False) -> str:
    if found.convergence is None or found.divergence is None:
        return f"the mean distance from older to newer is {found.distance or 0:.1%}"
    if brief:
        return f"the figures are {found.convergence:.1%} and {found.divergence:.1%}"
    return (
        f"{found.convergence:.1%} of the average word moved towards the standard and "
        f"{found.divergence:.1%} away from it"
    )


def _claims(found: ChangeAnalysis, steps: Sequence[Step]) -> dict[str, _Claim]:
    """The models to speak of. A contrast says more than the groups at large."""
    improves = {step.model: step.improves for step in steps if step.term == step.model}
    contrasted = any(model.kind == "contrast" for model in found.models)
    return {
        model.name: (model, improves.get(model.name), found)
        for model in found.models
        if not (contrasted and model.kind == "groups")
    }


def _verdict(model: ChangeModel, improves: bool | None) -> set[object]:
    """All that `_said` would assert."""
    if model.kind == "groups":
        return {"differ"} if improves else set()
    if model.kind == "geography":
        pairs = zip(model.surfaces, model.smooths, strict=False)
        return {surface.direction for surface, term in pairs if term.p < LEVEL}
    clear: set[object] = {(c.term, c.estimate > 0) for c in model.contrasts[:2] if c.p < LEVEL}
    return clear or ({"differ"} if improves else set())


def _surviving(written: _Claim, merged: _Claim | None) -> str:
    """What holds both with the one-sided symbols and without them."""
    before, after = _verdict(*written[:2]), _verdict(*merged[:2]) if merged else set()
    if merged and (after <= before if after else not before):
        return _said(*merged)
    if not (before or after):
        return ""
    subject = {
        "overall": "one direction outweighs the other",
        "geography": "change varies by place",
        "groups": "the groups differ",
        "contrast": f"sites in {' and '.join(written[0].groups)} differ from the others",
    }[written[0].kind]
    return f"Whether {subject} depends on those symbols, so this study cannot tell."


def _said(model: ChangeModel, improves: bool | None, found: ChangeAnalysis) -> str:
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
        places = (where.places(found, own) for own in model.surfaces if own.direction in clear)
        return f"{subject} by place{doubt}. {' '.join(places)}"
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
    return (
        f"The groups differ: {where.groups(found)}."
        if improves
        else "The groups do not clearly differ."
    )


def horizontal(found: Horizontal, check: NotationCheck | None = None) -> str:
    """Whether neighbours grew more alike, where that could be tested."""
    if (change := found.neighbours.change) is None:
        return ""
    merged = check and check.merged.horizontal and check.merged.horizontal.neighbours.change
    survives = merged and merged.p < LEVEL and merged.estimate * change.estimate > 0
    if check and change.p < LEVEL and not survives:
        return "Whether neighbours grew more alike depends on the symbols of one recording."
    what = "more alike" if change.estimate < 0 else "apart"
    what = what if change.p < LEVEL else "neither clearly more alike nor apart"
    return f"Neighbouring sites grew {what} ({tested(change.p)})."


ONE_SIDED_COLUMNS = ("Symbol", "Older", "Newer", "In its place", "Where")


def one_sided_rows(check: NotationCheck) -> list[tuple[str, int, int, str, str]]:
    return [
        (spelt_out(s.symbol), s.older, s.newer, s.counterpart or "nothing", s.group or "all sites")
        for s in check.symbols
    ]
