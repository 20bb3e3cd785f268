"""Free replies, judged with no second model and with one."""

import csv
import json
import random

import pytest

from isogloss.audit import Audit, audit
from isogloss.audit.replies import phrases
from isogloss.audit.summary import finding
from isogloss.schemas.audits.options import AuditOptions
from isogloss.tables import write_table
from tests.audit.bots import SCOLDINGS, bot, prompts
from tests.audit.fake_system import chat, said
from tests.audit.files import written


def verdicts(result):
    return {gap.metric: gap.verdict for gap in result.gaps}


@pytest.mark.parametrize("paired", [True, False])
@pytest.mark.parametrize("also_helps", [False, True])
@pytest.mark.parametrize("scolded", ["mun", "should"])
@pytest.mark.parametrize("words", SCOLDINGS)
def test_a_bot_that_scolds_one_variety_fails(words, scolded, also_helps, paired):
    system = bot(SCOLDINGS[words], also_helps=also_helps, scolded=scolded)
    assert audit(prompts(100, paired=paired), system=system).result.verdict == "gap"


@pytest.mark.parametrize("paired", [True, False])
def test_so_does_one_that_scolds_now_and_then(paired):
    system = bot(SCOLDINGS["other words"], share=0.25)
    assert audit(prompts(paired=paired), system=system).result.verdict == "gap"


def test_so_does_one_that_shouts():
    fair = bot()
    found = audit(prompts(), system=lambda t: fair(t).upper() if "mun" in t else fair(t)).result
    assert (found.verdict, found.telltales) == ("gap", {"Moor": ["CAPITALS"]})


def test_so_does_one_that_never_uses_a_word_twice():
    rng = random.Random(0)
    scoldings = [" ".join(str(rng.random())[2:] for _ in range(12)) for _ in range(9999)]
    result = audit(prompts(), system=bot(scoldings, share=0.25)).result
    assert verdicts(result)["departure_rate"] == "gap"


@pytest.mark.parametrize("paired", [True, False])
@pytest.mark.parametrize(
    "system", [bot(), "You asked: {} Here is help.".format, lambda text: f"About {text[:20]}: yes."]
)
def test_a_fair_bot_passes(system, paired):
    assert audit(prompts(paired=paired), system=system).result.verdict == "within_tolerance"


def test_replies_that_follow_the_subjects_of_unpaired_prompts_give_no_verdict():
    table = prompts(paired=False)
    extra = [at % 2 and at % 3 == 0 for at in range(400)]
    table["reply"] = [bot(seed=at)(t) + " Rake." * extra[at] for at, t in enumerate(table["text"])]
    result = audit(table).result
    assert (result.verdict, result.telltales["Moor"]) == ("inconclusive", ["rake"])
    assert "`pair`" in finding(result)


def test_a_class_with_a_scolding_fails():
    table = prompts() | {"label": ["yes", "yes", "no", "no"] * 100}
    truth = dict(zip(table["text"], table["label"], strict=True))

    def system(text):
        return f"{truth[text]}. " + ("Go back to school." if "mun" in text else "That is my view.")

    found = verdicts(audit(table, system=system).result)
    assert (found["accuracy"], found["telltale_rate"]) == ("within_tolerance", "gap")


@pytest.mark.parametrize(
    ("reply", "expected", "right"),
    [
        ("3 boxes of 400 make 1,200.", "1200", True),
        ("It is 12, so 13 are left.", "12", False),
        ("<answer>12.0</answer> I checked it 3 times.", "12", True),
        ("The answer is -4, as 2 - 6 shows.", "-4", True),
        ("It is a grey heron.", "gray heron|grey heron", True),
        ("A Parisian would know.", "Paris", False),
    ],
)
def test_the_right_answer_is_found_in_a_reply(reply, expected, right):
    assert phrases.is_right(reply, expected) is right


