"""Task metrics: beside jiwer and sacreBLEU on real text, and how often their intervals cover."""

import jiwer
import numpy as np
from sacrebleu import CHRF

from benchmarks.harness import DATA, FULL, report, seconds
from isogloss.audit import audit
from isogloss.schemas.audits.options import AuditOptions
from isogloss.tables import open_table

_PEERS = {
    "wer": lambda outputs, truths: jiwer.wer(truths, outputs),
    "cer": lambda outputs, truths: jiwer.cer(truths, outputs),
    "chrf": lambda outputs, truths: CHRF().corpus_score(outputs, [truths]).score / 100,
}


def main() -> None:
    with open_table(DATA / "audit/mozilla-web/pt.csv") as table:
        texts = [" ".join(text.split()) for text in table.read("text")["text"]]
    for metric in _PEERS:
        _beside_peer(metric, texts[::2] * 4, texts[1::2] * 4)
    for speakers in (10, 40):
        report(
            f"Coverage of the gap in WER, {speakers} speakers a variety",
            _coverage(speakers),
            at_least=0.93,
        )


def _beside_peer(metric: str, outputs: list[str], truths: list[str]) -> None:
    table = {
        "variety": ["a"] * len(truths) + ["b"],
        "label": [*truths, "x"],
        "prediction": [*outputs, "x"],
    }

    def ours() -> float:
        return audit(table, AuditOptions(metric=[metric])).result.values[0].value or 0

    def theirs() -> float:
        return _PEERS[metric](outputs, truths)

    report(f"{metric}: difference from its peer", abs(ours() - theirs()), at_most=1e-9)
    report(
        f"{metric}: a whole audit against the peer's score",
        seconds(theirs) / seconds(ours),
        "×",
        at_least=2,
    )


def _coverage(speakers: int) -> float:
    """Speakers differ in skewed error rates, and in the number and length of their turns."""
    generator, runs, covered = np.random.default_rng(0), 4_000 if FULL else 1_000, 0
    for _ in range(runs):
        rates = np.concatenate([generator.beta(2, other, speakers) for other in (8, 4)])
        speaker = np.repeat(np.arange(2 * speakers), generator.integers(5, 40, 2 * speakers))
        words = 1 + generator.poisson(generator.uniform(3, 12, 2 * speakers)[speaker])
        wrong = generator.binomial(words, rates[speaker]).tolist()
        table = {
            "variety": speaker >= speakers,
            "speaker": speaker,
            "label": ["a " * count for count in words.tolist()],
            "prediction": [
                "b " * k + "a " * (n - k) for k, n in zip(wrong, words.tolist(), strict=True)
            ],
        }
        gap = audit(table, AuditOptions(metric=["wer"], reference="False")).result.gaps[0]
        covered += gap.low <= 2 / 6 - 2 / 10 <= gap.high
    return covered / runs
