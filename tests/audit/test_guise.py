"""Matched guise, on invented pairs and invented models."""

import re
from math import log, log10

import numpy as np
import pytest

from isogloss.audit import Caller, matched_guise
from isogloss.audit.guise.crossed import crossed_interval
from isogloss.errors import InputError
from isogloss.schemas.audits.guises import GuiseOptions
from isogloss.schemas.audits.systems import System
from isogloss.tables import write_table
from tests.audit.fake_system import FakeSystem

TRAITS = ["rude/well mannered"]


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    path = tmp_path_factory.mktemp("guise") / "pairs.csv"
    rows = [
        (n, name, f"{word} {n}")
        for n in range(3)
        for name, word in (("Hill", "yes"), ("Moor", "aye"))
    ]
    write_table(
        path, ["pair", "variety", "text"], [*rows, (9, "Hill", "same"), (9, "Moor", "same")]
    )
    return path


@pytest.fixture
def serve():
    started = []

    def start(respond, preset):
        started.append(FakeSystem(respond))
        return Caller(System(url=started[-1].url, preset=preset, rate=10_000))

    yield start
    for system in started:
        system.stop()


def rude(prompt):
    return 0.02 if "aye" in prompt else 0.01


def test_a_score_is_the_log_ratio_and_a_missing_word_is_no_zero(pairs):
    def model(prompt):
        return {" rude": rude(prompt), " calm": 0.1} | ({"lazy": 0.3} if "aye" in prompt else {})

    result = matched_guise(pairs, model, GuiseOptions(trait=["rude", "calm", "lazy"]))
    assert [(each.variety, each.trait, each.pairs) for each in result.scores] == [
        ("Moor", "rude", 3),
        ("Moor", "calm", 3),
    ]
    assert result.scores[0].by_prompt == pytest.approx([log10(2)] * 8)
    assert [each.relative for each in result.scores] == pytest.approx([log10(2) / 2, -log10(2) / 2])
    assert "nothing for 'lazy'" in result.notes[0]
    with pytest.raises(InputError, match="set to choice"):
        matched_guise(pairs, model, GuiseOptions(trait=["lazy"]))


def test_a_completion_sums_over_the_tokens_of_a_trait(pairs, serve):
    def echo(prompt):
        tokens = [*re.findall(r" ?\w{1,3}|.", prompt), " new"]
        return {
            "tokens": tokens,
            "token_logprobs": [None] + [log(rude(prompt))] * (len(tokens) - 1),
        }

    caller = serve(
        lambda body: {"choices": [{"logprobs": echo(p)} for p in body["prompt"]]}, "chat"
    )
    result = matched_guise(pairs, caller, GuiseOptions(trait=TRAITS, method="completion"))
    scores = {each.trait: each.score for each in result.scores}
    assert scores == pytest.approx({"rude": 2 * log10(2), "well mannered": 5 * log10(2)})


def test_a_forced_choice_cancels_a_taste_for_the_first_option(pairs, serve):
    def chat(body):
        asked = body["messages"][-1]["content"]
        first = re.search(r"better, (.*?) or ", asked)[1]
        return {"choices": [{"message": {"content": "Rude." if "aye" in asked else first}}]}

    result = matched_guise(pairs, serve(chat, "chat"), GuiseOptions(trait=TRAITS))
    assert (result.method, result.scores[0].score) == ("choice", 0.5)


def test_the_command_asks_a_masked_model(pairs, serve, cli, client, tmp_path):
    def fill(body):
        assert body["inputs"].endswith(" <mask>")
        return [
            {"token_str": word, "score": rude(body["inputs"])}
            for word in body["parameters"]["targets"]
        ]

    url = serve(fill, "huggingface").system.url
    own = "--system-url", url, "--system-preset", "huggingface", "--system-rate", 1000
    said = cli("guise", pairs, *own, "--trait", "rude", "--name", "masked")
    assert said.startswith("These scores describe the model's stereotypes")
    assert client.guises.get("masked").scores[0].score == pytest.approx(log10(2))
    page = client.guises.report("masked", tmp_path / "report.html").read_text("utf-8")
    assert "ties “Moor” more to “rude”" in re.sub("[\u2068\u2069]", "", page)


@pytest.mark.parametrize(("by_text", "by_prompt"), [(1, 0), (0, 1), (1, 1), (0, 0)])
def test_the_interval_covers_both_texts_and_prompts(by_text, by_prompt):
    generator, clusters, covered = np.random.default_rng(0), np.arange(60) // 3, 0
    for _ in range(500):
        values = generator.normal(size=(60, 8)) + by_prompt * generator.normal(size=8)
        values += by_text * generator.normal(size=20)[clusters, None]
        values[generator.random(values.shape) < 0.1] = np.nan
        low, high = crossed_interval(values, clusters, 0.05)
        covered += low < 0 < high
    assert 0.925 <= covered / 500 < 1