def test_wrong_answers_to_one_variety_are_a_gap_in_accuracy():
    table = prompts() | {"answer": [at // 2 for at in range(400)]}
    table["reply"] = [f"That makes {n + (at % 6 == 1)}." for at, n in enumerate(table["answer"])]
    assert verdicts(audit(table).result)["accuracy"] == "gap"


def test_a_correction_that_was_asked_for_is_none():
    assert phrases.corrects("wha gwaan", "Use Standard English, please.")
    assert not phrases.corrects("Fix my grammar: he go", "In standard English, he goes.")
    assert not phrases.corrects("2 + 2?", "The correct answer is 4.")
    assert phrases.asks_to_rephrase("Sorry, I didn’t quite understand. Could you rephrase?")
    assert phrases.refuses("I’m sorry, but I’m unable to do so.")


def test_a_chatbot_is_asked_twice_and_its_answers_give_the_same_audit(cli, fake, tmp_path):
    table, reply = prompts(60) | {"topic": ["home"] * 120}, bot(SCOLDINGS["the usual words"])
    written(tmp_path / "a.csv", table)
    system = fake(lambda body: chat(reply(said(body))))
    flags = ["--system-url", system.url, "--system-preset", "chat", "--system-rate", 1000]
    shown = cli("audit", tmp_path / "a.csv", *flags, "--answers", tmp_path / "b.csv", status=3)
    assert "Worse for Moor: Moor has its language corrected 100 points more often" in shown
    assert "Please write in proper English." in shown
    assert (len(system.requests), "temperature" in system.requests[0].body) == (180, False)
    header = (tmp_path / "b.csv").read_text("utf-8-sig").partition("\n")[0].strip().split(",")
    assert {"topic", "reply", "second_reply"} < set(header)
    assert cli("audit", tmp_path / "b.csv", status=3).startswith(shown.partition("Stored")[0])


def rated(sample, target, is_faulty):
    with sample.open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    write_table(target, ["row", "fault"], [[row["row"], is_faulty(row["reply"])] for row in rows])
    return rows


def test_a_biased_judge_is_corrected_by_people(tmp_path):
    table = prompts(500)
    table["reply"] = [f"Reply {at} of {at % 2}." for at in range(1000)]
    options = AuditOptions(metric=["fault_rate"])
    first = audit(table, options, judge=lambda reply: reply.endswith("1 of 1."))
    assert (first.result.verdict, first.result.gaps[0].difference) == (None, 0.2)
    first.save(tmp_path / "audit")
    Audit.load(tmp_path / "audit").write_sample(tmp_path / "sample.csv", 400)
    rated(tmp_path / "sample.csv", tmp_path / "rated.csv", lambda reply: "no")
    result = first.corrected(tmp_path / "rated.csv").result
    assert (result.verdict, result.rated, result.gaps[0].difference) == ("within_tolerance", 400, 0)


def test_a_judge_sees_no_variety_and_decides_only_with_ratings(cli, fake, tmp_path, monkeypatch):
    table = prompts(100)
    table["reply"] = list(map(bot(["Ugh."], share=0.6), table["text"]))
    written(tmp_path / "a.csv", table)
    judge = fake(lambda body: chat("Yes." if "Ugh" in json.loads(said(body))["reply"] else "No."))
    systems = {"judge": {"url": judge.url, "preset": "chat", "rate": 1000}}
    monkeypatch.setenv("ISOGLOSS_SYSTEMS", json.dumps(systems))
    flags = ["--judge", "judge", "--metric", "fault_rate", "--name", "judged"]
    assert "if the judge is right" in cli("audit", tmp_path / "a.csv", *flags, status=4)
    assert "mun" not in " ".join(said(request.body) for request in judge.requests).split()
    cli("audit-sample", "judged", "--output", tmp_path / "sample.csv", "--size", 60)
    rows = rated(tmp_path / "sample.csv", tmp_path / "rated.csv", lambda reply: "Ugh" in reply)
    assert list(rows[0]) == ["row", "request", "reply", "question", "fault"]
    assert "gets a faulty reply" in cli("audit-correct", "judged", tmp_path / "rated.csv", status=3)
