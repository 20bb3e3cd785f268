"""The models that come with the package. The sentences are invented."""

import math
import re
import statistics
import unicodedata

import pytest

from isogloss.errors import ConflictError
from isogloss.schemas.models.classification import Prediction
from isogloss.schemas.models.requests import TrainedModel
from isogloss.store.catalog import read_result
from isogloss.varieties import predict_any_language, starter
from isogloss.varieties.prediction.starters import FOLDER, LANGUAGES

PLACED = {
    "انت عايز ايه دلوقتي يا عم؟": ("ar", "EG"),
    "وبدي روح عالبيت هلق": ("ar", "LB"),
    "شنو بغيتي دابا؟ ما فهمت والو": ("ar", "MA"),
    "شكو ماكو؟ اليوم عندي شغل هواية": ("ar", "IQ"),
    "شنوة أحوالك؟ نحبك برشا": ("ar", "TN"),
    "وش تبغى الحين؟": ("ar", "SA"),
    "Ich habe mein Natel vergessen.": ("de", "CH"),
    "Im Jänner fahren wir nach Hause.": ("de", "AT"),
    "G'day mate, we're having a barbie this arvo": ("en", "AU"),
    "We was at my cousin house and wasn't nobody there.": ("en", "US-AAE"),
    "I took a matatu to town this morning.": ("en", "KE"),
    "¿Qué onda, güey? Vamos por unas chelas.": ("es", "MX"),
    "che vos queres ir a laburar manana": ("es", "AR"),
    "¿Habéis comido ya?": ("es", "ES"),
    "Los cipotes quieren pupusas.": ("es", "SV"),
    "J'ai laissé mon char devant le dépanneur.": ("fr", "CA"),
    "A equipa apanhou o comboio de manhã.": ("pt", "PT"),
    "Vou pegar o ônibus agora.": ("pt", "BR"),
    "Положи ключи в шуфлядку.": ("ru", "BY"),
}
NEUTRAL = {
    "ar": "تم تأجيل الاجتماع إلى يوم الخميس.",
    "de": "Die Kinder spielen im Garten.",
    "en": "I think we should leave before it gets dark. Will he be coming?",
    "es": "Tú sabes que no me gusta el café.",
    "fr": "Mon frère apprend à jouer de la guitare.",
    "pt": "O livro está em cima da mesa.",
    "ru": "Мой брат учится играть на гитаре.",
}
FOREIGN = {
    "La casa è grande e bella.": "it",
    "Dat weet ik niet.": "nl",
    "今天天气很好，我们出去走走。": "zh",
    "明日は海へ行きます。": "ja",
    "Я не знаю, де він живе.": "uk",
    "خانه بزرگ و زیبا است.": "fa",
}


