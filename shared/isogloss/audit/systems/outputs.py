"""Turns a system's answers into the columns of an audit's table."""

from collections import Counter

from isogloss.audit.inputs.classes import listed, plain, positive_among
from isogloss.audit.inputs.columns import STATUS
from isogloss.audit.systems.answers import Answer
from isogloss.errors import InputError
from isogloss.schemas.audits.options import AuditOptions
from isogloss.tables import fold


def of_one_kind(answers: list[Answer]) -> list[Answer]:
    """An output of another kind than most, such as a word among scores, is unparseable."""
    kinds = Counter(type(answer.output) for answer in answers if answer.status == "answered")
    usual = max(kinds, key=kinds.__getitem__, default=None)
    odd = Answer("unparseable", cause="an output of another kind than the rest")
    return [odd if a.status == "answered" and type(a.output) is not usual else a for a in answers]


def as_columns(
    answers: list[Answer], options: AuditOptions, *, chats: bool
) -> dict[str, list[str]]:
    """Cells by role. A row with no answer has empty ones."""
    outputs = [answer.output for answer in answers]
    given = [output for output in outputs if output is not None]
    columns: dict[str, list[str]] = {}
    if given and isinstance(given[0], dict):
        columns = _from_scores(
            [each if isinstance(each, dict) else {} for each in outputs], options
        )
    elif given:
        fractions = any(isinstance(each, float) and not each.is_integer() for each in given)
        scored = isinstance(given[0], float) and (fractions or options.threshold is not None)
        cells = ["" if output is None else plain(str(output)) for output in outputs]
        columns = {"score" if scored else "prediction": cells}
    columns[STATUS] = [answer.status for answer in answers]
    if chats:
        columns["reply"] = [answer.said for answer in answers]
    return columns | {"answer_detail": [answer.cause for answer in answers]}


def _from_scores(outputs: list[dict[str, float]], options: AuditOptions) -> dict[str, list[str]]:
    names = list(dict.fromkeys(name for scores in outputs for name in scores))
    renamed = {fold(old): new for old, new in options.rename.items()}
    sides = positive_among([renamed.get(fold(name), name) for name in names], options.positive)
    if len(names) == 1 and not options.positive:
        sides = sides or [True]
    positives = [name for name, side in zip(names, sides or (), strict=False) if side]
    # Classes exclude each other if their scores sum to 1, are logits, or only the best is given.
    whole = [scores.values() for scores in outputs if len(scores) == len(names)]
    separate = all(0 <= score <= 1 for scores in whole for score in scores) and any(
        abs(sum(scores) - 1) > 0.05 for scores in whole
    )
    if not positives and (separate or options.threshold is not None):
        raise InputError(
            "unknown_positive",
            f"The system scores {listed(names, 20)}. Give the `positive` one and a `threshold`.",
        )

    def score(scores: dict[str, float]) -> str:
        if own := [scores[name] for name in positives if name in scores]:
            return repr(max(own) if separate else sum(own))
        return repr(1 - sum(scores.values())) if scores and len(names) == 2 else ""

    columns = {"score": list(map(score, outputs))} if positives else {}
    if options.threshold is None and not separate:
        columns["prediction"] = [max(each, key=each.__getitem__, default="") for each in outputs]
    return columns
