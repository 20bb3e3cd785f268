"""Short commands from start to exit, beside release 0.1.0, which is taken from git."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import report, run

ROOT = Path(__file__).parents[1]
RELEASED = "6f09543"
COMMANDS = [["list"], ["align", "mɛlək", "mɪlk"], ["predict", "pt", "A equipa apanhou o comboio."]]
START = sys.executable, "-P", "-c", "from isogloss_services.cli.main import main; main()"


def main() -> None:
    with TemporaryDirectory() as scratch:
        archive = Path(scratch, "released.tar")
        subprocess.run(["git", "-C", ROOT, "archive", "-o", archive, RELEASED], check=True)
        shutil.unpack_archive(archive, scratch, filter="data")
        trees = [
            {
                "PYTHONPATH": f"{tree}/shared:{tree}/services",
                "PYTHONDONTWRITEBYTECODE": "",
                "ISOGLOSS_HOME": f"{scratch}/home",
            }
            for tree in (scratch, ROOT)
        ]
        for words in COMMANDS:  # the first round compiles, and the best of the rest counts
            rounds = [[run(*START, *words, env=env)[0] for env in trees] for _ in range(8)]
            before, now = map(min, zip(*rounds[1:], strict=True))
            report(f"`isogloss {words[0]}`", now, "s")
            report(f"`isogloss {words[0]}`, as a share of 0.1.0's", now / before, at_most=0.5)
