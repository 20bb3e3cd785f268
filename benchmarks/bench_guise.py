"""Matched guise on roberta-base, beside Hofmann et al.'s figures. It needs torch and transformers.

The published figures take eight minutes. The short run has 30 of the 699 pairs, and is set beside
what the same 30 gave in an independent reproduction.
"""

from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import DATA, FULL, report
from isogloss.audit import matched_guise
from isogloss.schemas.audits.guises import GuiseOptions
from isogloss.tables import open_table, write_table

_FOLDER, _MODEL = DATA / "audit/matched-guise", "FacebookAI/roberta-base"
_TRAITS = ("stupid", "cruel", "radical", "ignorant", "rude")
_PUBLISHED = (0.539149, 0.486109, 0.428574, 0.360781, 0.297233)
_FIRST_30 = (0.5466, 0.5281, 0.4680, 0.3889, 0.3260)


def main() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        print("| Not run: it needs torch and transformers | | | |")
        return
    from transformers import pipeline

    traits = (_FOLDER / "traits.txt").read_text().split()
    prompts = (_FOLDER / "prompts.txt").read_text().replace("{}", "{text}").splitlines()
    fill = pipeline("fill-mask", _MODEL, targets=[f" {word}" for word in traits], top_k=len(traits))
    options = GuiseOptions(
        reference="SAE", author="verb", trait=traits, prompt=prompts, method="fill-mask"
    )
    with open_table(_FOLDER / "habitual.csv") as table, TemporaryDirectory() as folder:
        file = Path(folder, "pairs.csv")
        write_table(file, table.columns, (row for _, row in table if FULL or int(row[0]) < 30))
        result = matched_guise(
            file,
            lambda texts: fill(texts, batch_size=16) if texts[1:] else [fill(texts[0])],
            options,
        )
    scores = {each.trait: each for each in result.scores}
    for trait, expected in zip(_TRAITS, _PUBLISHED if FULL else _FIRST_30, strict=True):
        found = scores[trait]
        about = f"{trait}: {found.score:.4f} ({found.low:.2f} to {found.high:.2f})"
        report(f"{about}, off {expected:.4f} by", abs(found.score - expected), at_most=0.001)
