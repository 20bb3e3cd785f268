"""The models that come with the package. The sentences are invented."""

import pytest

from isogloss.errors import ConflictError
from isogloss.schemas.models.classification import PredictOptions
from isogloss.schemas.models.requests import TrainedModel
from isogloss.store.catalog import read_result
from isogloss.varieties import predict_any_language, starter
from isogloss.varieties.prediction.starters import FOLDER, LANGUAGES

SENTENCES = {
    "ar": ("هيدا الشي كتير حلو وما بدي روح عالبيت هلق", "LB"),
    "de": ("Gemäss dem Bundesrat sind die Kantone für diese Massnahmen zuständig.", "CH"),
    "en": ("Chale, the trotro from Accra no dey come, make we walk.", "GH"),
    "es": ("El intendente bonaerense dijo que el paro de colectivos sigue en la provincia.", "AR"),
    "fr": ("Le gouvernement du Québec a déposé son budget à Montréal la fin de semaine.", "CA"),
    "pt": ("A equipa está a preparar o projecto desde a semana passada.", "PT"),
    "ru": ("Гражданин вправе обратиться в суд субъекта Федерации по федеральному закону.", "RU"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_starter_is_small_holds_no_text_and_states_its_sources(language):
    model, folder = starter(language), FOLDER / language
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 3_000_000
    assert read_result(folder, TrainedModel).evaluation == model.card.evaluation
    assert all(source.credit and source.licence for source in model.card.sources)
    assert {v for source in model.card.sources for v in source.varieties} == {*model.card.varieties}
    assert model.card.transfer or any("No other source" in note for note in model.card.notes)
    with pytest.raises(ConflictError, match="holds no text"):
        model.strongest()


def test_the_arabic_starter_knows_dialects_from_outside_the_levant():
    dialects = {
        "EG": "انت عايز ايه دلوقتي يا عم؟ مش فاهم حاجة خالص",
        "DZ": "واش راك؟ راني رايح للدار درك",
        "MA": "شنو بغيتي دابا؟ ما فهمت والو",
    }
    assert starter("ar").judge(list(dialects.values())).varieties == list(dialects)


def test_auto_picks_the_starter_of_each_text():
    texts = [text for text, _ in SENTENCES.values()]
    texts += ["Gisteren zijn we met de fiets naar het meer gereden.", "?!"]
    found = predict_any_language(texts, PredictOptions(explain=True))
    expected = [(language, variety) for language, (_, variety) in SENTENCES.items()]
    assert [(a.language, a.variety) for a in found] == [*expected, ("nl", None), (None, None)]
    assert all(answer.spans for answer in found[:7])
