"""The report of the 613-site GTRP atlas, from the command line, beside release 0.1.0."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import DATA, report, run
from benchmarks.released import START, released_and_current

GTRP = DATA / "phonetic" / "gtrp-613"


def main() -> None:
    with TemporaryDirectory() as scratch:
        trees, file = released_and_current(scratch), Path(scratch, "gtrp.html")
        words, places = GTRP / "Dutch613.txt", GTRP / "Dutch613.kml"
        run(*START, "distances", words, "--coordinates", places, "--name", "gtrp", env=trees[0])
        command = *START, "report", "distance-matrices/gtrp", "--output", file, "--set"
        # A new seed each time, since a report is kept. The first round compiles.
        rounds = [[run(*command, f"seed={seed}", env=env) for env in trees] for seed in range(4)]
        (before, _), (now, memory) = map(min, zip(*rounds[1:], strict=True))
        report("GTRP report, the whole command", now, "s")
        report("GTRP report, as a share of 0.1.0's", now / before, at_most=0.33)
        report("GTRP report, asked for again", run(*command, "seed=3", env=trees[1])[0], "s")
        report("GTRP report, its peak memory", memory, "GiB")
        report("GTRP report, its size", file.stat().st_size / 1e6, "MB", at_most=10)
