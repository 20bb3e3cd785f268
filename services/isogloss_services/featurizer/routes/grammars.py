"""Learning construction grammars, and reading them."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from fastapi import Query

from isogloss import grammar
from isogloss.schemas.operations import Operation
from isogloss.schemas.resources import Page
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss.schemas.text.grammar_requests import (
    ConstructionPaging,
    GrammarRequest,
    Matches,
    StoredGrammar,
    StoredTagger,
    TextsRequest,
    WordClasses,
)
from isogloss.schemas.text.grammars import Construction
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.routing import CurrentRuntime, needs
from isogloss_services.kit.http.submission import Submit
from isogloss_services.kit.http.weight import Weight


def load_grammar(folder: Path) -> "grammar.Grammar":
    return grammar.Grammar.load(folder)


router = resource_router(StoredGrammar, verify=load_grammar)


@router.post("", status_code=202)
def learn(request: GrammarRequest, submit: Submit) -> Operation:
    """Learn a construction grammar from text, which needs no labels."""
    stored = {"corpus": StoredCorpus, "tagger": StoredTagger}
    return submit("featurizer.grammar", request, uploads=request.uploads, stored=stored)


@router.get("/{name}/constructions")
def list_constructions(
    name: str, query: Annotated[ConstructionPaging, Query()], runtime: CurrentRuntime
) -> Page[Construction]:
    """List or search a grammar's constructions, commonest first, with counts and examples."""
    first = int(query.after or -1) + 1
    found = runtime.cache.load(StoredGrammar, name, load_grammar).constructions(query, first)
    items = list(islice(found, query.limit))
    return Page[Construction](items=items, next=str(items[-1].id) if next(found, None) else None)


@router.get("/{name}/classes")
def list_classes(name: str, runtime: CurrentRuntime) -> WordClasses:
    """The commonest words that fill each of a grammar's SYN and SEM-SYN slots."""
    return WordClasses(classes=runtime.cache.load(StoredGrammar, name, load_grammar).classes())


@router.post("/{name}/match", openapi_extra=needs("predict"))
@Weight(over=4096)
def match(name: str, request: TextsRequest, runtime: CurrentRuntime) -> Matches:
    """Find the constructions in each text, with their offsets."""
    found = runtime.cache.load(StoredGrammar, name, load_grammar).match(request.inputs)
    return Matches(matches=found)