def ask(language, text, **options):
    return starter(language).predict([text], **options)[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_starter_is_small_holds_no_text_and_states_its_sources(language):
    model, folder = starter(language), FOLDER / language
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 4_000_000
    assert read_result(folder, TrainedModel).unseen == model.card.unseen != []
    assert all(source.credit and source.licence for source in model.card.sources)
    assert not [source for source in model.card.sources if "-NC" in source.licence]
    with pytest.raises(ConflictError, match="holds no text"):
        model.strongest()


def test_auto_places_a_sentence_in_its_country_or_a_narrow_region():
    for (text, (language, variety)), answer in zip(
        PLACED.items(), predict_any_language(list(PLACED)), strict=True
    ):
        assert answer.language == language, text
        named = [answer.variety] if answer.variety else answer.region.varieties
        assert variety in named, text
        assert 2 * len(named) <= len(answer.probabilities), text
        assert Prediction.model_validate_json(answer.model_dump_json()) == answer


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sentence_with_no_sign_of_a_place_is_not_sure(language):
    answer = ask(language, NEUTRAL[language])
    assert (answer.variety, answer.reason, answer.region) == (None, "not_sure", None)
    assert sum(answer.probabilities[variety] for variety in answer.candidates) >= 0.9
    assert ask(language, NEUTRAL[language], decline=False).variety == answer.candidates[0]


def test_a_region_is_the_narrowest_that_is_sure_under_the_prior():
    answer = ask("en", "Bring your sunnies this afternoon.")
    assert (answer.reason, answer.region.name) == ("not_sure", "Australia and New Zealand")
    both = answer.probabilities["AU"] + answer.probabilities["NZ"]
    assert answer.region.probability == pytest.approx(both)
    assert ask("en", "What colour is it?").region.name == "British spelling"
    assert ask("en", "The president of Ireland met the leader of Canada in Lagos.").region is None
    assert ask("en", NEUTRAL["en"], prior={"AU": 1, "NZ": 1}).region is None


@pytest.mark.parametrize(
    ("language", "sentence", "places"),
    [
        ("en", "She was born in {}.", "Singapore,Ghana,Hong Kong,New Zealand,Dublin,Manila"),
        ("en", "We are going to {} on holiday next year.", "Singapore,Ireland,Kenya,Sydney"),
        ("de", "Ich war noch nie in {}.", "Österreich,Bern,Berlin"),
        ("fr", "Nous allons à {} cet été.", "Kinshasa,Abidjan"),
        ("pt", "No ano que vem vamos para {}.", "Brasília,Curitiba"),
    ],
)
@pytest.mark.parametrize("case", [str, str.lower])
def test_a_place_name_does_not_place_a_sentence(language, sentence, places, case):
    for place in places.split(","):
        answer = ask(language, case(sentence.format(place)))
        assert answer.reason == "not_sure", place
        assert answer.region is None or answer.region.name == "British spelling", place


def test_a_name_breaks_a_tie_but_does_not_overrule_local_speech():
    assert ask("en", "She was born in Singapore.", decline=False).variety == "SG"
    away = ask("en", "G'day mate, I'm off to Singapore this arvo.")
    assert away.region.name == "Australia and New Zealand"
    assert ask("es", "¿Habéis estado en México?").variety == "ES"


def test_an_explanation_gives_a_name_about_the_weight_that_counted():
    answer = ask("en", "She was born in Singapore.", explain=True)
    logs = {variety: math.log(p) for variety, p in answer.probabilities.items()}
    lead = logs.pop("SG") - statistics.mean(logs.values())
    assert answer.spans[0].text == "Singapore"
    assert answer.spans[0].weight == pytest.approx(lead, rel=0.35)


def test_an_answer_with_names_does_not_depend_on_the_other_texts():
    texts = ["", "Café in Hong Kong", NEUTRAL["en"], "Dublin", "We saw Ghana. " * 40, "to Kenya"]
    for text, answer in zip(texts, starter("en").predict(texts), strict=True):
        assert answer.probabilities == pytest.approx(ask("en", text).probabilities, abs=1e-6)


def test_an_explanation_names_the_entries_of_the_lexicon():
    text = "No worries, it's fair  dinkum. See you this ARVO."
    spans = {span.text: span for span in ask("en", text, explain=True).spans}
    assert all(text[span.start : span.end] == span.text for span in spans.values())
    assert spans["ARVO"].marker.places == "Australia, New Zealand"
    assert min(spans["ARVO"].weight, spans["fair  dinkum"].weight) > 2


def full_width(text):
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text)


def presentation_forms(text):
    forms = {unicodedata.normalize("NFKC", chr(c)): chr(c) for c in range(0xFE80, 0xFEF5)}
    return "".join(forms.get(c, c) for c in text)


@pytest.mark.parametrize(
    "restyle",
    [
        str.upper,
        str.title,
        full_width,
        presentation_forms,
        lambda text: re.sub(r"([^\w\s])", r" \1 ", text),
        lambda text: "« " + text.replace("'", "’") + " »",
        lambda text: re.sub("([\u0628-\u063a])", "\\1\u064e\u0640", text),
    ],
)
def test_typography_leaves_an_answer_alone(restyle):
    texts = [*PLACED, *NEUTRAL.values(), *FOREIGN]
    styled = predict_any_language([restyle(text) for text in texts])
    for answer, plain in zip(styled, predict_any_language(texts), strict=True):
        assert answer.reason == plain.reason
        assert answer.probabilities == pytest.approx(plain.probabilities, abs=1e-5)


def test_capitals_for_a_sharp_s_are_no_sign_of_switzerland():
    assert "CH" in ask("de", "Die Strasse ist sehr gross.").region.varieties
    assert ask("de", "Die Straße ist sehr groß.".upper()).region is None


@pytest.mark.parametrize("language", [*LANGUAGES, "auto"])
def test_other_languages_are_declined_even_when_short(language):
    predict = predict_any_language if language == "auto" else starter(language).predict
    found = [(answer.reason, answer.language, answer.region) for answer in predict(list(FOREIGN))]
    assert found == [("other_language", code, None) for code in FOREIGN.values()]


def test_auto_is_not_misled_by_the_start_of_a_text():
    text = "Thank you for all the things you said: A equipa apanhou o comboio de manhã cedo, "
    text += "mas os miúdos ficaram em casa a tomar o pequeno-almoço com a avó e não saíram."
    answers = predict_any_language([text, "?!"])
    assert [(answer.language, answer.variety) for answer in answers] == [("pt", "PT"), (None, None)]
