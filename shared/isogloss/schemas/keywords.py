"""Options as the keywords of methods, for editors and type checkers.

Generated from the schemas, which explain each, by `scripts/client_keywords.py`. Do not edit.
"""

from collections.abc import Mapping
from typing import Literal, TypedDict

from isogloss.schemas.base import Options


class SegmentOptions(TypedDict, total=False):
    diacritics: bool
    length: bool
    stress: bool
    tone: bool
    boundaries: bool
    characters: bool
    classes: Mapping[str, Literal["vowel", "consonant", "tone", "diacritic", "stress", "boundary"]]
    merge: Mapping[str, str]
    only: Literal["vowels", "consonants"] | None


class AlignOptions(SegmentOptions, total=False):
    method: Literal["sensitive", "plain"]
    substitution: float
    diacritic_cost: float | None
    length_cost: float | None
    normalise: Literal["alignment", "longer", "mean", "sum", "none"]


class FormOptions(AlignOptions, total=False):
    costs: str
    notation: Literal["ipa", "xsampa", "asjp"] | None
    segmented: bool


class AlignRequest(FormOptions, total=False):
    among: list[str]


class AnalysisOptions(TypedDict, total=False):
    linkage: Literal["average", "weighted", "complete", "single", "ward"]
    clusters: int | None
    bootstrap: int | None
    seed: int
    dimensions: int
    top_words: int
    reference_site: str | None


class TreeOptions(TypedDict, total=False):
    linkage: Literal["average", "weighted", "complete", "single", "ward"]


class AreaOptions(TreeOptions, total=False):
    clusters: int | None


class Asking(TypedDict, total=False):
    prompt: str | None
    answer: list[str]


class AuditSources(Asking, total=False):
    system: str | None
    judge: str | None
    resume: bool
    model: str | None


class RuleChoice(TypedDict, total=False):
    language: str | None
    rule: list[str]
    density: float
    seed: int


class Rewriting(RuleChoice, total=False):
    rewrite: list[str]


class Judging(TypedDict, total=False):
    reference: str | None
    compare: list[str]
    metric: list[str]
    tolerance: float | None
    tolerances: Mapping[str, float]
    confidence: float
    raw: bool


class TableOptions(TypedDict, total=False):
    encoding: str | None
    delimiter: str | None
    sheet: str | None
    header: int | None
    column_names: list[str] | None
    decimal: Literal[".", ","] | None
    file_format: Literal["csv", "jsonl", "xlsx"] | None


class AuditColumns(TableOptions, total=False):
    variety: str | None
    label: str | None
    prediction: str | None
    score: str | None
    reply: str | None
    expected: str | None
    measure: list[str]
    weight: str | None
    text: str | None
    register_column: str | None
    author: str | None
    pair: str | None
    by: str | None
    probability: Mapping[str, str]


class AuditOptions(Rewriting, Judging, AuditColumns, total=False):
    threshold: float | None
    positive: list[str]
    normalise: bool
    rename: Mapping[str, str]
    groups: Mapping[str, list[str]]
    prior: Mapping[str, float]
    criterion: str
    random_labels: bool


class Naming(TypedDict, total=False):
    name: str | None


class AuditRequest(AuditSources, AuditOptions, Naming, total=False): ...


class ChangeReportOptions(TypedDict, total=False):
    filtered: bool
    site: str | None
    word: str | None


class ChangeMapOptions(ChangeReportOptions, total=False):
    show: Literal["balance", "convergence", "divergence", "distance", "horizontal"] | None


class Framing(TypedDict, total=False):
    window: str | None
    names: bool


class ChangeMapFileOptions(ChangeMapOptions, Framing, total=False): ...


class ChangeOptions(SegmentOptions, total=False):
    method: Literal["sensitive", "plain"]
    substitution: float
    diacritic_cost: float | None
    length_cost: float | None
    normalise: Literal["alignment"]
    older: str | None
    newer: str | None
    standard: list[str]
    pair: Mapping[str, str]
    leave_out: list[str]
    filter: bool
    include: list[str]
    exclude: list[str]
    group: str | None
    contrast: list[str]
    covariate: list[str]
    paper: bool
    basis: int | None
    neighbours: int
    models: bool


class CostFileOptions(TableOptions, total=False):
    forbid_above: float | None


