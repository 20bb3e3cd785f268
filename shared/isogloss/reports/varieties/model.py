"""The report of a model: its scores, its features, and what it says about its varieties."""

from itertools import groupby

from isogloss.reports.content import Block, Note, Section, Table
from isogloss.reports.report import Report
from isogloss.reports.varieties import agreement, comparisons, scores
from isogloss.reports.varieties import similarity as alike
from isogloss.reports.varieties import unmasking as curves
from isogloss.reports.varieties.shapes import named
from isogloss.reports.wording import quoted
from isogloss.schemas.models.classification import ModelCard, StrongestFeatures
from isogloss.schemas.models.comparisons import Comparison
from isogloss.schemas.models.similarity import Similarity
from isogloss.schemas.models.unmasking import Unmasking
from isogloss.schemas.text.corpora import CorpusSummary
from isogloss.schemas.text.grammars import Family

_FEATURES_SHOWN = 12
_CLASSIFIERS = {
    True: "The classifier is a linear SVM on character and word n-grams, each scaled by its naive "
    "Bayes ratio.",
    False: "The classifier is a linear SVM that fits each variety against the rest, as in Dunn "
    "2019, 2.3.",
}


def model_report(
    card: ModelCard,
    similarity: Similarity,
    *,
    corpus: CorpusSummary | None = None,
    features: StrongestFeatures | None = None,
    unmasking: Unmasking | None = None,
    comparison: Comparison | None = None,
    names: tuple[str, str] = agreement.NAMES,
) -> Report:
    """`comparison` is one of feature sets. `names` are those of the models in `similarity`."""
    evaluation, many = card.evaluation, sum(card.compared) > 2
    ngrams = card.features.name == "ngrams"
    findings = [
        scores.finding(evaluation)
        if evaluation
        else "There was too little text to score the model.",
        _unseen_finding(card),
        alike.finding(similarity) if many else "",
    ]
    classifier = (
        f"{_CLASSIFIERS[ngrams]} It was scored on held-out text, and then "
        "fitted again on all of it."
    )
    data = {"language": card.language, "words": sum(card.training_words.values())}
    return Report(
        title=f"Model of {named(card.varieties)}",
        finding=" ".join(filter(None, findings)),
        headlines=scores.headlines(evaluation) if evaluation else {},
        notes=list(dict.fromkeys([*card.notes, *(evaluation.notes if evaluation else [])])),
        sections=[
            Section("What was read", _read(corpus) if corpus else []),
            *(scores.sections(evaluation) if evaluation else []),
            Section("Strongest features", _features(features, ngrams)),
            *alike.sections(similarity, names, errors=False),
            Section("Unmasking", _unmasking(unmasking)),
            Section(
                "Feature sets",
                [comparisons.finding(comparison), *comparisons.blocks(comparison)]
                if comparison
                else [],
            ),
            Section("Sources", _sources(card)),
            Section("Not in this report", _missing(card, similarity, unmasking, comparison)),
        ],
        method=[
            classifier,
            scores.METHOD,
            *(alike.method(similarity) if many else []),
            *([curves.METHOD] if unmasking else []),
        ],
        settings=card.options.model_dump(exclude_none=True),
        data=data | {"corpus digest": card.corpus_digest},
    )


def _read(corpus: CorpusSummary) -> list[Block]:
    lost = f" The others were left out: {corpus.losses}." if corpus.losses else ""
    kept = f"Of {corpus.rows:,} rows, {corpus.kept:,} were kept.{lost}"
    return [kept, Table(*corpus.counts, "The text of each label", folded=len(corpus.varieties) > 8)]


def _unseen_finding(card: ModelCard) -> str:
    rows = next((own for own in card.unseen if own.length == "document"), None)
    return (
        f"On rows from a source that it had not seen, it is right for {rows.accuracy:.0%}."
        if rows
        else ""
    )


def _features(features: StrongestFeatures | None, ngrams: bool) -> list[Block]:
    if features is None:
        return []
    if features.families:
        return _families(features.families)
    rows = [
        (variety, " ".join(quoted(feature.name) for feature in own[:_FEATURES_SHOWN]))
        for variety, own in features.varieties.items()
    ]
    return [
        "Names of places and people here mean that the model knows a variety partly by its topics."
        + (" Square brackets hold a run of characters, with _ for a space." if ngrams else ""),
        Table(["variety", "what speaks for it, strongest first"], rows),
    ]


def _families(families: list[Family]) -> list[Block]:
    blocks: list[Block] = [
        "A family is a set of constructions that match the same stretches of text. Its pattern "
        "lists the words that most often fill each slot of the leading one. Rates are per million "
        "words, with a 95% interval, and ⟦ ⟧ marks the match in each example."
    ]
    for variety, own in groupby(families, lambda family: family.variety):
        rows = [
            (
                f.words,
                len(f.constructions),
                *map(str, f.rates.values()),
                " | ".join(map(str, f.examples[:2])),
            )
            for f in own
        ]
        columns = ["pattern", "members", *families[0].rates, "examples"]
        blocks.append(Table(columns, rows, f"What marks {quoted(variety)}"))
    return blocks


def _unmasking(unmasking: Unmasking | None) -> list[Block]:
    if unmasking is None:
        return []
    return [curves.finding(unmasking), curves.curve(unmasking), *map(Note, unmasking.notes)]


def _sources(card: ModelCard) -> list[Block | None]:
    credits = [(s.name, s.varieties, s.text_register, s.credit, s.licence) for s in card.sources]
    transfer = [
        (t.source, t.varieties, t.sample_words, t.samples, t.macro_f1) for t in card.transfer
    ]
    unseen = [(s.length, s.samples, s.accuracy, s.masked_accuracy, s.coverage) for s in card.unseen]
    columns = ["length", "samples", "accuracy", "without names", "coverage of 90% sets"]
    return [
        Table(columns, unseen, "Scores with each source left out in turn") if unseen else None,
        Table(["source", "varieties", "register", "credit", "licence"], credits)
        if credits
        else None,
        Table(
            ["source", "varieties", "words in a sample", "samples", "macro F1"],
            transfer,
            "Scores on a source that was left out of training",
        )
        if transfer
        else None,
    ]


def _missing(
    card: ModelCard,
    similarity: Similarity,
    unmasking: Unmasking | None,
    comparison: Comparison | None,
) -> list[Block]:
    many, own_text = sum(card.compared) > 2, similarity.resemblance is not None
    steps = [
        ("For the unmasking curve, unmask the model.", own_text and not unmasking),
        ("To rank feature sets, compare them on its corpus.", own_text and not comparison),
        (
            "For intervals, compare its varieties with `resamples` set to 30 or more.",
            many and own_text and not similarity.resamples,
        ),
        (
            "To compare two registers, ask for this report with a second model as `other`.",
            many and not similarity.agreement,
        ),
    ]
    return [step for step, wanted in steps if wanted]
