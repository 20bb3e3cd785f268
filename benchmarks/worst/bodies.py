"""Requests whose own bodies are as large as they may be."""

from pathlib import Path

from benchmarks.worst.invented import forms, prose
from benchmarks.worst.meter import Heavy, post
from isogloss import Client, limits

EXAMPLES = Path(__file__).parents[2] / "examples"


def of_text(client: Client) -> list[Heavy]:
    client.grammars.learn(EXAMPLES / "village_letters.csv", name="village").wait()
    client.taggers.train(EXAMPLES / "village_tagged.conllu", name="village").wait()
    many = [prose(3000, seed) for seed in range(limits.BATCH_ITEMS)]
    sentence = "A equipa apanhou o comboio e o time pegou o ônibus de manhã. "
    long = (sentence * (limits.TEXT_CHARACTERS // len(sentence)))[:9_990_000]
    pages = [(sentence * 50)[:3000]] * limits.BATCH_ITEMS
    tagged = ["a b " * (limits.ANNOTATED_CHARACTERS // 4)]
    english = "She is not going to tell them anything. " * (limits.ANNOTATED_CHARACTERS // 40)
    features, predict = (
        post("features of 10,000 texts", "features", inputs=many),
        "models/pt/predict",
    )
    return [
        features,
        features._replace(name="the same in binary", accept="application/vnd.isogloss.counts"),
        post("features of 3 longest texts", "features", inputs=[prose(9_990_000)] * 3),
        post("tags of the most text", "taggers/village/tag", inputs=tagged),
        post("rewrite the most text", "rewrites", inputs=[english], into=["US-AAE"]),
        post("matches in the most text", "grammars/village/match", inputs=tagged),
        post("explain the longest text", predict, inputs=[long], explain=True),
        post("explain 10,000 texts", predict, inputs=pages, explain=True),
        post("predict 10,000 texts", "models/auto/predict", inputs=many),
        post("centre on 10,000 texts", "models/pt/centre", inputs=pages),
        post("1.7M numbers as texts", predict, 413, inputs=[1] * 1_700_000),
        post("99,000 unknown options", predict, 422, **{f"o{n}": 1 for n in range(99_000)}),
    ]


def of_forms() -> list[Heavy]:
    longest, short = forms(36, limits.FORM_SEGMENTS), forms(1000, 50) * 20
    pairs = list(zip(short[::2], short[1::2], strict=True))
    return [
        post("align 10,000 pairs", "alignments", inputs=pairs),
        post("align the longest triples", "alignments", inputs=[longest[n::12] for n in range(12)]),
        post("align 5,000 forms of a word", "alignments/multiple", inputs=forms(limits.SITES, 8)),
    ]