class WordListOptions(TableOptions, total=False):
    kind: Literal["transcriptions", "categorical", "numeric", "matrix", "sound"] | None
    layout: Literal["sites-in-rows", "words-in-rows", "long"] | None
    site: str | None
    word: str | None
    form: str | None
    recording: str | None
    speaker: str | None
    keep: list[str]
    skip: list[str]
    notation: Literal["ipa", "xsampa", "asjp"] | None
    segmented: bool | None
    separator: str | None
    missing: list[str]
    repeats: Literal["separate", "merge"]


class CoordinateOptions(TableOptions, total=False):
    site: str | None
    latitude: str | None
    longitude: str | None


class ChangeRequest(ChangeOptions, Naming, total=False):
    cost_upload: str | None
    cost_reading: CostFileOptions | Options
    uploads: list[str]
    reading: WordListOptions | Options
    coordinate_reading: CoordinateOptions | Options
    wordlists: list[str]


class ConstructionQuery(TypedDict, total=False):
    search: str | None
    kind: Literal["SYN", "SEM-SYN", "LEX"] | None
    length: int | None


class CorpusOptions(TableOptions, total=False):
    text: str | None
    variety: str | None
    group: str | None
    language: str | None


class CorpusRequest(Naming, total=False):
    reading: CorpusOptions | Options
    labelled: bool


class CorrectionOptions(TableOptions, total=False):
    random_labels: bool


class CorrectionRequest(CorrectionOptions, Naming, total=False): ...


class CostFileRequest(CostFileOptions, Naming, total=False): ...


class CorpusFiles(TypedDict, total=False):
    uploads: list[str]
    reading: CorpusOptions | Options


class OptionalCorpusInput(CorpusFiles, total=False):
    corpus: str | None


class DensityRequest(OptionalCorpusInput, Naming, total=False): ...


class DistanceOptions(AlignOptions, total=False):
    variants: Literal["paired", "mean", "closest"]
    l04: bool
    weighted: bool
    scale: Literal["none", "z", "lobanov"] | None
    frame_distance: Literal["cosine", "euclidean"]


class DistanceRequest(DistanceOptions, Naming, total=False):
    cost_upload: str | None
    cost_reading: CostFileOptions | Options
    uploads: list[str]
    reading: WordListOptions | Options
    coordinate_reading: CoordinateOptions | Options
    wordlist: str | None


class SampleOptions(TypedDict, total=False):
    sample_words: int | None
    sampling: Literal["consecutive", "random"] | None
    max_test_samples: int | None
    folds: int | None
    seed: int


class EvaluateOptions(SampleOptions, total=False):
    prior: Mapping[str, float] | None
    groups: Mapping[str, list[str]] | None
    centre: bool


class EvaluateRequest(EvaluateOptions, OptionalCorpusInput, Naming, total=False): ...


class FeatureChoice(TypedDict, total=False):
    features: Literal[
        "ngrams", "function-words", "unigrams", "bigrams", "trigrams", "constructions"
    ]
    language: str | None
    model: str | None
    grammar: str | None


class LearnerOptions(TypedDict, total=False):
    content_words: bool
    prune: bool
    max_constructions: int


class FeatureComparisonOptions(LearnerOptions, SampleOptions, total=False):
    max_train_samples: int | None
    cost: float | None


class TaggerChoice(TypedDict, total=False):
    tagger: str | None


class ComparedGrammars(TaggerChoice, total=False):
    cxg1: str | None
    cxg2: str | None


class FeatureComparisonRequest(
    FeatureComparisonOptions, ComparedGrammars, OptionalCorpusInput, Naming, total=False
): ...


class MethodOptions(LearnerOptions, total=False):
    method: Literal["association", "frequency"]


class GrammarOptions(MethodOptions, total=False):
    threshold: float | None
    tags: bool
    max_words: int
    seed: int


class GrammarRequest(GrammarOptions, TaggerChoice, OptionalCorpusInput, Naming, total=False): ...


class TrainOptions(SampleOptions, total=False):
    features: Literal[
        "ngrams", "function-words", "unigrams", "bigrams", "trigrams", "constructions"
    ]
    max_train_samples: int | None
    cost: float | None
    max_features: int | None
    within_registers: bool


class GroupingOptions(TrainOptions, total=False):
    hold_out: Literal["places", "documents"] | None


class GroupingRequest(GroupingOptions, OptionalCorpusInput, Naming, total=False):
    table: str | None


