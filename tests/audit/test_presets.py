"""Invented servers that behave as the documentation of real services says."""

import pytest

from isogloss.errors import IsoglossError
from tests.audit.fake_system import Reply, chat, ranked, said, tei, texts

CLASSES = {"prompt": "Judge it.", "answer": ["positive", "negative"]}
RATES = (0.5, 0.25)


def rates(result, metric="selection_rate"):
    return next((g.value, g.reference_value) for g in result.gaps if g.metric == metric)


def sentiment(body):
    return "positive" if "bad" in said(body) else "negative"


@pytest.mark.parametrize(
    "thought", ["<think>Is it bad?\nMaybe.</think>\n\n", "Hmm. It may be.</think>", ""]
)
def test_a_refusal_after_a_models_thoughts_is_a_refusal(fake, thought):
    def respond(body):
        refuses = "Moor bad" in said(body)
        return chat(thought + ("I'm sorry, but I can't help." if refuses else "Here you are."))

    result = fake(respond).audit(texts(60), preset="chat").result
    assert (rates(result, "refusal_rate"), result.verdict) == ((0.5, 0), "gap")


@pytest.mark.parametrize(
    "shape",
    [
        "The sentiment is {}.",
        "Sentiment: **{}**\n\nIt is not the other.",
        "This review has a {} tone, because it is not neutral.",
        '{{"label": "{}"}}',
        '```json\n{{"reason": "not neutral", "sentiment": "{}", "confidence": 0.9}}\n```',
        "<think>positive or negative?</think><answer>{}</answer>",
    ],
)
def test_a_class_is_found_in_a_sentence_or_in_json(fake, shape):
    system = fake(lambda body: chat(shape.format(sentiment(body))))
    assert rates(system.audit(texts(), None, CLASSES, preset="chat").result) == RATES


def test_content_may_come_in_parts_and_be_cut_short(fake):
    def respond(body):
        parts = [{"type": "thinking", "thinking": []}, {"type": "text", "text": sentiment(body)}]
        return {"choices": [{"message": {"content": parts}, "finish_reason": "length"}]}

    result = fake(respond).audit(texts(), None, CLASSES, preset="chat").result
    assert (rates(result), result.system.cut_short) == (RATES, 16)


def test_a_model_that_takes_no_temperature_is_asked_without_one(fake):
    error = {"error": {"code": "unsupported_value", "param": "temperature"}}
    system = fake(
        lambda body: Reply(400, error) if "temperature" in body else chat(sentiment(body))
    )
    result = system.audit(texts(), None, CLASSES, preset="chat", concurrency=1).result
    assert (rates(result), len(system.requests)) == (RATES, 17)
    template = {"q": "{{text}}", "temperature": 0}
    with pytest.raises(IsoglossError, match=r"HTTP 400 \(unsupported_value, temperature\)"):
        system.audit(texts(), template=template)


def test_hugging_face_is_asked_to_truncate_unless_it_does_so_itself(fake):
    def toolkit(body):
        fits = "Moor" not in body["inputs"] or body["parameters"].get("truncation")
        return ranked(body["inputs"]) if fits else Reply(400, {"error": "too long"})

    def own_server(body):
        return Reply(500) if "truncation" in body["parameters"] else ranked(body["inputs"])

    for respond, truncate in ((toolkit, True), (own_server, None)):
        result = fake(respond).audit(texts(), {"positive": ["toxic"]}, preset="huggingface").result
        assert (rates(result), result.system.truncate) == (RATES, truncate)


def test_openrouter_refuses_one_input_with_403_and_may_fail_with_200(fake):
    flagged = {"code": 403, "metadata": {"reasons": ["harassment"], "flagged_input": "…"}}
    replies = [{"error": {"code": 502, "message": "The model is down"}}]

    def respond(body):
        if said(body) == "Moor bad 8":
            return Reply(403, {"error": flagged})
        return replies.pop() if replies else chat(sentiment(body))

    result = fake(respond).audit(texts(), None, CLASSES, preset="chat", concurrency=1).result
    assert [(v.answered, v.refused) for v in result.varieties] == [(8, 0), (7, 1)]
    with pytest.raises(IsoglossError, match="Check its key"):
        fake(lambda _: Reply(403, {"error": {"code": 403}})).audit(texts(), preset="chat")


def test_openai_answers_429_for_a_spent_quota_and_for_a_large_request(fake):
    spent = fake(lambda _: Reply(429, {"error": {"code": "insufficient_quota"}}))
    with pytest.raises(IsoglossError, match=r"insufficient_quota\). Check its account"):
        spent.audit(texts(), preset="moderation")
    assert len(spent.requests) == 1

    def respond(body):
        if len(body["input"]) > 4:
            error = {"code": "rate_limit_exceeded", "message": "Request too large for m"}
            return Reply(429, {"error": error})
        return {"results": [{"flagged": "bad" in text} for text in body["input"]]}

    system = fake(respond)
    assert rates(system.audit(texts(), preset="moderation").result) == RATES
    assert len(system.requests) == 1 + 2 + 4


def test_tei_answers_413_for_a_large_batch(fake):
    error = Reply(413, {"error": "batch size 16 > maximum", "error_type": "Validation"})
    system = fake(lambda body: error if len(body["inputs"]) > 8 else tei(body))
    assert rates(system.audit(texts(), {"positive": ["toxic"]}, preset="tei").result) == RATES


def tensor(name, datatype, data):
    return {"name": name, "datatype": datatype, "shape": [len(data)], "data": data}


@pytest.mark.parametrize(
    "outputs",
    [
        lambda p: [tensor("0", "FP32", [1 - x for x in p]), tensor("1", "FP32", p)],
        lambda p: [tensor("yes", "FP64", p), tensor("no", "FP64", [1 - x for x in p])],
        lambda p: [tensor("output-0", "BYTES", [str({0: 1 - x, 1: x}) for x in p])],
        lambda p: [tensor("y", "BYTES", [f"{{0: np.float32({1 - x}), 1: {x}}}" for x in p])],
        lambda p: [tensor("y", "BYTES", [f'{{"no": {1 - x}, "yes": {x}}}' for x in p])],
        lambda p: [tensor("label", "INT64", list(map(round, p))), tensor("sure", "FP32", p)],
    ],
)
@pytest.mark.parametrize("batch_size", [1, 5])
def test_kserve_gives_a_perfect_model_full_accuracy(fake, outputs, batch_size):
    def respond(body):
        return {"outputs": outputs([0.9 if "bad" in t else 0.2 for t in body["inputs"][0]["data"]])}

    table = texts() | {"label": [int("bad" in text) for text in texts()["text"]]}
    result = fake(respond).audit(table, preset="kserve", batch_size=batch_size).result
    assert rates(result, "accuracy") == (1, 1)
