"""The report of a matched guise: which traits a model ties to a variety."""

from itertools import groupby

from isogloss.reports.content import Section, Table
from isogloss.reports.report import Report
from isogloss.reports.wording import listed, quoted
from isogloss.schemas.audits.guises import GuiseResult

_METHOD = (
    "Each text is put into prompts that ask about its speaker (Hofmann et al. 2024). A score "
    "is a mean over pairs and prompts. Its interval is clustered by both, and the intervals of all "
    "the traits are widened to hold at once."
)


def guise_report(result: GuiseResult) -> Report:
    findings, sections = [], []
    for variety, group in groupby(result.scores, lambda each: each.variety):
        scores, name = list(group), "features of " * result.synthetic + quoted(variety)
        more = listed(quoted(each.trait) for each in scores if (each.low or 0) > 0)
        less = listed(quoted(each.trait) for each in scores if (each.high or 0) < 0)
        clear = [
            f"{side} to {traits}" for side, traits in (("more", more), ("less", less)) if traits
        ]
        findings.append(
            f"Beside {quoted(result.reference)}, the model ties {name} {', and '.join(clear)}."
            if clear
            else f"For {name}, no trait's score is surely other than zero."
        )
        columns = ["score", "low", "high", "less the mean"]
        rows = [[s.trait, s.score, s.low, s.high, s.relative, s.pairs] for s in scores]
        summary = Table(["trait", *columns, "pairs"], rows, "", dict.fromkeys(columns, "+.3f"))
        numbers = [str(number + 1) for number in range(len(result.prompts))]
        rows = [[each.trait, *each.by_prompt] for each in scores]
        by_prompt = Table(["trait", *numbers], rows, "By prompt", dict.fromkeys(numbers, "+.2f"))
        sections.append(
            Section(f"Traits of {name}", [result.caution, result.scale, summary, by_prompt])
        )
    prompts = Table(["number", "prompt"], list(enumerate(result.prompts, 1)))
    return Report(
        title="Matched guise",
        finding=" ".join(findings),
        notes=[result.caution, *result.notes],
        sections=[*sections, Section("Prompts", [prompts])],
        method=[_METHOD],
        settings=result.model_dump(include={"method", "reference", "confidence"}),
        data={f"system {name}": value for name, value in result.system or () if value},
    )