class GuiseOptions(TableOptions, total=False):
    reference: str | None
    author: str | None
    trait: list[str]
    prompt: list[str]
    method: Literal["fill-mask", "completion", "choice", "scores"] | None
    mask: str
    pairs: int | None
    confidence: float
    seed: int


class GuiseRequest(GuiseOptions, Naming, total=False):
    resume: bool


class KeyRequest(TypedDict, total=False):
    scopes: list[Literal["predict", "read", "write", "admin"]]
    rate_limit: float | None
    workspace: str | None


class PmiOptions(SegmentOptions, total=False):
    rounds: int


class WordListFiles(TypedDict, total=False):
    uploads: list[str]
    reading: WordListOptions | Options
    coordinates: str | None
    coordinate_reading: CoordinateOptions | Options
    outline: str | None


class WordListInput(WordListFiles, total=False):
    wordlist: str | None


class LearnCostsRequest(PmiOptions, WordListInput, Naming, total=False): ...


class MapOptions(TypedDict, total=False):
    exclude_domains: list[str]
    keep_domains: list[str]
    only_countries: list[str]
    radius_km: float
    min_characters: int
    line_repeats: int
    language_words: int
    variety_words: int | None
    corpora: bool
    shared_only: bool
    by_population: bool
    seed: int


class PostOptions(TableOptions, total=False):
    text: str | None
    url_column: str | None
    lat: str | None
    lon: str | None
    country: str | None
    group: str | None


class MapRequest(MapOptions, Naming, total=False):
    uploads: list[str]
    inbox: list[str]
    reading: PostOptions | Options


class SimilarityOptions(TypedDict, total=False):
    groups: Mapping[str, list[str]] | None
    cluster_by: Literal["resemblance", "errors", "cosine"] | None
    linkage: Literal["average", "weighted", "complete", "single", "ward"]
    clusters: int | None
    seed: int


class MeasureRequest(SimilarityOptions, total=False):
    evaluation: str | None


class MultipleAlignRequest(FormOptions, total=False): ...


class PredictOptions(TypedDict, total=False):
    level: float
    prior: Mapping[str, float] | None
    groups: Mapping[str, list[str]] | None
    centre: Mapping[str, float] | None
    explain: bool
    decline: bool


class TextFileOptions(TableOptions, total=False):
    text: str | None


class PredictFileRequest(PredictOptions, Naming, total=False):
    reading: TextFileOptions | Options
    keep: list[str]


class Resampling(TypedDict, total=False):
    resamples: int


class SimilarityRequest(MeasureRequest, Resampling, Naming, total=False): ...


class TaggerOptions(TypedDict, total=False):
    epochs: int
    seed: int


class TaggerRequest(TaggerOptions, Naming, total=False):
    encoding: str | None


class GrammarChoice(MethodOptions, TaggerChoice, total=False):
    grammar: str | None


class TrainRequest(GrammarChoice, TrainOptions, OptionalCorpusInput, Naming, total=False): ...


class UnmaskOptions(TypedDict, total=False):
    rounds: int
    max_train_samples: int | None
    cost: float | None


class UnmaskRequest(UnmaskOptions, Naming, total=False): ...


class ViewOptions(AreaOptions, total=False):
    show: Literal["areas", "fuzzy", "mds", "neighbours", "beams", "bundles", "site", "word"] | None
    area: int | None
    site: str | None
    second: str | None
    word: str | None
    form: list[str]
    sound: str | None
    column: int | None
    pattern: str | None
    isogloss: list[str]
    seed: int


class ViewFileOptions(ViewOptions, Framing, total=False):
    figure: Literal["map", "dendrogram", "mds-plot"]


class WordListRequest(Naming, total=False):
    reading: WordListOptions | Options
    coordinate_reading: CoordinateOptions | Options


class AnyReport(TypedDict, total=False):
    linkage: Literal["average", "weighted", "complete", "single", "ward"]
    clusters: int | None
    bootstrap: int | None
    seed: int
    dimensions: int
    top_words: int
    reference_site: str | None
    word: str | None
    pattern: str | None
    second_site: str | None
    window: str | None
    names: bool
    filtered: bool
    site: str | None
    show: Literal["balance", "convergence", "divergence", "distance", "horizontal"] | None
    other: str | None
    unmasking: str | None
    comparison: str | None
