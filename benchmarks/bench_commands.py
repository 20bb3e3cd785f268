"""Short commands from start to exit, beside release 0.1.0, which is taken from git."""

from tempfile import TemporaryDirectory

from benchmarks.harness import report, run
from benchmarks.released import START, released_and_current

COMMANDS = [["list"], ["align", "mɛlək", "mɪlk"], ["predict", "pt", "A equipa apanhou o comboio."]]


def main() -> None:
    with TemporaryDirectory() as scratch:
        trees = released_and_current(scratch)
        for words in COMMANDS:  # the first round compiles, and the best of the rest counts
            rounds = [[run(*START, *words, env=env)[0] for env in trees] for _ in range(8)]
            before, now = map(min, zip(*rounds[1:], strict=True))
            report(f"`isogloss {words[0]}`", now, "s")
            report(f"`isogloss {words[0]}`, as a share of 0.1.0's", now / before, at_most=0.5)
