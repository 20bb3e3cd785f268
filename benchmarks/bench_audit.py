"""An audit with intervals beside Fairlearn's bootstrap, and large tables through each interface."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from fairlearn import metrics
from sklearn.metrics import accuracy_score, precision_score

from benchmarks.harness import DATA, FULL, ISOGLOSS, report, run, seconds
from deploy.processes import Processes, environment, free_port
from isogloss import Client
from isogloss.audit import audit
from isogloss.schemas.audits.options import AuditOptions

_RESAMPLES = 100
_OPTIONS: dict[str, Any] = {"label": "sarcasm", "score": "sarcasm_score", "threshold": 0.5}
_RATES = {
    "selection_rate": metrics.selection_rate,
    "false_positive_rate": metrics.false_positive_rate,
    "false_negative_rate": metrics.false_negative_rate,
    "precision": lambda true, given: precision_score(true, given, zero_division=0),
    "accuracy": accuracy_score,
}


def main() -> None:
    file = DATA / "audit/arsarcasm-v2/train.csv"
    _beside_fairlearn(file)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        flags = [f"--{name}={value}" for name, value in _OPTIONS.items()]
        report("`isogloss audit`, ArSarcasm", _command(folder, file, *flags)[0], "s")
        large = _invent(folder / "large.csv", 1_000_000)
        _large(folder, large)
        _served(folder, file, large)
        if FULL:
            larger = _invent(folder / "larger.csv", 10_000_000)
            took, memory = _command(folder, larger, "--threshold=0.5", "--author=", "--register=")
            report("`isogloss audit`, ten million rows", took, "s")
            report("Its peak memory", memory, "GiB")


def _beside_fairlearn(file: Path) -> None:
    frame = pd.read_csv(file)

    def bootstrap() -> None:
        metrics.MetricFrame(
            metrics=_RATES,
            y_true=frame.sarcasm,
            y_pred=(frame.sarcasm_score >= 0.5).astype(int),
            sensitive_features=frame.variety,
            n_boot=_RESAMPLES,
            ci_quantiles=[0.025, 0.975],
            random_state=0,
        )

    theirs = seconds(bootstrap, 1) * 1000 / _RESAMPLES
    report(f"Fairlearn on ArSarcasm, 1,000 resamples, scaled up from {_RESAMPLES}", theirs, "s")
    for name, table in (("the same DataFrame", frame), ("the CSV file", file)):
        ours = seconds(lambda table=table: audit(table, AuditOptions(**_OPTIONS)), 5)
        report(f"Audit with intervals, from {name}", ours * 1000, "ms")
        report("Its speed against Fairlearn's", theirs / ours, "×", at_least=1000)


def _invent(path: Path, rows: int) -> Path:
    """Texts of about 100 characters in 19 varieties, by one author for every ten rows."""
    rng = np.random.default_rng(0)
    variety, label = rng.zipf(1.5, rows) % 19, rng.random(rows) < 0.2
    table = {
        "text": "an invented text, long enough to stand for a post, " * 2,
        "variety": pd.Categorical.from_codes(variety, [f"variety {n}" for n in range(19)]),
        "label": label.astype(int),
        "score": rng.beta(1 + 3 * label, 4 - 2 * label).round(6),
        "author": rng.integers(rows // 10, size=rows),
        "register": rng.integers(4, size=rows),
        "p": rng.random(rows).round(4),
    }
    pd.DataFrame(table).to_csv(path, index=False)
    return path


def _command(folder: Path, file: Path, *flags: str) -> tuple[float, float]:
    words = ISOGLOSS, "audit", file, "--fail-on=never", "--json", *flags
    return run(*words, env={"ISOGLOSS_HOME": str(folder / "home")})


def _large(folder: Path, file: Path) -> None:
    for name, flags in {
        "19 varieties": ["--author=", "--register="],
        "with authors and registers": [],
        "inferred varieties": ["--author=", "--probability=dialect=p"],
    }.items():
        took, memory = _command(folder, file, "--threshold=0.5", *flags)
        report(f"`isogloss audit`, a million rows, {name}", took, "s", at_most=10)
        report("Its peak memory", memory, "GiB", at_most=1)


def _served(folder: Path, small: Path, large: Path) -> None:
    with Processes(folder) as processes:
        port, env = free_port(), environment(home=folder / "served")
        server = processes.start([ISOGLOSS, "serve", "--port", port], port, env).ready()
        with Client(server.url) as client:
            took = seconds(lambda: client.audits.create(small, **_OPTIONS).wait())
            report("Upload and audit over HTTP, ArSarcasm", took, "s", at_most=3)
            options = {"threshold": 0.5, "author": "", "register_column": ""}
            took = seconds(lambda: client.audits.create(large, **options).wait(), 1)
            report("Upload and audit over HTTP, a million rows", took, "s", at_most=10)
