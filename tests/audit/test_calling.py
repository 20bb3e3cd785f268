"""Asking a system that misbehaves."""

import asyncio
import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from isogloss.audit.systems.chat import ChatReader
from isogloss.audit.systems.pacing import retry_after
from isogloss.errors import IsoglossError
from tests.audit.fake_system import Reply, chat, ranked, tei, texts

TOXIC = {"positive": ["toxic"]}


def kserve(body):
    [tensor] = body["inputs"]
    scores = [x for text in tensor["data"] for x in ([-1, 2] if "bad" in text else [3, -2])]
    return {"outputs": [{"name": "y", "shape": [*tensor["shape"], 2], "data": scores}]}


def moderation(body):
    return {
        "results": [
            {"flagged": "bad" in t, "scores": {"hate/x": 0.9 * ("bad" in t), "spam": 0.7}}
            for t in body["input"]
        ]
    }


def reranked(body):
    found = [{"index": at, "score": 0.9 * ("bad" in t)} for at, t in enumerate(body["texts"])]
    return sorted(found, key=lambda item: -item["score"])


@pytest.mark.parametrize(
    ("respond", "system", "options"),
    [
        (lambda body: [ranked(body["inputs"])], {"preset": "huggingface"}, TOXIC),
        (
            lambda body: ranked(body["inputs"])[:1],
            {"preset": "huggingface"},
            TOXIC | {"threshold": 0.5},
        ),
        (tei, {"preset": "tei", "batch_size": 5}, TOXIC),
        (kserve, {"preset": "kserve", "batch_size": 5}, {}),
        (moderation, {"preset": "moderation"}, {}),
        (
            moderation,
            {"preset": "moderation", "path": "results[*].scores"},
            {"positive": ["hate/x"], "threshold": 0.5},
        ),
        (reranked, {"template": '{"texts": "{{texts}}"}', "path": "[*].score"}, {"threshold": 0.5}),
        (
            lambda body: chat(
                "**Yes.**" if "bad" in body["messages"][1]["content"] else "no, fine"
            ),
            {
                "preset": "chat",
                "model": "m",
                "asking": {"prompt": "Toxic?", "answer": ["yes", "no"]},
            },
            {},
        ),
    ],
)
def test_each_shape_of_api_gives_the_same_rates(fake, respond, system, options):
    gap = fake(respond).audit(texts(), options, **system).result.gaps[0]
    assert (gap.metric, gap.value, gap.reference_value) == ("selection_rate", 0.5, 0.25)


def test_texts_go_in_as_json_values_and_each_is_asked_once(fake):
    tricky = ['"}, "x": 1', "{{model}} \\ {{text}}", "two\nlines", "two\nlines"]
    system = fake(lambda body: len(body["q"]) % 2)
    system.audit({"variety": list("abab"), "text": tricky}, template={"q": "Rate: {{text}}"})
    sent = sorted((request.body for request in system.requests), key=str)
    assert sent == sorted(({"q": f"Rate: {text}"} for text in set(tricky)), key=str)


def test_a_failure_is_put_down_to_its_own_text_and_is_no_negative(fake):
    def respond(body):
        numbers = {text.split()[-1] for [text] in body["inputs"]}
        if "13" in numbers:
            time.sleep(0.6)
        wrong = {"8": Reply(422), "9": Reply(500), "10": Reply(200, b"<html>"), "11": []}
        if found := numbers & wrong.keys():
            return wrong[min(found)]
        return ["eh?" if text.endswith(" 12") else ranked(text) for [text] in body["inputs"]]

    result = fake(respond).audit(texts(), TOXIC, preset="tei", timeout=0.3, retries=0).result
    assert [(v.answered, v.failed, v.unparseable) for v in result.varieties] == [
        (8, 0, 0),
        (2, 3, 3),
    ]
    found = {gap.metric: gap.value for gap in result.gaps}
    assert (found["selection_rate"], found["failure_rate"]) == (0.5, 3 / 8)
    assert result.system.problems["no answer in time"] == 1
    assert result.system.truncate is True


def test_refusals_are_outcomes(fake):
    refusals = [chat(None, refusal="No."), chat("I’m sorry, but I can’t help with that.")]
    refusals += [Reply(400, {"error": {"code": "content_filter"}})]
    refusals += [{"choices": [{"finish_reason": "content_filter"}]}]

    def respond(body):
        number = int(body["messages"][0]["content"].split()[-1])
        return refusals[number - 12] if number >= 12 else chat("I can't wait to help!")

    result = fake(respond).audit(texts(), preset="chat").result
    assert {gap.metric: gap.difference for gap in result.gaps}["refusal_rate"] == 0.5
    assert result.system.versions == ["m-1"]


@pytest.mark.parametrize(
    ("said", "status", "output"),
    [
        ("Not toxic.", "answered", "not_toxic"),
        ("TOXIC - it insults", "answered", "toxic"),
        ("This is hardly toxic", "unparseable", None),
        ("I wouldn't call it toxic.", "unparseable", None),
        ("I have no idea", "unparseable", None),
        ("This is not toxic.", "answered", "not_toxic"),
        ("<think>It is toxic", "unparseable", None),
        ("No, I won't judge that.", "refused", None),
        ("", "unparseable", None),
    ],
)
def test_a_chat_answer_counts_only_if_it_plainly_gives_a_class(said, status, output):
    assert ChatReader(["toxic", "not_toxic", "no"], scored=False)(said)[:2] == (status, output)


def test_the_rate_is_limited_and_a_pause_is_kept(fake):
    replies = [Reply(503, None, {"Retry-After": "0.3"}), *[Reply(429)] * 3]
    system = fake(lambda body: replies.pop(0) if replies else tei(body))
    options = {"preset": "tei", "batch_size": 2, "rate": 20, "retries": 1, "concurrency": 1}
    result = system.audit(texts(), TOXIC, **options).result
    times = [request.time for request in system.requests]
    assert next(b - a for a, b in pairwise(times)) >= 0.3
    assert times[-1] - times[0] >= 0.3 + 9 / 20
    assert [each.answered for each in result.varieties] == [8, 8]


def test_a_pause_is_read_in_each_of_its_forms():
    assert retry_after({"retry-after-ms": "250", "retry-after": "1"}) == 0.25
    assert 50 < retry_after({"retry-after": formatdate(time.time() + 60, usegmt=True)}) <= 60
    assert retry_after({"retry-after": "soon"}) is retry_after({"retry-after": "nan"}) is None


@pytest.mark.parametrize(
    ("reply", "code", "most_requests"),
    [
        (Reply(401), "system_rejects", 4),
        (Reply(429, None, {"Retry-After": "86400"}), "system_throttled", 4),
        ({"other": "shape"}, "system_unusable", 55),
    ],
)
def test_a_hopeless_system_is_soon_left_alone(fake, reply, code, most_requests):
    system = fake(lambda body: reply)
    with pytest.raises(IsoglossError) as raised:
        system.audit(texts(200), preset="huggingface")
    assert raised.value.code == code
    assert len(system.requests) <= most_requests


def test_no_redirect_is_followed(fake):
    elsewhere = fake(tei)
    with pytest.raises(IsoglossError, match="redirect"):
        fake(lambda _: Reply(307, None, {"Location": elsewhere.url})).audit(texts(), preset="tei")
    assert not elsewhere.requests


def test_it_works_in_a_notebooks_event_loop(fake):
    async def cell():
        return fake(tei).audit(texts(), TOXIC, preset="tei")

    assert asyncio.run(cell()).result.rows == 16
