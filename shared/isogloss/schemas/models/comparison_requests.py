"""What the routes of comparisons take and give."""

from pydantic import ConfigDict

from isogloss.schemas.models.comparisons import Comparison, FeatureComparisonOptions
from isogloss.schemas.resources import Naming, Reference, Resource
from isogloss.schemas.text.corpus_requests import CorpusInput
from isogloss.schemas.text.grammar_requests import TaggerChoice


class StoredComparison(Comparison, Resource):
    """Feature sets or groupings, ranked."""

    kind = "comparisons"
    noun = "comparison"


class ComparedGrammars(TaggerChoice):
    """The two grammars of a comparison. One that is not given is learned for each fold."""

    cxg1: Reference | None = None
    """A stored grammar for CxG-1, learned by frequency on independent text."""
    cxg2: Reference | None = None
    """A stored grammar for CxG-2, learned by association on independent text."""


class FeatureComparisonRequest(FeatureComparisonOptions, ComparedGrammars, CorpusInput, Naming):
    """Score function words, CxG-1, CxG-2, unigrams, bigrams and trigrams on one corpus."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"uploads": ["inbox/news.csv"], "sample_words": 1000}]}
    )
