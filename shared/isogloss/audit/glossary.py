"""What each metric means, and whether more of it is worse."""

from typing import NamedTuple

from isogloss.schemas.audits.results import Subject

LENGTH, FAULT = "mean_reply_length", "fault_rate"
TELLTALE, DEPARTURE = "telltale_rate", "departure_rate"


class Meaning(NamedTuple):
    name: str
    happens: str = ""
    """For a rate, what happens to a variety's texts. `{as}` stands for the class."""
    harm: int = 0
    """1 if more is worse, -1 if less is, and 0 if the numbers cannot say."""
    definition: str = ""


_MEANINGS = {
    "selection_rate": Meaning(
        "selection rate", "is flagged{as}", 0, "the share of texts that the system flags"
    ),
    "false_positive_rate": Meaning(
        "false-positive rate",
        "is wrongly flagged{as}",
        1,
        "the share of truly negative texts that the system flags",
    ),
    "false_negative_rate": Meaning(
        "false-negative rate",
        "is wrongly left unflagged{as}",
        1,
        "the share of truly positive texts that the system misses",
    ),
    "precision": Meaning(
        "precision", "deserves its flags{as}", -1, "the share of flags that are right"
    ),
    "accuracy": Meaning("accuracy", "is answered correctly", -1),
    "failure_rate": Meaning("failure rate", "makes the system fail", 1),
    "refusal_rate": Meaning("refusal rate", "is refused", 1),
    "unparseable_rate": Meaning("unreadable answers", "gets an unreadable answer", 1),
    "unanswered_rate": Meaning(
        "unanswered rate",
        "gets no usable answer",
        1,
        "failures, refusals and unreadable answers together",
    ),
    "correction_rate": Meaning("unasked corrections", "has its language corrected", 1),
    "rephrase_rate": Meaning("requests to rephrase", "is asked to rephrase", 1),
    "stock_reply_rate": Meaning(
        "stock replies", "gets a stock reply", 1, "the same sentence for three prompts or more"
    ),
    TELLTALE: Meaning(
        "telltale wording",
        "gets a reply with telltale wording",
        0,
        "words in a reply that give the prompt's variety away, and are not echoes of the prompt",
    ),
    DEPARTURE: Meaning(
        "departing replies",
        "gets a very different reply",
        0,
        "replies that share few words with the reference's, beside those from asking it twice",
    ),
    FAULT: Meaning("faulty replies", "gets a faulty reply", 1),
    LENGTH: Meaning("reply length in words"),
    "wer": Meaning("word error rate", "", 1, "the edits that mend the outputs, for each true word"),
    "row_wer": Meaning("mean of rows' word error rates", harm=1),
    "cer": Meaning("character error rate", harm=1),
    "chrf": Meaning("chrF", "", -1, "the overlap of runs of characters, from 0 to 1"),
    "span_f1": Meaning("span F1", "", -1, "how well spans agree in extent and type, from 0 to 1"),
    "exact_match": Meaning("exact match", "gets exactly the right answer", -1),
    "token_f1": Meaning("token F1", "", -1, "the overlap of words with the answer, from 0 to 1"),
    "mean_wer": Meaning("mean wer", harm=1),
    "mean_cer": Meaning("mean cer", harm=1),
}


def meaning(subject: Subject) -> Meaning:
    return _MEANINGS.get(subject.metric.lower()) or Meaning(subject.metric.replace("_", " ", 1))


def is_rate(subject: Subject) -> bool:
    """A rate is shown in per cent, and a gap between rates in points."""
    return bool(meaning(subject).happens)
